package user

import (
	"context"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/seal"
	"github.com/fabric-intelligence/fabric/attestors/source"
)

// FileRoot is the root of a file that goes by its whole path.
const FileRoot = "file"

// FileAddress returns the address of a local file or folder, by its whole path.
func FileAddress(path string) (string, error) {
	whole, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return api.UploadAddress(FileRoot + ":/" + strings.TrimLeft(filepath.ToSlash(whole), "/"))
}

// Under reports whether an address is that of a folder, or is below it.
func Under(address, folder string) bool {
	rest, ok := strings.CutPrefix(address, strings.TrimSuffix(folder, "/"))
	return ok && (rest == "" || rest[0] == '/' || strings.HasSuffix(folder, ":"))
}

var sourceID = regexp.MustCompile(`^s[0-9a-f]{3,24}$`)

// Sources returns those that a name means: an id or its start, an address, a local file, or else a label that only one has.
// Of a folder, or of ROOT:, it returns all that are below.
func (u *User) Sources(ctx context.Context, name string) (below []record.Source, err error) {
	address := name
	_, absent := os.Stat(name)
	switch {
	case strings.TrimSpace(name) == "":
		err = errors.New("the source's name is empty")
	case strings.Contains(name, "://"):
		address, _, err = source.Locate(name)
	case absent == nil || !strings.Contains(name, ":") || filepath.IsAbs(name):
		address, err = FileAddress(name)
	}
	if err != nil {
		return nil, api.Invalidf("%v", err)
	}
	id := record.SourceID(address)
	if sourceID.MatchString(name) && absent != nil {
		id = name
	}
	var one record.SourceView
	if err := u.Get(ctx, record.KindSource, id, &one); api.StatusOf(err) != http.StatusNotFound {
		return []record.Source{one.Source}, err
	}
	var labelled []record.Source
	for s, err := range api.List[record.SourceView](ctx, u.Client, record.KindSource, "") {
		switch {
		case err != nil:
			return nil, err
		case !s.Remote() && Under(s.Address, address):
			below = append(below, s.Source)
		case s.Label == name && absent != nil: // a local file is that file, and not another of its name
			labelled = append(labelled, s.Source)
		}
	}
	switch {
	case below != nil:
		return below, nil
	case len(labelled) == 1:
		return labelled, nil
	case len(labelled) > 1:
		return nil, api.Invalidf("%d sources have the label %.200q, such as %s and %s; give an id or an address", len(labelled), name, labelled[0].Address, labelled[1].Address)
	default:
		return nil, api.Problemf(http.StatusNotFound, "there is no source %.200q; `fabric knowledge list` has their ids and addresses", name)
	}
}

// Vouch signs for a source as it is, to one caller.
func (u *User) Vouch(ctx context.Context, s record.Source, caller string, expires api.Time) (api.Decision, error) {
	if s.Digest == "" {
		return api.Decision{}, api.Invalidf("%s is %s, so there is no revision to vouch for", s.Address, s.State)
	}
	said := record.Vouch{Scope: u.Identity.Scope(), Source: s.Address, Revision: s.Revision, Digest: s.Digest, Caller: caller, Expires: expires}
	signed, err := u.Sign(said, seal.About(s.ID, s.Digest))
	if err != nil {
		return api.Decision{}, err
	}
	return u.Ask(ctx, api.VouchSource{Source: s.ID, Caller: caller, Sealed: api.Sealed{Evidence: signed}})
}
