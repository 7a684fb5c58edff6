// Package home is fabric-code's own folder: its identity, its secret and its journal of receipts.
// Every file is its owner's alone, and several processes may use one home at once.
package home

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/credential"
)

// ErrNotJoined says that a home has no identity.
var ErrNotJoined = errors.New("fabric-code has not joined a plane; an admin runs `fabric invite NAME --role assistant`, " +
	"and then the user runs `fabric-code join URL INVITATION`")

const (
	identityFile = "identity.json"
	keyFile      = "key.json"
	keySize      = 32
)

// A Home is a folder, which need not exist yet.
type Home struct {
	Dir string
	// Server, if it is set, is the plane's address in place of the one that was joined.
	Server string
}

// Path names a file in the home.
func (h Home) Path(elem ...string) string { return filepath.Join(h.Dir, filepath.Join(elem...)) }

// Identity reads the assistant's credential, or returns [ErrNotJoined].
func (h Home) Identity() (*credential.Credential, error) {
	c, err := credential.Load(h.Path(identityFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNotJoined
	} else if err != nil {
		return nil, err
	}
	c.Locate(filepath.Dir(h.Dir))
	c.Server = cmp.Or(h.Server, c.Server)
	return c, credential.CheckServer(c.Server)
}

// Client returns a client that acts as the assistant, or [ErrNotJoined].
func (h Home) Client() (*api.Client, error) {
	c, err := h.Identity()
	if err != nil {
		return nil, err
	}
	return c.Client(), nil
}

// Key returns the home's secret for HMACs, which is made on first use and never leaves it.
func (h Home) Key() (key []byte, err error) {
	path := h.Path(keyFile)
	if err = credential.ReadSecret(path, &key); errors.Is(err, fs.ErrNotExist) {
		err = locked(path, func() error {
			if err := credential.ReadSecret(path, &key); !errors.Is(err, fs.ErrNotExist) {
				return err // another process has made it meanwhile
			}
			key = make([]byte, keySize)
			rand.Read(key)
			return credential.WriteSecret(path, key)
		})
	}
	if err == nil && len(key) != keySize {
		return nil, fmt.Errorf("%s holds no key; remove it, and a new one is made", path)
	}
	return key, err
}

// locked runs change while no other process changes the file. Readers need no lock, as a file is replaced whole.
func locked(path string, change func() error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return fmt.Errorf("locking %s: %w", path, err)
	}
	defer lock.Close()
	return change()
}
