package proof

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/fabric-intelligence/fabric/api"
)

// A TrustFile is all that a verifier takes on trust: a log's name and key, and who must have witnessed it.
type TrustFile struct {
	api.Trust
	// Witnesses are cosignature verifier keys.
	Witnesses []string `json:"witnesses,omitempty"`
	// Quorum is how many of them must have cosigned. Without it, all must.
	Quorum *int `json:"quorum,omitzero"`
}

// ParseTrustFile reads a trust file, in JSON or YAML. Nothing in it is ignored.
func ParseTrustFile(data []byte) (t TrustFile, err error) {
	if err := api.UnmarshalFile(data, &t); err != nil {
		return t, err
	}
	if t.Origin == "" || t.LogKey == "" {
		return t, errors.New("it lacks origin or log_key")
	}
	if _, err := note.NewVerifier(t.LogKey); err != nil {
		return t, fmt.Errorf("its log_key is not a signed-note verifier key (%w)", err)
	}
	_, _, err = t.Demand()
	return t, err
}

// Demand returns the witnesses and their quorum, if that can be met.
func (t TrustFile) Demand() (witnesses []Witness, quorum int, err error) {
	switch witnesses, err = ParseWitnesses(t.Witnesses...); {
	case err != nil || t.Quorum == nil:
		return witnesses, len(witnesses), err
	case len(witnesses) == 0:
		return nil, 0, errors.New("there is a quorum, and no witness to meet it")
	case *t.Quorum < 1 || *t.Quorum > len(witnesses):
		return nil, 0, fmt.Errorf("the quorum is %d, and must be from 1 to the number of witnesses, %d", *t.Quorum, len(witnesses))
	}
	return witnesses, *t.Quorum, nil
}

// OpenWitnessed is [Open] for a verifier that may demand a quorum. It also returns, even
// if they are too few, the trusted witnesses that cosigned the tree or one that extends it.
func OpenWitnessed(w api.Witnessed, trust TrustFile) (tlog.Tree, []Cosignature, error) {
	witnesses, quorum, err := trust.Demand()
	if err != nil {
		return tlog.Tree{}, nil, err
	}
	tree, err := Open([]byte(w.Checkpoint), trust.Trust)
	if err != nil {
		return tree, nil, err
	}
	if len(w.Later) > api.MaxWitnesses {
		return tree, nil, fmt.Errorf("there are %d later checkpoints, and may be at most %d", len(w.Later), api.MaxWitnesses)
	}
	checkpoints := []string{w.Checkpoint}
	for _, e := range w.Later {
		later, err := Open([]byte(e.Checkpoint), trust.Trust)
		if err == nil {
			err = Extends(later, tree, e.Consistency)
		}
		if err != nil {
			return tree, nil, fmt.Errorf("a later checkpoint that comes with it does not extend it: %w", err)
		}
		checkpoints = append(checkpoints, e.Checkpoint)
	}
	var found []Cosignature
	var missing []string
	for _, witness := range witnesses {
		switch c, err := witness.cosignedAny(checkpoints); {
		case errors.Is(err, ErrNotCosigned):
			missing = append(missing, witness.Name())
		case err != nil:
			return tree, nil, err
		default:
			found = append(found, c)
		}
	}
	if len(found) < quorum {
		err = fmt.Errorf("%d of the trusted witnesses cosigned it, and %d must; missing: %s. "+
			"They are not in the workspace's policy, were not reached, or have seen another history; `fabric status` has a line for each that the policy lists",
			len(found), quorum, strings.Join(missing, ", "))
	}
	return tree, found, err
}

func (w Witness) cosignedAny(checkpoints []string) (Cosignature, error) {
	for _, checkpoint := range checkpoints {
		if c, err := w.Cosigned([]byte(checkpoint)); !errors.Is(err, ErrNotCosigned) {
			return c, err
		}
	}
	return Cosignature{}, ErrNotCosigned
}
