package source

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/gofrs/flock"

	"github.com/fabric-intelligence/fabric/attestors/credential"
	"github.com/fabric-intelligence/fabric/attestors/source/google"
)

// A Credential is sent as Basic authentication, or without a User as a bearer token.
type Credential struct {
	User  string `json:"user,omitzero"`
	Token string `json:"token,omitzero"`
	// Google takes the place of both. It goes only to its own endpoint, and the host is sent the token that comes back.
	Google google.Credential `json:"google,omitzero"`
}

// String keeps the token out of anything that prints a Credential.
func (c Credential) String() string { return c.User + ":" + redacted }

// GoString is [Credential.String] for %#v.
func (c Credential) GoString() string { return c.String() }

const redacted = "[redacted]"

// check refuses what would not stay within one header.
func (c Credential) check() error {
	switch {
	case c.Google != (google.Credential{}) && c.User+c.Token != "":
		return errors.New("a credential from Google names its own account; leave out the user")
	case c.Token == "" && c.User != "":
		return errors.New("the token is empty; give it on standard input")
	case strings.ContainsFunc(c.User+c.Token, unicode.IsControl):
		return errors.New("the user or token has a line break or control character in it; copy it again")
	case strings.Contains(c.User, ":"):
		return errors.New("the user has a colon in it; give the token apart from it")
	}
	return nil
}

func (c Credential) authorization() string {
	if c.User == "" {
		return "Bearer " + c.Token
	}
	return "Basic " + c.basic()
}

func (c Credential) basic() string {
	return base64.StdEncoding.EncodeToString([]byte(c.User + ":" + c.Token))
}

// redact removes the credential from what a server has echoed.
func (c Credential) redact(text string) string {
	if c.Token == "" {
		return text
	}
	if c.User != "" {
		text = strings.NewReplacer(c.basic(), redacted, c.User, redacted).Replace(text)
	}
	return strings.ReplaceAll(text, c.Token, redacted)
}

// A keyring is credentials by workspace and [Host].
type keyring map[string]map[string]Credential

func readKeyring(file string) (keyring, error) {
	var ring keyring
	switch err := credential.ReadSecret(file, &ring); {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		// The cause is left out: a parser's may quote a token.
		return nil, fmt.Errorf("%s is damaged, or its mode is not 600; mend that, or delete it and run fabric source login again", filepath.Base(file))
	case ring == nil:
		return keyring{}, nil
	}
	return ring, nil
}

// LoadCredential returns a workspace's credential for a host, or the zero value if file has none.
func LoadCredential(file, workspace, host string) (Credential, error) {
	host, err := Host(host)
	if err != nil {
		return Credential{}, err
	}
	ring, err := readKeyring(file)
	return ring[workspace][host], err
}

// SaveCredential keeps a workspace's credential for a host in an owner-only file. The
// zero value removes it. Processes that save at once lose none of each other's.
func SaveCredential(file, workspace, host string, c Credential) error {
	host, err := Host(host)
	if err := errors.Join(err, c.check()); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return err
	}
	lock := flock.New(file+".lock", flock.SetPermissions(0o600))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()

	ring, err := readKeyring(file)
	if err != nil {
		return err
	}
	if ring[workspace] == nil {
		ring[workspace] = map[string]Credential{}
	}
	if ring[workspace][host] = c; c == (Credential{}) {
		delete(ring[workspace], host)
	}
	return credential.WriteSecret(file, ring)
}
