package postgres

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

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
