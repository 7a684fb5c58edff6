package worker

import (
	"context"
	"fmt"
	"time"

	"github.com/fabric-intelligence/fabric/agents/recorder/vault"
)

// sweepEvery is how long a recording's pictures may outlast it on the disk, or their own expiry.
const sweepEvery = time.Minute

// sweepVaults shreds the pictures that are due, until ctx ends. It logs a lasting problem once.
func (a *agent) sweepVaults(ctx context.Context) {
	store := vault.In(string(a.home), a.Clock.Wall)
	for known := ""; ; {
		receipts, err := store.Sweep(ctx, a.home.locate(*a.self, a.Server))
		for _, r := range receipts {
			if r.Logged() {
				a.Log.Info("shredded a recording's pictures", "recording", r.Recording, "frames", r.Frames, "why", r.Cause, "receipt", r.Digest)
			}
		}
		if err != nil && err.Error() != known && ctx.Err() == nil {
			a.Log.Warn(err.Error())
		}
		if known = fmt.Sprint(err); !sleep(ctx, sweepEvery) {
			return
		}
	}
}
