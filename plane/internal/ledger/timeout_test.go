package ledger_test

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/ledger"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/store/storetest"
)

// An app's caller chooses the input, and so perhaps how long a decision takes.
func TestATimeOutIsNotRunAgainUnderTheLock(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open func() store.Store) {
		l := run(t, open(), time.Now)
		before := mustCommit(t, l, ledger.Once{}, increment)
		var runs atomic.Int64
		entry := mustCommit(t, l, ledger.Once{}, func(context.Context, ledger.View) (*ledger.Proposal, error) {
			runs.Add(1)
			return &ledger.Proposal{Entry: &api.Entry{
				Time: before.Time.Add(-api.MaxEvaluation), Request: before.Request, Bundle: before.Bundle, Verdict: api.Deny, Failure: api.FailTimeout,
			}}, nil
		})
		if lag := before.Time.Sub(entry.Time); runs.Load() != 1 || lag > api.MaxClockLag {
			t.Errorf("it ran %d times, and is %s behind the log", runs.Load(), lag)
		}
	})
}
