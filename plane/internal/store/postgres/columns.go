package postgres

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/fabric-intelligence/fabric/api"
)

// storable reports whether names are all valid UTF-8 without NUL.
func storable(names ...string) bool {
	for _, name := range names {
		if !utf8.ValidString(name) || strings.Contains(name, "\x00") {
			return false
		}
	}
	return true
}

// sum returns a digest's bytes. For a malformed one it returns nil, which as NULL
// matches no row and cannot be stored.
func sum(d api.Digest) []byte {
	b, err := hex.DecodeString(d.Hex())
	if err != nil || len(b) != sha256.Size {
		return nil
	}
	return b
}

// notNull keeps a nil slice from being sent as NULL.
func notNull(b []byte) []byte {
	if b == nil {
		return []byte{}
	}
	return b
}

// successor returns the least string above all that start with prefix, if there is one.
// It counts in runes because text must be valid UTF-8, whose byte order is the runes'.
func successor(prefix string) (string, bool) {
	prefix = strings.TrimRight(prefix, string(utf8.MaxRune))
	if prefix == "" {
		return "", false
	}
	last, size := utf8.DecodeLastRuneInString(prefix)
	next := last + 1
	for !utf8.ValidRune(next) {
		next++
	}
	return prefix[:len(prefix)-size] + string(next), true
}

// bytes16 scans a bytea of 16 bytes.
type bytes16 [16]byte

func (b *bytes16) ScanBytes(src []byte) error {
	if len(src) != len(b) {
		return fmt.Errorf("found %d bytes where %d belong", len(src), len(b))
	}
	*b = bytes16(src)
	return nil
}
