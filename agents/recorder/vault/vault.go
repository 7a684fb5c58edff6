// Package vault keeps a recording's pictures on the workstation: encrypted, bounded, and for a day.
//
// A vault is the folder agent-recording/vault/RECORDING in the agent's home. Its file "key" holds 32 random bytes
// and then the expiry, as 8 bytes of big-endian milliseconds since 1970. Each ID.frame is a nonce, a ciphertext and
// a tag of AES-256-GCM, whose associated data is "RECORDING/ID".
//
// The key lies beside the frames, so it keeps out nobody who can read the home. It is there to be destroyed:
// overwriting one small file makes every frame useless, wherever the disk has left copies of them.
//
// Several processes may use a vault. Each call takes a lock and reads the key afresh, so none outlasts a shredding.
package vault

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/fabric-intelligence/fabric/attestors/credential"

	"github.com/fabric-intelligence/fabric/api"
)

// Limits of a vault.
const (
	// Lifetime leaves a working day for a review.
	Lifetime = 24 * time.Hour
	// MaxFrames is a thousand changes: one every 11 seconds of the longest recording.
	MaxFrames = 2000
	// MaxBytes leaves 16 KiB for each of them.
	MaxBytes = 32 << 20
)

const frameSuffix = ".frame"

// Why a vault gives or takes no frame.
var (
	ErrNone    = errors.New("there are none on this workstation: they were never taken, or have been shredded")
	ErrExpired = errors.New("they have expired, and can only be shredded")
	ErrNoKey   = errors.New("their key is missing or damaged, so they can only be shredded")
	ErrDamaged = errors.New("it is damaged, or was not stored under this name")
	ErrFull    = fmt.Errorf("the vault holds at most %d frames and %d MiB", MaxFrames, MaxBytes>>20)
)

