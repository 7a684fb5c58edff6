package worker

import (
	"context"
	"fmt"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

// report tells the log the health that a poll carried. Each report is an entry, so the
// same one is repeated ever more slowly.
func (p *poller) report(ctx context.Context, q *question) (allowed bool, err error) {
	if q.Health != p.reported {
		p.reportPause = 0
	} else if time.Now().Before(p.reportAfter) {
		return false, nil
	}
	blob, err := p.self.Key.Seal(record.Report{Scope: p.self.Scope(), Health: q.health}, seal.About(p.self.Name, q.Health))
	if err != nil {
		return false, err
	}
	var d api.Decision
	err = p.link.call(ctx, func(ctx context.Context, c *api.Client) (err error) {
		d, err = c.Do(ctx, api.ReportHealth{Sealed: api.Sealed{Evidence: blob}})
		return err
	})
	if transient(err) {
		return false, fmt.Errorf("reporting health: %w", err)
	}
	p.reported, p.reportAfter = q.Health, time.Now().Add(p.reportPause.next(10*maxRest))
	if err := refusal(d, err); err != nil {
		p.Log.Error("the plane refused this agent's health report, and may offer it no work", "cause", err)
		return false, nil
	}
	return true, nil
}
