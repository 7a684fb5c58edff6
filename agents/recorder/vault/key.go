package vault

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"time"
)

const (
	keyFile     = "key"
	secretBytes = 32
	keyBytes    = secretBytes + 8
)

// A key seals one vault's frames, each under a random nonce.
type key struct {
	cipher.AEAD
	expires time.Time
}

// newKey returns the content of a key's file.
func newKey(expires time.Time) []byte {
	secret := make([]byte, secretBytes)
	rand.Read(secret)
	return binary.BigEndian.AppendUint64(secret, uint64(expires.UnixMilli()))
}

// key reads the vault's key, unless it has expired. The caller holds the lock.
func (v *Vault) key() (k key, err error) {
	if _, err := os.Lstat(v.dir()); errors.Is(err, fs.ErrNotExist) {
		return k, ErrNone
	}
	data, err := os.ReadFile(v.file(keyFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return k, err
	}
	if len(data) != keyBytes {
		return k, ErrNoKey
	}
	k.expires = time.UnixMilli(int64(binary.BigEndian.Uint64(data[secretBytes:])))
	if !v.store.now().Before(k.expires) {
		return k, ErrExpired
	}
	block, err := aes.NewCipher(data[:secretBytes])
	if err == nil {
		k.AEAD, err = cipher.NewGCMWithRandomNonce(block)
	}
	return k, err
}

// destroyKey overwrites a key's file in place, syncs it and removes it. One that is gone already is no error.
func destroyKey(path string) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		_, err = f.Write(make([]byte, keyBytes))
		err = errors.Join(err, f.Sync(), f.Close())
	}
	// A full copy-on-write disk refuses the overwriting, and the key must go all the same.
	return errors.Join(err, os.Remove(path))
}
