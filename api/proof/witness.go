package proof

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	cosignature "github.com/transparency-dev/formats/note"
	"golang.org/x/mod/sumdb/note"

	"github.com/fabric-intelligence/fabric/api"
)

// lastSecond is the end of the year 9999, and so of RFC 3339.
const lastSecond = 253402300799

// A Witness checks the C2SP cosignatures of one key, Ed25519 or ML-DSA-44.
type Witness struct{ verifier note.Verifier }

// A Cosignature is a witness's word that, of all the checkpoints of a log that it has signed, none conflicts with this one.
type Cosignature struct {
	Witness string   `json:"witness"`
	Time    api.Time `json:"time"` // by the witness's clock
	// Line is the signature as a note holds it.
	Line string `json:"-"`
}

// ParseWitnesses reads verifier keys. No two may share a name or a key: an Ed25519
// cosignature does not cover the name, so one key could otherwise count as many witnesses.
func ParseWitnesses(keys ...string) ([]Witness, error) {
	if len(keys) > api.MaxWitnesses {
		return nil, fmt.Errorf("there are %d witnesses, and may be at most %d", len(keys), api.MaxWitnesses)
	}
	var witnesses []Witness
	var public []string
	for i, key := range keys {
		// The library takes the id on trust, and it is all that shows a slip in the name or the key.
		v, err := cosignature.NewVerifierForCosignatureV1(key)
		material, ok := "", false
		if err == nil {
			material, ok = strings.CutPrefix(key, fmt.Sprintf("%s+%08x+", v.Name(), v.KeyHash()))
		}
		switch {
		case !ok || strings.ContainsAny(material, "\r\n"):
			return nil, fmt.Errorf("witness %d: %.50q is not a cosignature verifier key; copy the whole line that `fabric-attestor witness key` prints", i+1, key)
		case slices.ContainsFunc(witnesses, func(w Witness) bool { return w.Name() == v.Name() }) || slices.Contains(public, material):
			return nil, fmt.Errorf("witness %d: %s has the name or the key of an earlier one; list each witness once", i+1, v.Name())
		}
		witnesses, public = append(witnesses, Witness{v}), append(public, material)
	}
	return witnesses, nil
}

// Name returns the name in the witness's key.
func (w Witness) Name() string { return w.verifier.Name() }

// ErrNotCosigned means that a checkpoint has no signature under a witness's name and key id.
var ErrNotCosigned = errors.New("it has not cosigned the checkpoint")

// Cosigned returns the witness's signature on a checkpoint. It does not check the log's own.
func (w Witness) Cosigned(checkpoint []byte) (Cosignature, error) {
	n, err := note.Open(checkpoint, note.VerifierList(w.verifier))
	if errors.As(err, new(*note.UnverifiedNoteError)) {
		return Cosignature{}, ErrNotCosigned
	}
	if err != nil {
		return Cosignature{}, fmt.Errorf("the cosignature of %s does not verify: %w", w.Name(), err)
	}
	at, err := cosignature.CoSigV1Timestamp(n.Sigs[0])
	if err == nil && (at.Unix() < 0 || at.Unix() > lastSecond) {
		err = fmt.Errorf("the cosignature of %s has an impossible time", w.Name())
	}
	return Cosignature{w.Name(), api.At(at), fmt.Sprintf("— %s %s\n", w.Name(), n.Sigs[0].Base64)}, err
}
