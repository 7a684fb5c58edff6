package user

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine/replay"
)

// A Subject is what a proof is wanted of.
type Subject struct {
	Operation string
	// Digest is that of a file which it wrote, if it was found by one.
	Digest api.Digest
	// Earlier are other operations that wrote the same bytes, the latest first.
	Earlier []string
}

// Is reports whether an operation, which wrote these files, is the subject.
func (s Subject) Is(operation string, wrote map[api.Path]api.Digest) bool {
	return operation == s.Operation && (s.Digest == "" || slices.Contains(slices.Collect(maps.Values(wrote)), s.Digest))
}

// Subject finds an operation by its id or a prefix of it.
func (u *User) Subject(ctx context.Context, name string) (Subject, error) {
	var op record.Operation
	err := u.Get(ctx, record.KindOperation, name, &op)
	return Subject{Operation: op.ID}, err
}

// Prove asks for the proof of an operation and, if that is allowed, returns its file.
func (u *User) Prove(ctx context.Context, operation string) (api.Decision, []byte, error) {
	d, err := u.Ask(ctx, api.ProveOperation{Operation: operation})
	if err != nil || d.Verdict != api.Allow {
		return d, nil, err
	}
	body, err := u.Proof(ctx, d.Index)
	if err != nil {
		return d, nil, err
	}
	defer body.Close()
	file, err := io.ReadAll(io.LimitReader(body, replay.MaxProofBytes))
	if err != nil {
		return d, nil, fmt.Errorf("the proof was cut short (%w); ask for it again", err)
	}
	return d, file, nil
}
