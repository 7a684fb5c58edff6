package vault

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/credential"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

// A Cause is why a vault was shredded.
type Cause string

// The causes. Two are the recording's state.
const (
	Expired   Cause = "expired"
	Discarded Cause = Cause(record.Discarded)
	Deleted   Cause = Cause(record.Deleted)
	Asked     Cause = "asked"
)

const (
	receiptFile = "receipt.json"
	// askWait is how long to wait for a plane that a later sweep can ask again.
	askWait = 10 * time.Second
)

// A Receipt says that a vault's key and frames are gone.
type Receipt struct {
	Recording string `json:"recording"`
	Frames    int    `json:"frames"`
	Cause     Cause  `json:"cause"`
	// Digest is that of the signed [record.Shredding].
	Digest api.Digest `json:"receipt"`
	// Decision is nil if the plane did not answer. Unless it allows, the receipt stays on the disk.
	Decision *api.Decision `json:"decision,omitzero"`
}

// Logged reports whether the plane has the receipt.
func (r Receipt) Logged() bool { return r.Decision != nil && r.Decision.Verdict == api.Allow }

// Shred is [Store.Shred] by the machine's clock.
func Shred(ctx context.Context, agentHome string, self *credential.Credential, recording string, cause Cause) ([]Receipt, error) {
	return In(agentHome, time.Now).Shred(ctx, self, recording, cause)
}

// Shred destroys a recording's vault, and has the plane log a receipt that self, the agent, signs.
// With no vault it does nothing, but for finishing an earlier shredding.
//
// The pictures go first, even if ctx has ended. A receipt comes back for each vault that is gone, also with an error;
// what the error kept from being done, the next [Store.Sweep] does.
func (s Store) Shred(ctx context.Context, self *credential.Credential, recording string, cause Cause) ([]Receipt, error) {
	v, err := s.Vault(recording)
	if err != nil {
		return nil, err
	}
	if err := v.condemn(cause); err != nil {
		return nil, err
	}
	return s.settle(ctx, self, recording+".")
}

// condemn renames the vault to RECORDING.CAUSE.FRAMES.RANDOM. That is the one step that commits a shredding: it is atomic,
// needs no room on the disk, and leaves all that a receipt says, so every later step can be taken again after a crash.
func (v *Vault) condemn(cause Cause) error {
	err := v.store.locked(func() error {
		ids, _, err := v.list()
		if err != nil {
			return err
		}
		return os.Rename(v.dir(), fmt.Sprintf("%s.%s.%d.%s", v.dir(), cause, len(ids), rand.Text()))
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return about(v.recording, err)
}

// remains are a condemned vault's folder.
type remains struct {
	Receipt
	dir    string
	sealed api.Blob
}

func (s Store) remains(name string) (r *remains, ok bool) {
	parts := strings.Split(name, ".")
	if len(parts) != 4 {
		return nil, false
	}
	frames, err := strconv.Atoi(parts[2])
	return &remains{Receipt: Receipt{Recording: parts[0], Cause: Cause(parts[1]), Frames: frames}, dir: filepath.Join(s.dir, name)}, err == nil
}

// settle empties all the remains whose names start with prefix, and only then turns to the plane with their receipts.
func (s Store) settle(ctx context.Context, self *credential.Credential, prefix string) (receipts []Receipt, err error) {
	names, err := s.names()
	errs := []error{err}
	var emptied []*remains
	for _, name := range names {
		if r, ok := s.remains(name); ok && strings.HasPrefix(name, prefix) {
			switch err := s.locked(func() error { return r.empty(self) }); {
			case err == nil:
				emptied = append(emptied, r)
			case !errors.Is(err, fs.ErrNotExist): // or else another process has finished it
				errs = append(errs, about(r.Recording, fmt.Errorf("their shredding is not finished: %w", err)))
			}
		}
	}
	for _, r := range emptied {
		if err := r.log(ctx, self.Client(), s.now()); err != nil {
			errs = append(errs, about(r.Recording, fmt.Errorf("they are shredded, and the receipt is kept until `fabric-agent run` can log it: %w", err)))
		} else {
			errs = append(errs, s.locked(func() error { return os.RemoveAll(r.dir) }))
		}
		receipts = append(receipts, r.Receipt)
	}
	return receipts, errors.Join(errs...)
}

// empty destroys the key, then the frames, and only then signs that it has. It signs once.
func (r *remains) empty(self *credential.Credential) error {
	if err := destroyKey(filepath.Join(r.dir, keyFile)); err != nil {
		return err
	}
	entries, err := os.ReadDir(r.dir)
	for _, entry := range entries {
		if entry.Name() != receiptFile {
			err = errors.Join(err, os.RemoveAll(filepath.Join(r.dir, entry.Name())))
		}
	}
	if err != nil {
		return err
	}
	path := filepath.Join(r.dir, receiptFile)
	if data, err := os.ReadFile(path); err == nil {
		if _, err := seal.Open(data, self.Key.Public()); err == nil {
			r.sealed, r.Digest = api.NewBlob(data), api.DigestOf(data)
			return nil
		}
	}
	// The folder's name makes two like shreddings of one recording two receipts.
	r.sealed, err = self.Key.Seal(
		record.Shredding{Scope: self.Scope(), Recording: r.Recording, Frames: r.Frames, Cause: string(r.Cause)},
		seal.About(r.Recording, api.DigestOf([]byte(filepath.Base(r.dir)))))
	if err != nil {
		return err
	}
	r.Digest = r.sealed.Digest
	return credential.WriteFile(path, r.sealed.Data)
}

// log asks under the receipt's digest and the date. So asking again after a crash makes no second entry that day,
// and a receipt that was refused is decided afresh once a day, and not at every sweep.
func (r *remains) log(ctx context.Context, plane *api.Client, now time.Time) error {
	ctx, cancel := context.WithTimeout(ctx, askWait)
	defer cancel()
	once := r.Digest.Hex() + now.UTC().Format("-20060102")
	d, err := plane.DoOnce(ctx, once, &api.ShredPictures{Recording: r.Recording, Sealed: api.Sealed{Evidence: r.sealed}})
	if err != nil {
		return err
	}
	if r.Decision = &d; !r.Logged() {
		return fmt.Errorf("the plane refused it; see `fabric why %d`", d.Index)
	}
	return nil
}
