package audit

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/proof"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

const (
	// witnessPace is how often a growing log is shown to each witness, and a failing witness is tried again.
	witnessPace = 5 * time.Second
	// witnessPatience is the most that witnesses add to an export or a proof. No decision waits for one.
	witnessPatience = 10 * time.Second
)

// Witnesses has a workspace's checkpoints cosigned by those that its policy lists. Cosignatures
// are kept only in memory: a witness gives them again for the asking, to any plane of the log.
type Witnesses struct {
	workspace *transition.Workspace

	mu        sync.Mutex
	cosigners map[api.Witness]*cosigner
}

// NewWitnesses returns those of a workspace.
func NewWitnesses(w *transition.Workspace) *Witnesses {
	return &Witnesses{workspace: w, cosigners: map[api.Witness]*cosigner{}}
}

// listed returns the witnesses of the policy in force.
func (ws *Witnesses) listed(ctx context.Context) ([]*cosigner, error) {
	bundle, err := ws.workspace.Bundle(ctx)
	if err != nil {
		return nil, err
	}
	ws.mu.Lock()
	defer ws.mu.Unlock()
	maps.DeleteFunc(ws.cosigners, func(w api.Witness, _ *cosigner) bool { return !slices.Contains(bundle.Settings.Witnesses, w) })
	var listed []*cosigner
	for _, w := range bundle.Settings.Witnesses {
		if ws.cosigners[w] == nil {
			key, err := proof.ParseWitnesses(w.Key)
			if err != nil {
				return nil, err
			}
			ws.cosigners[w] = newCosigner(ws.workspace, w, key[0])
		}
		listed = append(listed, ws.cosigners[w])
	}
	return listed, nil
}

// Run keeps each witness near the head, until ctx ends. None waits for another.
func (ws *Witnesses) Run(ctx context.Context) {
	var asking sync.WaitGroup
	defer asking.Wait()
	for tick := time.Tick(witnessPace); ctx.Err() == nil; {
		listed, _ := ws.listed(ctx) // without its bundle the workspace decides nothing, and says why
		for _, c := range listed {
			asking.Go(func() { c.keepUp(ctx) })
		}
		select {
		case <-tick:
		case <-ctx.Done():
		}
	}
}

// Checkpoint returns the log's checkpoint at a size, with all that the witnesses will say for it.
// One that fails is left out: whether the others are enough is for the verifier's trust file to say.
func (ws *Witnesses) Checkpoint(ctx context.Context, size int64) (api.Witnessed, error) {
	listed, err := ws.listed(ctx)
	if err != nil {
		return api.Witnessed{}, err
	}
	checkpoint, err := ws.workspace.Checkpoint(ctx, size)
	if err != nil {
		return api.Witnessed{}, err
	}
	var asking sync.WaitGroup
	for _, c := range listed {
		asking.Go(func() { c.reach(ctx, size) })
	}
	asking.Wait()
	witnessed := api.Witnessed{Checkpoint: string(checkpoint)}
	for _, c := range listed {
		switch last := c.last.Load(); {
		case last.Entries == size:
			witnessed.Checkpoint += last.line
		case last.Entries > size:
			consistency, err := ws.workspace.ProveTree(ctx, last.Entries, size)
			if err != nil {
				return api.Witnessed{}, err
			}
			witnessed.Later = append(witnessed.Later, api.Extension{Checkpoint: last.Checkpoint, Consistency: consistency})
		}
	}
	return witnessed, ctx.Err()
}

// Status says how each witness last answered. It asks none.
func (ws *Witnesses) Status(ctx context.Context) (all []api.WitnessStatus, err error) {
	listed, err := ws.listed(ctx)
	for _, c := range listed {
		all = append(all, c.last.Load().WitnessStatus)
	}
	return all, err
}
