package audit

import (
	"context"
	"crypto/ed25519"
	"fmt"
	"log/slog"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/proof"
	"github.com/fabric-intelligence/fabric/plane/internal/ledger"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/store/storetest"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// testSegment is small, yet has room for a value that is packed as a set.
const testSegment = 300

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// openIndex returns one plane's index, on a running ledger. It advances only when it is searched.
func openIndex(t *testing.T, s store.Store) *Index {
	signer := sure(proof.NewSigner("test/log", ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))))
	l := sure(ledger.Open(t.Context(), s, "test", signer, time.Now))
	x := NewIndex(transition.NewWorkspace("test", l, nil, nil, slog.Default()))
	x.size = testSegment
	var running sync.WaitGroup
	running.Go(func() { l.Run(t.Context()) })
	t.Cleanup(running.Wait)
	return x
}

// fill commits made-up entries, whose times are a little out of order.
func fill(t *testing.T, x *Index, from, to int) {
	var group errgroup.Group
	for n := from; n < to; n++ {
		group.Go(func() error {
			_, _, err := x.workspace.Commit(t.Context(), ledger.Once{}, func(_ context.Context, view ledger.View) (*ledger.Proposal, error) {
				return &ledger.Proposal{Entry: madeUpEntry(n, view.Now())}, nil
			})
			return err
		})
	}
	sure(0, group.Wait())
}

func madeUpEntry(n int, now api.Time) *api.Entry {
	random := rand.New(rand.NewPCG(1, uint64(n)))
	pick := func(texts ...string) string { return texts[random.IntN(len(texts))] }
	e := &api.Entry{
		Time: now - api.Time(random.IntN(50)), Principal: pick("ann", "anna", "bob", "a-long-name-1", "a-long-name-2"),
		Action: pick("app.report", "operation.submit", "operation.start"), Verdict: api.Verdict(pick("allow", "allow", "deny")),
		Resource: pick("agent/ann", "principal/ann", "capability/image.resize", "capability/image.resize2", "step/r/a/0"),
		Request:  api.DigestOf(fmt.Append(nil, n)), Bundle: api.DigestOf(fmt.Append(nil, n/1000)),
		Output: fmt.Appendf(nil, `{"reported":%q,"replay":%q}`, pick("allow", "deny"), pick("same", "differs")),
	}
	if e.Verdict == api.Deny {
		e.Unmet = []api.Unmet{{ID: pick("cases", "smoke")}, {ID: "approval"}}
	}
	if n%7 == 0 {
		key := api.Key{Kind: "operation", ID: fmt.Sprintf("r%08dtail", n)}
		e.Resource, e.Writes = key.String(), []api.Write{{Key: key, Value: fmt.Appendf(nil, `{"ticket":%q}`, pick("ART-7", "art 007", "ART-70"))}}
	}
	return e
}

// An oracle is a query, and a plain test of what it should find.
type oracle struct {
	api.Query
	wants func(*api.Entry) bool
}

