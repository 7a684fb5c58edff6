package audit

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/proof"
	"github.com/fabric-intelligence/fabric/attestors/witness"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// maxConflicts is how often in a row other planes may get to a witness first.
const maxConflicts = 8

// A cosigner is this plane's side of the conversation with one witness.
type cosigner struct {
	workspace *transition.Workspace
	key       proof.Witness
	turn      *semaphore.Weighted // one question at a time
	last      atomic.Pointer[answer]
}

// An answer is the latest state, and the latest cosignature, which may be older.
type answer struct {
	api.WitnessStatus
	line string
}

// A refusal is an answer other than a cosignature.
type refusal struct{ state, cause string }

func (r refusal) Error() string { return r.cause }

func newCosigner(w *transition.Workspace, listed api.Witness, key proof.Witness) *cosigner {
	c := &cosigner{workspace: w, key: key, turn: semaphore.NewWeighted(1)}
	c.last.Store(&answer{WitnessStatus: api.WitnessStatus{Witness: listed, Name: key.Name(), State: api.WitnessUnasked}})
	return c
}

// reach tries, for a while, to have the witness cosign the log at a size or beyond.
func (c *cosigner) reach(caller context.Context, size int64) {
	ctx, cancel := context.WithTimeout(caller, witnessPatience)
	defer cancel()
	if c.turn.TryAcquire(1) {
		c.takeTurn(ctx, caller, size, size)
	} else if c.last.Load().Entries < size && c.turn.Acquire(ctx, 1) == nil {
		c.takeTurn(ctx, caller, size, c.workspace.Head().Size) // which serves all who are waiting
	}
}

// keepUp is [cosigner.reach] for the head, unless a question is out.
func (c *cosigner) keepUp(caller context.Context) {
	ctx, cancel := context.WithTimeout(caller, witnessPatience)
	defer cancel()
	if size := c.workspace.Head().Size; c.turn.TryAcquire(1) {
		c.takeTurn(ctx, caller, size, size)
	}
}

// takeTurn asks for a size, unless the witness has cosigned enough already, and gives up the turn.
func (c *cosigner) takeTurn(ctx, caller context.Context, enough, size int64) {
	defer c.turn.Release(1)
	before := c.last.Load()
	if before.Entries >= enough {
		return
	}
	now := *before
	err := c.ask(ctx, max(enough, size), &now)
	switch r, refused := errors.AsType[refusal](err); {
	case err == nil:
		now.State, now.Cause = api.WitnessCosigned, ""
	case caller.Err() != nil || before.State == api.WitnessForked && r.state != api.WitnessForked:
		return // neither says anything new of the witness
	case refused:
		now.State, now.Cause = r.state, r.cause
	case ctx.Err() != nil:
		now.State, now.Cause = api.WitnessSilent, fmt.Sprintf("no answer within %s", witnessPatience)
	default:
		now.State, now.Cause = api.WitnessSilent, err.Error()
	}
	c.last.Store(&now)
	switch log := c.workspace.Log.With("witness", now.Name, "url", now.URL); {
	case now.State == before.State:
	case now.State == api.WitnessForked:
		log.Error("FORK: a witness has cosigned another history of this log", "cause", now.Cause)
	case err != nil:
		log.Warn("a witness did not cosign", "cause", now.Cause)
	case before.State != api.WitnessUnasked:
		log.Info("a witness cosigns again")
	}
}

// ask puts a new cosignature in a. The witness says where it has got to, so planes share nothing but the log.
func (c *cosigner) ask(ctx context.Context, size int64, a *answer) error {
	old := a.Entries
	for range maxConflicts {
		err := c.send(ctx, old, max(size, old), a)
		seen, conflict := errors.AsType[witness.Conflict](err)
		switch status := api.StatusOf(err); {
		case conflict && int64(seen) != old:
			if err := c.workspace.Sync(ctx); err != nil {
				return err
			}
			if old = int64(seen); old > c.workspace.Head().Size {
				return refusal{api.WitnessForked, fmt.Sprintf("it has cosigned %d entries, more than this log has; %s", old, whyForked)}
			}
		case conflict || status == http.StatusUnprocessableEntity && old > 0:
			// A proof that fails proves nothing to others. Two checkpoints of one size do, so the witness gets the second.
			if size > old && c.send(ctx, old, old, a) == nil {
				return refusal{api.WitnessRefused, "it did not accept a true consistency proof; tell whoever runs it"}
			}
			return refusal{api.WitnessForked, fmt.Sprintf("the %d entries that it has cosigned are not this log's; %s", old, whyForked)}
		case status == http.StatusNotFound || status == http.StatusForbidden:
			return refusal{api.WitnessRefused, fmt.Sprintf("%v; check its URL, and that it was given this workspace's `fabric audit trust`", err)}
		case status != 0:
			return refusal{api.WitnessRefused, fmt.Sprintf("%v; check its URL, or tell whoever runs it", err)}
		default:
			return err
		}
	}
	return refusal{api.WitnessRefused, "the size that it has cosigned keeps changing; tell whoever runs it"}
}

const whyForked = "the plane was restored from a backup, or a copy of it is running. Tell an auditor"

func (c *cosigner) send(ctx context.Context, old, size int64, a *answer) (err error) {
	r := witness.Request{Old: old}
	if r.Checkpoint, err = c.workspace.Checkpoint(ctx, size); err != nil {
		return err
	}
	if r.Proof, err = c.workspace.ProveTree(ctx, size, old); err != nil {
		return err
	}
	lines, err := r.Send(ctx, a.URL)
	if err != nil {
		return err
	}
	// An empty line in the reply could begin a note of the witness's own, so the line is checked again where it will stand.
	signed, err := c.key.Cosigned(slices.Concat(r.Checkpoint, lines))
	if err == nil {
		signed, err = c.key.Cosigned(slices.Concat(r.Checkpoint, []byte(signed.Line)))
	}
	if err != nil {
		return refusal{api.WitnessRefused, "its answer is not a cosignature under the key in the policy; compare that with `fabric-attestor witness key`"}
	}
	a.Entries, a.Time, a.Checkpoint, a.line = size, signed.Time, string(r.Checkpoint)+signed.Line, signed.Line
	return nil
}
