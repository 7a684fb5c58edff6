// Package user is a person's side of Fabric: the identities in their home, and the
// steps that take more than one request. It reaches the plane only through the API.
package user

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/credential"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

// ErrNoIdentity means that a home holds no identity at all.
var ErrNoIdentity = errors.New("has no identity")

// A Home is the folder that holds a user's keys: one for each name in each workspace.
type Home string

type settings struct {
	// Default is the first identity to have joined from this home.
	Default string `json:"default"`
}

func (h Home) settingsFile() string { return filepath.Join(string(h), "settings.json") }

func (h Home) file(name, workspace string) string {
	return filepath.Join(string(h), "identities", name, workspace+".json")
}

// Names lists the identities that belong to a workspace.
func (h Home) Names(workspace string) (names []string) {
	entries, _ := os.ReadDir(filepath.Join(string(h), "identities")) // there may be none
	for _, entry := range entries {
		if _, err := os.Stat(h.locate(entry.Name(), workspace)); err == nil {
			names = append(names, entry.Name())
		}
	}
	return names
}

// Open returns an identity, or the default one. A server, if given, is used instead of its own.
func (h Home) Open(name, workspace, server string) (*User, error) {
	if name == "" {
		var s settings
		if err := credential.ReadSecret(h.settingsFile(), &s); errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s %w; run `fabric join URL INVITATION`, or try `fabric quickstart`", h, ErrNoIdentity)
		} else if err != nil {
			return nil, err
		}
		name = s.Default
	}
	base, _ := api.SplitLog(workspace)
	if err := errors.Join(api.CheckName(name), api.CheckName(base)); err != nil {
		return nil, api.Invalidf("%v", err)
	}
	file := h.locate(name, workspace)
	c, err := credential.Load(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s has not joined the workspace %s from %s (those that have: %s); choose with --as and --workspace",
			name, workspace, h, cmp.Or(strings.Join(h.Names(workspace), ", "), "none"))
	}
	if err != nil {
		return nil, err
	}
	u := &User{home: h, stored: c, file: file, named: workspace}
	return u, u.connect(server)
}

// Join uses an invitation in each of its workspaces, with a new key for each, and
// returns the first refusal or else the first decision. It is safe to run again.
func (h Home) Join(ctx context.Context, server, invitation, name string, algorithm seal.Algorithm) (joined *credential.Credential, d api.Decision, err error) {
	inv, err := credential.ParseInvitation(invitation)
	if err != nil {
		return nil, d, api.Invalidf("%v", err)
	}
	for i, workspace := range inv.Workspaces {
		c, decision, err := h.join(ctx, server, workspace, inv, name, algorithm)
		if err != nil || decision.Verdict != api.Allow {
			return c, decision, err
		}
		if i == 0 {
			joined, d = c, decision
		}
	}
	if _, err := os.Stat(h.settingsFile()); err == nil {
		return joined, d, nil
	}
	return joined, d, credential.WriteSecret(h.settingsFile(), settings{Default: joined.Name})
}

func (h Home) join(ctx context.Context, server, workspace string, inv credential.Invitation, name string, algorithm seal.Algorithm) (*credential.Credential, api.Decision, error) {
	var d api.Decision
	invitee, err := credential.Present(ctx, server, workspace, inv)
	if err != nil {
		return nil, d, err
	}
	name = cmp.Or(name, invitee.Name())
	key, err := seal.GenerateKey(algorithm)
	if err := errors.Join(err, api.CheckName(name), api.CheckName(workspace)); err != nil {
		return nil, d, api.Invalidf("%v", err)
	}
	c, file := invitee.Credential(name, key), h.file(name, workspace)

	// A key that is already here is never replaced or removed: the log may hold it.
	earlier, err := credential.Load(file)
	if err == nil && c.Succeeds(earlier.Trust) {
		earlier, err = nil, cmp.Or(h.setAside(earlier), fs.ErrNotExist)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = c.Save(file)
	case err == nil && earlier.Trust != c.Trust:
		err = api.Problemf(http.StatusConflict, "%s already has an identity %s, on another plane; use another --home", h, name)
	case err == nil:
		c = earlier
	}
	if err != nil {
		return nil, d, err
	}
	if d, err = invitee.Join(ctx, c); err == nil && d.Verdict == api.Deny && earlier == nil {
		err = os.Remove(file)
	}
	return c, d, err
}
