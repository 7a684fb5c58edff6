// Package operation defines the actions on operations and agents, and hands work
// to agents as they poll.
//
// The promise is at most once, or explicitly unknown. A write is offered again
// only after its agent has signed that it never started it; when a lease lapses
// without a word, its targets stay locked.
package operation

import (
	"context"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// Actions are the package's actions.
var Actions = []transition.Definition{report, submit, start, finish, cancel, expire, settle, stopAgent, resumeAgent, stopWorkspace, resumeWorkspace}

// Queued returns the record of the operation that a draft's request would make, without its calls.
func Queued(d *transition.Draft, mode record.Mode, agent string) record.Operation {
	return record.Operation{
		State: record.Queued, Mode: mode, Effect: api.EffectRead, Requester: d.Caller.ID(), Request: d.Digest(),
		Agent: agent, Expires: d.Now.Add(d.Settings.Limits.Operation.Queue.Duration()),
	}
}

// compiled contracts are shared among workspaces, which know them by digest alone.
var compiled, _ = lru.New[api.Digest, *contracts.Compiled](1024)

// Contract returns the contract with a digest that a record gave.
func Contract(ctx context.Context, w *transition.Workspace, digest api.Digest) (*contracts.Compiled, error) {
	if c, ok := compiled.Get(digest); ok {
		return c, nil
	}
	data, err := w.Blob(ctx, digest)
	if err != nil {
		return nil, err
	}
	c, err := contracts.Load(data)
	if err == nil {
		compiled.Add(digest, c)
	}
	return c, err
}