// idPattern is a recording's id, or a frame's. Neither can leave its folder.
var idPattern = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,62}$`)

// A Store is the vaults of one agent.
type Store struct {
	dir string
	now func() time.Time
}

// In returns the store in an agent's home. It touches nothing.
func In(agentHome string, now func() time.Time) Store {
	return Store{filepath.Join(agentHome, "agent-recording", "vault"), now}
}

// locked runs f while no other process or goroutine uses the store, whose folder must exist.
func (s Store) locked(f func() error) error {
	lock := flock.New(filepath.Join(s.dir, ".lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	return f()
}

// names lists the vaults, and what is left of those that were shredded.
func (s Store) names() (names []string, err error) {
	entries, err := os.ReadDir(s.dir)
	for _, entry := range entries {
		if entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return names, err
}

// A Vault is one recording's frames. It is safe for concurrent use, and needs no closing.
type Vault struct {
	store     Store
	recording string
}

// Open is [Store.Open] by the machine's clock.
func Open(agentHome, recording string) (*Vault, error) {
	return In(agentHome, time.Now).Open(recording)
}

// Open returns a recording's vault, which it makes if there is none. Opening it again does not move its expiry.
func (s Store) Open(recording string) (*Vault, error) {
	v, err := s.Vault(recording)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return nil, about(recording, err)
	}
	err = s.locked(func() error {
		// A folder with no frames may be one whose making was cut short.
		if ids, _, _ := v.list(); len(ids) == 0 {
			if _, err := os.Lstat(v.file(keyFile)); errors.Is(err, fs.ErrNotExist) {
				return credential.WriteFile(v.file(keyFile), newKey(s.now().Add(Lifetime)))
			}
		}
		_, err := v.key()
		return err
	})
	if err != nil {
		return nil, about(recording, err)
	}
	return v, nil
}

// Resolve returns the id that starts with prefix, among the recordings with a vault or a receipt yet to be logged.
func (s Store) Resolve(prefix string) (recording string, err error) {
	names, err := s.names()
	if err != nil {
		return "", err
	}
	for _, name := range names {
		switch id, _, _ := strings.Cut(name, "."); {
		case prefix == "" || !strings.HasPrefix(id, prefix):
		case recording != "" && recording != id:
			return "", fmt.Errorf("%s starts both %s and %s; give more of the id", prefix, recording, id)
		default:
			recording = id
		}
	}
	if api.TimeOfID(prefix) == 0 && recording == "" {
		return "", fmt.Errorf("no recording with pictures here has an id that starts with %.80q; give its id from `fabric recording list`, and not its ticket", prefix)
	} else if recording == "" {
		return "", about(prefix, ErrNone)
	}
	return recording, nil
}

// Vault returns a recording's vault without making it. If there is none, its methods say so.
func (s Store) Vault(recording string) (*Vault, error) {
	if !idPattern.MatchString(recording) {
		return nil, fmt.Errorf("%.70q is not a recording's id", recording)
	}
	return &Vault{s, recording}, nil
}

func about(recording string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the pictures of %s: %w", recording, err)
}

func (v *Vault) dir() string                 { return filepath.Join(v.store.dir, v.recording) }
func (v *Vault) file(name string) string     { return filepath.Join(v.dir(), name) }
func (v *Vault) associated(id string) []byte { return []byte(v.recording + "/" + id) }

// with runs f under the lock, if the vault is still there and has not expired.
func (v *Vault) with(f func(key) error) error {
	if _, err := os.Lstat(v.store.dir); errors.Is(err, fs.ErrNotExist) {
		return about(v.recording, ErrNone)
	}
	return about(v.recording, v.store.locked(func() error {
		k, err := v.key()
		if err != nil {
			return err
		}
		return f(k)
	}))
}

// list returns the frames' ids in order, and their size together.
func (v *Vault) list() (ids []string, size int64, err error) {
	entries, err := os.ReadDir(v.dir())
	for _, entry := range entries {
		if id, ok := strings.CutSuffix(entry.Name(), frameSuffix); ok && idPattern.MatchString(id) {
			info, err := entry.Info()
			if err != nil {
				return nil, 0, err
			}
			ids, size = append(ids, id), size+info.Size()
		}
	}
	return ids, size, err
}

// Put stores frames and returns their ids, or stores none if there is no room for all. Ids sort in the order of storing.
func (v *Vault) Put(frames ...[]byte) (ids []string, err error) {
	err = v.with(func(k key) error {
		held, size, err := v.list()
		if err != nil {
			return err
		}
		for _, frame := range frames {
			size += int64(len(frame) + k.Overhead())
		}
		if len(held)+len(frames) > MaxFrames || size > MaxBytes {
			return ErrFull
		}
		for i, frame := range frames {
			// The random part tells a frame from those of an earlier vault, if a recording is resumed after a shredding.
			id := fmt.Sprintf("%04d-%s", len(held)+i+1, strings.ToLower(rand.Text()[:6]))
			if err := credential.WriteFile(v.file(id+frameSuffix), k.Seal(nil, nil, frame, v.associated(id))); err != nil {
				return err
			}
			ids = append(ids, id)
		}
		return nil
	})
	return ids, err
}

// Frames returns the frames' ids in order, and when they expire.
func (v *Vault) Frames() (ids []string, expires time.Time, err error) {
	err = v.with(func(k key) (err error) {
		expires = k.expires
		ids, _, err = v.list()
		return err
	})
	return ids, expires, err
}

// Frame decrypts one frame.
func (v *Vault) Frame(id string) (frame []byte, err error) {
	if !idPattern.MatchString(id) {
		return nil, fmt.Errorf("%.70q is not a frame's id", id)
	}
	err = v.with(func(k key) error {
		sealed, err := os.ReadFile(v.file(id + frameSuffix))
		if err != nil {
			return err
		}
		if frame, err = k.Open(nil, nil, sealed, v.associated(id)); err != nil {
			return fmt.Errorf("frame %s: %w", id, ErrDamaged)
		}
		return nil
	})
	return frame, err
}
