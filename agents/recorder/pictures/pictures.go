// Package pictures keeps redacted frames of an allow-listed application's window, for a person to review.
package pictures

import (
	"context"

	"github.com/fabric-intelligence/fabric/agents/recorder/feed"
	"github.com/fabric-intelligence/fabric/agents/recorder/vault"
	"github.com/fabric-intelligence/fabric/api/observe"
)

// Watch blocks until ctx ends, and reports its own health into q.
func Watch(ctx context.Context, q *feed.Queue, applications []string, _ *vault.Vault) {
	for _, application := range applications {
		q.Put(observe.Reporting(application, observe.Pictures, observe.Failed, "this build takes no pictures"))
	}
	<-ctx.Done()
}
