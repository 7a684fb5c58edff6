package api

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
)

const digestPrefix = "sha256:"

// A Digest is "sha256:" and 64 lower-case hexadecimal digits.
type Digest string

// DigestOf hashes data.
func DigestOf(data []byte) Digest {
	sum := sha256.Sum256(data)
	return DigestFromSum(sum[:])
}

// DigestFromSum spells a finished SHA-256 sum.
func DigestFromSum(sum []byte) Digest {
	return Digest(digestPrefix + hex.EncodeToString(sum))
}

// ParseDigest reads a digest, with or without its prefix.
func ParseDigest(s string) (Digest, error) {
	var d Digest
	err := d.UnmarshalText([]byte(digestPrefix + strings.TrimPrefix(s, digestPrefix)))
	return d, err
}

// Hex returns the digits alone.
func (d Digest) Hex() string { return strings.TrimPrefix(string(d), digestPrefix) }

// Short returns enough digits for a person to tell digests apart.
func (d Digest) Short() string { return d.Hex()[:min(12, len(d.Hex()))] }

// UnmarshalText accepts only the one spelling, so that digests compare as strings.
func (d *Digest) UnmarshalText(text []byte) error {
	s := string(text)
	digits, ok := strings.CutPrefix(s, digestPrefix)
	if !ok || len(digits) != 2*sha256.Size || strings.Trim(digits, "0123456789abcdef") != "" {
		return fmt.Errorf("%.80q is not a digest: expected sha256: and 64 hexadecimal digits", s)
	}
	*d = Digest(s)
	return nil
}

// A Blob is content-addressed bytes that travel with a request. The log keeps
// the digest in the request and the data beside it.
type Blob struct {
	Digest Digest `json:"digest"`
	Data   []byte `json:"data,omitzero" doc:"May be left out when the plane already holds it."`
}

// NewBlob addresses data.
func NewBlob(data []byte) Blob { return Blob{Digest: DigestOf(data), Data: data} }
