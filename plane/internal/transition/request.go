package transition

import (
	"crypto/rand"
	"crypto/sha256"
	"net/http"
	"reflect"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/ledger"
)

// A Call is who asks, and how.
type Call struct {
	Principal string
	// Credential is the key or token that authenticated the principal. It must still
	// be active when the decision commits. The plane has none.
	Credential api.Key
	// Key, if set, is the idempotency key.
	Key string
	// Observed is what the plane knows outside the log, for the gate.
	Observed any
}

// AsPlane is the plane asking for itself.
var AsPlane = Call{Principal: api.Plane}

// A request is ready to be decided, as often as it takes.
type request struct {
	api.Request
	digest api.Digest
	// approved is the version of its record that is being resumed, or 0 if its id is new.
	approved   int64
	definition Definition
	action     api.Action
	blobs      []api.Blob
	// given is [Call.Observed], and observed what the gate is shown.
	given    any
	observed api.JSON
	// found and search are those of its survey, if it has one.
	found  any
	search ledger.Search
	// bundle, if set, decides in place of the one in force: that of a first entry, or of a rehearsal.
	bundle *engine.Bundle
}

func (w *Workspace) newRequest(call Call, action api.Action) (*request, error) {
	r := &request{definition: w.actions[action.Action()], given: call.Observed}
	if c, ok := action.(api.Confidential); ok {
		action = c.Bare()
	}
	var err error
	if r.action, r.blobs, err = detach(action); err != nil {
		return nil, err
	}
	r.Request = api.Request{
		ID: api.NewID(w.Now()), Origin: w.Trust().Origin, Principal: call.Principal, Credential: call.Credential,
		Action: action.Action(), Salt: rand.Text(),
	}
	if r.Body, err = api.Canonical(r.action); err != nil {
		return nil, err
	}
	data, err := api.Canonical(r.Request)
	if err != nil {
		return nil, err
	}
	if len(data) > api.MaxBlobBytes {
		return nil, api.Problemf(http.StatusRequestEntityTooLarge, "the request would take over %d MiB to store; send less", api.MaxBlobBytes>>20)
	}
	blob := api.NewBlob(data)
	r.digest, r.blobs = blob.Digest, append(r.blobs, blob)
	if call.Observed != nil {
		r.observed, err = api.Canonical(call.Observed)
	}
	return r, err
}

// detach returns a copy of an action with only the digests of its blobs, and the blobs.
func detach(action api.Action) (api.Action, []api.Blob, error) {
	copied := reflect.New(reflect.TypeOf(action))
	carrier, ok := copied.Interface().(api.Carrier)
	if !ok {
		return action, nil, nil
	}
	copied.Elem().Set(reflect.ValueOf(action))
	var blobs []api.Blob
	for _, blob := range carrier.Blobs() {
		if blob.Data == nil {
			continue
		}
		if api.DigestOf(blob.Data) != blob.Digest {
			return nil, nil, api.Invalidf("the data sent as %s has another digest", blob.Digest)
		}
		blobs, blob.Data = append(blobs, *blob), nil
	}
	return copied.Elem().Interface().(api.Action), blobs, nil
}

// once scopes an idempotency key to its principal, and ties it to the action as it was sent.
func (c Call) once(action api.Action) (ledger.Once, error) {
	if c.Key == "" {
		return ledger.Once{}, nil
	}
	body, err := api.Marshal(action)
	// The key salts the digest, which outlives an erasure of the request.
	asked := sha256.Sum256(append(body, action.Action()+"\n"+c.Key...))
	return ledger.Once{Key: c.idempotency(), Asked: [16]byte(asked[:])}, err
}

func (c Call) idempotency() [16]byte {
	key := sha256.Sum256([]byte(c.Principal + "\n" + c.Key))
	return [16]byte(key[:])
}
