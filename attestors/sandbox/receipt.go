package sandbox

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

// A receipt is what the plane holds for a smoke, none of it checked yet.
type receipt struct {
	digest api.Digest
	bundle []byte
	key    record.Key // the one that the bundle names, if the plane knows it
}

// fetchReceipt fails only if the plane cannot be asked, which is not a finding.
func fetchReceipt(ctx context.Context, client *api.Client, digest api.Digest) (receipt, error) {
	var evidence record.EvidenceView
	err := client.Get(ctx, record.KindEvidence, string(digest), &evidence)
	r := receipt{digest: digest, bundle: evidence.Bundle}
	if unopened, malformed := seal.Parse(r.bundle); err == nil && malformed == nil {
		if err = client.Get(ctx, record.KindKey, unopened.KeyID(), &r.key); api.StatusOf(err) == http.StatusNotFound {
			err = nil
		}
	}
	return r, err
}

// readBack returns nil if the agent signed for this very smoke, and for the files that the attestor hashed.
func (r receipt) readBack(origin, agent, operation string, contract api.Digest, hashed map[api.Path]api.Digest) error {
	switch said, err := r.open(agent); {
	case err != nil:
		return fmt.Errorf("the receipt: %w", err)
	case said.Origin() != origin || said.Agent != agent || said.Operation != operation:
		return fmt.Errorf("the receipt is for another job: %s on %s", said.Operation, said.Agent)
	case said.Mode != record.Smoke || said.Outcome != record.OutcomeSucceeded:
		return errors.New("the receipt is not of a smoke that succeeded")
	case !slices.Equal(said.Contracts, []api.Digest{contract}):
		return errors.New("the receipt is for another contract")
	case !maps.Equal(said.Smoked, hashed):
		return fmt.Errorf("the receipt lists %v, and the attestor found %v", said.Smoked, hashed)
	}
	return nil
}

func (r receipt) open(agent string) (said record.Receipt, err error) {
	if api.DigestOf(r.bundle) != r.digest {
		return said, errors.New("it is not the one that the operation names")
	}
	if r.key.Principal != agent || r.key.State != record.Active {
		return said, fmt.Errorf("it is not signed with an active key of %s", agent)
	}
	key, err := seal.ParsePublicKey(r.key.Public)
	if err != nil {
		return said, err
	}
	statement, err := seal.Open(r.bundle, key)
	if err == nil {
		err = statement.Decode(&said)
	}
	return said, err
}
