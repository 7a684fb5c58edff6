package operation

import (
	"context"
	"fmt"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// prove adds the checkpoint to a reply and, if an operation was started, the offer of it.
func (d *Desk) prove(ctx context.Context, reply *api.PollReply, poll api.Poll, started *api.Entry, arrived time.Time) (err error) {
	head := d.workspace.Head()
	reply.Checkpoint = string(head.Checkpoint)
	if reply.Consistency, err = d.workspace.ProveTree(ctx, head.Size, poll.Size); err != nil || started == nil {
		return err
	}
	op, ok := transition.Written[record.Operation](started)
	if !ok {
		return fmt.Errorf("decision %d started no operation that this release can read", started.Index)
	}
	offer := new(api.Offer)
	if offer.Entry, err = api.Marshal(started); err != nil {
		return err
	}
	if offer.Inclusion, err = d.workspace.ProveEntry(ctx, head.Size, started.Index); err != nil {
		return err
	}
	digests := []api.Digest{op.Request}
	for _, pin := range op.Capabilities {
		digests = append(digests, pin.Digest)
	}
	blobs, err := d.workspace.Store().Blobs(ctx, digests...)
	if err != nil {
		return err
	}
	offer.Request, offer.Contracts = blobs[0], blobs[1:]

	// The agent counts from when it sent the poll, which was before it arrived, and has
	// half the grace. So its lifetime ends well before the lease does.
	limit := op.TimeLimit.Duration()
	lease := op.Deadline.Sub(d.workspace.Now())
	sealed, err := d.workspace.Seal(record.Dispatch{
		Scope: d.workspace.Scope(),
		Lease: api.Lease{Operation: op.ID, Fence: op.Fence}, Agent: op.Agent, Nonce: poll.Nonce,
		Lifetime: (time.Since(arrived) + min(lease, (limit+lease)/2)).Milliseconds(),
	}, op.ID, api.DigestOf(offer.Entry))
	if err == nil {
		offer.Seal, reply.Offer = sealed.Seal.Data, offer
	}
	return err
}