func oracles(log []*api.Entry) []oracle {
	since, until, one := log[len(log)/4].Time, log[len(log)/4].Time+20, log[len(log)/2]
	about := func(resources ...string) func(*api.Entry) bool {
		return func(e *api.Entry) bool { return slices.Contains(resources, e.Resource) }
	}
	return []oracle{
		{api.Query{}, func(*api.Entry) bool { return true }},
		{api.Query{From: 299, To: 601}, func(e *api.Entry) bool { return e.Index >= 299 && e.Index < 601 }},
		{api.Query{Since: since, Until: until}, func(e *api.Entry) bool { return e.Time >= since && e.Time < until }},
		{api.Query{Since: one.Time, Verdict: api.Deny}, func(e *api.Entry) bool { return e.Time >= one.Time && e.Verdict == api.Deny }},
		{api.Query{Principal: "ann", Action: "operation.*"}, func(e *api.Entry) bool { return e.Principal == "ann" && e.Action != "app.report" }},
		{api.Query{Principal: "a-long-name-1", Unmet: "smoke"}, func(e *api.Entry) bool {
			return e.Principal == "a-long-name-1" && e.Unmet != nil && e.Unmet[0].ID == "smoke"
		}},
		{api.Query{Digest: api.Digest(strings.ToUpper(one.Request.Short()))}, func(e *api.Entry) bool { return e == one }},
		{api.Query{Bundle: log[0].Bundle}, func(e *api.Entry) bool { return e.Bundle == log[0].Bundle }},
		{api.Query{Resource: "ann"}, about("agent/ann", "principal/ann")},
		{api.Query{Resource: "agent"}, about("agent/ann")},
		{api.Query{Resource: "principal/ann"}, about("principal/ann")},
		{api.Query{Resource: "image.resize"}, about("capability/image.resize")},
		{api.Query{Resource: "r/a/0"}, about("step/r/a/0")},
		{api.Query{Resource: "operation/r00000014"}, about("operation/r00000014tail")},
		{api.Query{Wrote: "operation/r00000021tail"}, about("operation/r00000021tail")},
		{api.Query{Wrote: "run,operation"}, func(e *api.Entry) bool { return e.Writes != nil }},
		{api.Query{Ticket: "https://jira.example.com/browse/art-7"}, func(e *api.Entry) bool {
			return e.Writes != nil && !strings.Contains(string(e.Writes[0].Value), "ART-70")
		}},
		{api.Query{Reported: "deny", Replay: "differs"}, func(e *api.Entry) bool {
			return e.Action == "app.report" && e.Verdict == api.Allow && string(e.Output) == `{"reported":"deny","replay":"differs"}`
		}},
	}
}

// agree holds an index to a pass over the log, for a reader who may see nothing of bob's and no tenth entry.
func agree(t *testing.T, x *Index, size int64) {
	t.Helper()
	var log []*api.Entry
	for leaf, err := range x.workspace.Leaves(t.Context(), 0, size) {
		log = append(log, sure(leaf, err).Entry)
	}
	readable := func(index int64, principal string) bool { return principal != "bob" && index%10 != 0 }
	for _, o := range oracles(log) {
		var all, seen, got, reversed []int64
		byAction := map[string]int64{}
		for _, e := range log {
			if !o.wants(e) {
				continue
			}
			if all = append(all, e.Index); readable(e.Index, e.Principal) {
				seen = slices.Insert(seen, 0, e.Index)
				byAction[e.Action]++
			}
		}
		for index, err := range x.Search(t.Context(), o.Query) {
			got = append(got, sure(index, err))
		}
		o.Newest = true
		for e, err := range x.Entries(t.Context(), o.Query, readable, 150) {
			reversed = append(reversed, sure(e, err).Index)
		}
		counts, counted := sure(x.Count(t.Context(), o.Query, "action", readable)), map[string]int64{}
		for _, g := range counts.Groups {
			counted[g.Value] = g.Count
		}
		if all == nil || !slices.Equal(got, all) || !slices.Equal(reversed, seen[:min(150, len(seen))]) ||
			counts.Total != int64(len(seen)) || !maps.Equal(counted, byAction) {
			t.Errorf("%v: found %d of %d, and for the reader %d of %d; counted %v, want %v", o.Values(), len(got), len(all), len(reversed), len(seen), counts, byAction)
		}
	}
}

func TestTheIndexAgreesWithTheLog(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open func() store.Store) {
		s := open()
		first := openIndex(t, s)
		fill(t, first, 0, 3*testSegment)
		agree(t, first, 3*testSegment) // with nothing in the tail

		// A plane that starts now takes over the stored segments. Where planes share a store, it then races with the first.
		var other *Index
		if s.Shared() {
			other = openIndex(t, open())
			var running sync.WaitGroup
			running.Go(func() { other.Run(t.Context()) })
			t.Cleanup(running.Wait)
		}
		const size = 3*testSegment + maxWaiting + 77 // more than the first keeps waiting
		fill(t, first, 3*testSegment, size)
		if other != nil {
			agree(t, other, size)
		}
		agree(t, first, size)

		restarted := openIndex(t, s)
		if adopted := sure(restarted.adopt(t.Context())); !adopted || restarted.covered() != size-size%testSegment {
			t.Errorf("after a restart it covers %d entries from the store", restarted.covered())
		}
		agree(t, restarted, size)
	})
}
