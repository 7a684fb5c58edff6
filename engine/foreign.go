package engine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/evidence"
)

// A Foreign is what a gate sees of another tool's statement, besides what it sees of any evidence.
type Foreign struct {
	Statement api.Digest         `json:"statement" doc:"Identifies what was signed, and by whom, however the bundle is spelt."`
	About     []About            `json:"about" doc:"Each digest of each subject."`
	Identity  *evidence.Identity `json:"identity,omitzero" doc:"Only if it is keyless."`
}

// About is one digest of one subject. Several may have the same name.
type About struct {
	Name   string `json:"name"`
	Digest string `json:"digest" doc:"ALGORITHM:VALUE."`
}

func foreign(v evidence.Verified) ast.Object {
	f := Foreign{Statement: v.ID(), Identity: v.Identity()}
	for _, subject := range v.Statement().Subject {
		for _, algorithm := range slices.Sorted(maps.Keys(subject.Digest)) {
			f.About = append(f.About, About{subject.Name, algorithm + ":" + subject.Digest[algorithm]})
		}
	}
	data, _ := api.Marshal(f) // its text was read from JSON, so neither fails
	object, _ := parseObject(data)
	return object
}

// trustedRoot returns nil for a bundle that pins none.
func (f Files) trustedRoot() (*evidence.Root, error) {
	text, ok := f[evidence.RootFile]
	if !ok {
		return nil, nil
	}
	root, err := evidence.ParseRoot([]byte(text))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", evidence.RootFile, err)
	}
	return root, nil
}

// under returns evidence as it is under a root, or nil if it does not verify there. The root is another
// than that which verified it when an old question is put to a new bundle.
func (e *Evidence) under(root *evidence.Root) *Evidence {
	if root.Trusts(e.Verified) {
		return e
	}
	verified, err := root.Again(e.Verified)
	if err != nil {
		return nil
	}
	return &Evidence{Verified: verified}
}
