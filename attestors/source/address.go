package source

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"github.com/fabric-intelligence/fabric/attestors/source/google"
)

// The kinds of address.
const (
	KindConfluence = "confluence"
	KindGit        = "git"
	KindSheet      = "sheet"
	KindURL        = "url"
)

const (
	gitPrefix     = "git+"
	sheetsAPIPath = "/v4/spreadsheets/"
)

// Address returns the one spelling of a procedure's address, and its kind:
//
//	confluence  https://SITE/wiki/pages/ID
//	git         git+https://HOST/REPO.git#REF:PATH
//	url         https://HOST/PATH
//
// An address enters the log, so none has a user or a query, and no error quotes text.
func Address(text string) (canonical, kind string, err error) {
	at, err := locateProcedure(text)
	if err != nil {
		return "", "", err
	}
	return at.String(), at.kind, nil
}

// Locate is [Address] for content, which may also be a whole spreadsheet. The second form is
// for a host other than Google's that has the Sheets API.
//
//	sheet  https://docs.google.com/spreadsheets/d/ID
//	sheet  https://HOST/v4/spreadsheets/ID
func Locate(text string) (canonical, kind string, err error) {
	at, err := locate(text)
	if err != nil {
		return "", "", err
	}
	return at.String(), at.kind, nil
}

// NeedsHost returns the host that policy must name for an address to be read, or "" if [Locate]
// refuses it. A redirect, or Google's credential, may need another too.
func NeedsHost(canonical string) string {
	at, err := locate(canonical)
	if err != nil {
		return ""
	}
	return at.url.Host
}

// A location is a parsed address.
type location struct {
	kind      string
	url       *url.URL // of the site, the repository, the API or the file
	id        string   // of a page or a spreadsheet
	ref, path string   // in Git
}

func (at location) String() string {
	u := *at.url
	switch at.kind {
	case KindConfluence:
		u.Path = "/wiki/pages/" + at.id
	case KindGit:
		u.Scheme, u.Fragment = gitPrefix+u.Scheme, at.ref+":"+at.path
	case KindSheet:
		if u.Path = sheetsAPIPath + at.id; u.Scheme == "https" && u.Host == google.SheetsHost {
			u.Host, u.Path = "docs.google.com", "/spreadsheets/d/"+at.id
		}
	}
	return u.String()
}

func locateProcedure(text string) (location, error) {
	at, err := locate(text)
	if err == nil && at.kind == KindSheet {
		return location{}, errors.New("a spreadsheet cannot be a procedure; use a Confluence page, a file in Git or a URL")
	}
	return at, err
}

func locate(text string) (at location, err error) {
	text = strings.TrimSpace(text)
	git := strings.EqualFold(text[:min(len(text), len(gitPrefix))], gitPrefix)
	if git {
		text = text[len(gitPrefix):]
	}
	u, err := parseURL(text)
	if err != nil {
		return location{}, err
	}
	bare := &url.URL{Scheme: u.Scheme, Host: u.Host, Path: cmp.Or(u.Path, "/"), RawPath: u.RawPath}
	switch sheet, isSheet := locateSheet(bare); {
	case !git && isSheet:
		at = sheet
	case !git && inConfluence(u):
		at, err = locatePage(u)
	case u.RawQuery != "":
		err = errors.New("the address has a query, which could put a token in the log; leave out the ? and what follows it")
	case git:
		at, err = locateCommitted(bare, u.Fragment)
	case strings.HasSuffix(u.Path, ".git"):
		err = errGitForm
	default:
		at = location{kind: KindURL, url: bare}
	}
	if err == nil && len(at.String()) > maxAddressBytes {
		err = fmt.Errorf("the address is over %d bytes long; use a shorter one", maxAddressBytes)
	}
	return at, err
}

var (
	pagePath = regexp.MustCompile(`^/wiki(?:/spaces/[^/]+|/api/v2)?/pages/(?:edit(?:-v2)?/)?(\d+)(?:/|$)`)
	viewPath = regexp.MustCompile(`^(?:/wiki)?/pages/viewpage\.action$`)
	// serial is the id of a page or an issue.
	serial = regexp.MustCompile(`^[1-9]\d{0,18}$`)
)

// inConfluence takes in all of a Cloud site's wiki. As a plain URL, a short link would
// give the digest of the application that shows the page.
func inConfluence(u *url.URL) bool {
	return pagePath.MatchString(u.Path) || viewPath.MatchString(u.Path) ||
		strings.HasSuffix(u.Hostname(), ".atlassian.net") && strings.HasPrefix(u.Path+"/", "/wiki/")
}

func locatePage(u *url.URL) (location, error) {
	var id string
	if m := pagePath.FindStringSubmatch(u.Path); m != nil {
		id = m[1]
	} else if viewPath.MatchString(u.Path) {
		id = u.Query().Get("pageId")
	}
	if id = strings.TrimLeft(id, "0"); !serial.MatchString(id) {
		return location{}, errors.New("the Confluence address has no page id; open the page, and copy the address that has /pages/NUMBER in it")
	}
	return location{kind: KindConfluence, url: &url.URL{Scheme: u.Scheme, Host: u.Host}, id: id}, nil
}

var spreadsheetPath = regexp.MustCompile(`^` + sheetsAPIPath + `([\w-]{2,})/?$`)

func locateSheet(u *url.URL) (location, bool) {
	if id := google.SpreadsheetID(u.String()); id != "" {
		return location{kind: KindSheet, url: &url.URL{Scheme: "https", Host: google.SheetsHost}, id: id}, true
	}
	if m := spreadsheetPath.FindStringSubmatch(u.Path); m != nil {
		return location{kind: KindSheet, url: &url.URL{Scheme: u.Scheme, Host: u.Host}, id: m[1]}, true
	}
	return location{}, false
}

var errGitForm = errors.New("write a file in Git as git+https://HOST/REPO.git#REF:PATH")

// refName leaves out all that would make a ref an option, a pattern or an expression.
var refName = regexp.MustCompile(`^[\pL\pN_][\pL\pM\pN_./+@-]*$`)

func locateCommitted(repository *url.URL, fragment string) (location, error) {
	repository.Path, repository.RawPath = strings.TrimRight(repository.Path, "/"), strings.TrimRight(repository.RawPath, "/")
	ref, path, found := strings.Cut(fragment, ":")
	switch {
	case !found || repository.Path == "":
		return location{}, errGitForm
	case !refName.MatchString(ref) || !fs.ValidPath(ref) || strings.Contains(ref, ".."):
		return location{}, fmt.Errorf("its REF is not the name of a branch, tag or commit; %w", errGitForm)
	case !fs.ValidPath(path) || path == "." || path[0] == '-' || strings.ContainsFunc(path, unicode.IsControl):
		return location{}, fmt.Errorf("its PATH must lead from the repository's top, as docs/export.md does; %w", errGitForm)
	}
	return location{kind: KindGit, url: repository, ref: ref, path: path}, nil
}
