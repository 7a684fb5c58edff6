package report

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
)

// A story feeds a builder entries that nothing has verified, a minute apart. The tests of the plane report on real exports.
type story struct {
	*testing.T
	*builder
	records map[api.Key]*engine.Record
	next    int64
	erased  bool // the next entry
}

func minute(n int64) api.Time { return api.Time(60_000 * (n + 1)) }

func newStory(t *testing.T, o Options) *story {
	s := &story{T: t, builder: newBuilder(o), records: map[api.Key]*engine.Record{}}
	t.Cleanup(s.Close)
	return s
}

// tell takes an entry, given pairs of a key and the value that it wrote there.
func (s *story) tell(e api.Entry, writes ...string) {
	s.Helper()
	if e.Index, e.Time = s.next, minute(s.next); e.Verdict == "" {
		e.Verdict = api.Allow
	}
	for pair := range slices.Chunk(writes, 2) {
		kind, id, _ := strings.Cut(pair[0], "/")
		e.Writes = append(e.Writes, api.Write{Key: api.Key{Kind: kind, ID: id}, Value: api.JSON(pair[1])})
	}
	err := s.take(visit{&e, e.Failure == "" && !s.erased, false, "team", func(key api.Key) (*engine.Record, error) {
		if r := s.records[key]; r != nil {
			return r, nil
		}
		return engine.NewRecord(key, 0, nil), nil
	}})
	if err != nil {
		s.Fatal(err)
	}
	for _, w := range e.Writes {
		s.records[w.Key] = engine.NewRecord(w.Key, e.Index+1, w.Value)
	}
	s.next, s.erased = s.next+1, false
}

func (s *story) end() *Report {
	s.Helper()
	if err := s.finish(); err != nil {
		s.Fatal(err)
	}
	return s.Report
}

func lines[T any](t *testing.T, l *List[T], line func(T) string, want ...string) {
	t.Helper()
	var got []string
	for value, err := range l.All() {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, line(value))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestAWriteBelongsToThePeriodInWhichItStarted(t *testing.T) {
	s := newStory(t, Options{Since: minute(1), Until: minute(7)})
	op := func(action, id, state, effect string) {
		s.tell(api.Entry{Action: "operation." + action}, "operation/"+id, fmt.Sprintf(`{"state":%q,"mode":"live","effect":%q,"ticket":%q}`, state, effect, id))
	}
	op("start", "early", "running", "write")
	op("start", "read", "running", "read")
	op("start", "again", "running", "write")
	op("finish", "again", "queued", "write")
	op("start", "again", "running", "write")
	op("start", "lost", "running", "external")
	op("expire", "lost", "unknown", "external")
	op("start", "late", "running", "write")
	op("finish", "early", "succeeded", "write")
	op("finish", "again", "succeeded", "write")
	op("settle", "lost", "abandoned", "external")
	r := s.end()
	lines(t, r.Changes, func(c Change) string { return c.Ticket + " " + c.Outcome }, "again not_started", "again succeeded", "lost abandoned")
	lines(t, r.Exceptions, func(e Exception) string { return e.Kind + " " + e.Detail }, "unknown_write operation/lost")
	if r.Totals.Decisions != 6 || !r.Complete || len(s.writing) != 0 {
		t.Errorf("got %+v, complete %t, with %v still followed", r.Totals, r.Complete, s.writing)
	}
}

func TestExceptions(t *testing.T) {
	s := newStory(t, Options{Since: minute(1)})
	s.tell(api.Entry{Action: "override.open", Resource: "principal/ann"}, "capability/a", `{"state":"pilot"}`)
	s.tell(api.Entry{Action: "override.open", Resource: "principal/bob"})
	s.tell(api.Entry{Action: "override.review", Resource: "principal/ann", Verdict: api.Deny})
	s.tell(api.Entry{Action: "override.review", Resource: "principal/bob"})
	s.tell(api.Entry{Action: "workspace.stop", Verdict: api.Deny})
	s.tell(api.Entry{Action: "app.decide", Verdict: api.Deny, Failure: api.FailTimeout})
	s.erased = true
	s.tell(api.Entry{Action: "app.decide"})
	s.tell(api.Entry{Action: "app.report", Output: api.JSON(`{"reported":"allow","replay":"same"}`)})
	s.tell(api.Entry{Action: "app.report", Output: api.JSON(`{"reported":"allow","replay":"differs"}`)})
	s.tell(api.Entry{Action: "capability.recheck"}, "capability/a", `{"state":"pilot"}`)
	s.tell(api.Entry{Action: "capability.recheck"}, "capability/a", `{"state":"suspended"}`)
	s.tell(api.Entry{Action: "policy.activate"}, "workspace/default", `{}`)
	s.tell(api.Entry{Action: "not.invented"}, "thing/a", `{}`)
	r := s.end()
	lines(t, r.Exceptions, func(e Exception) string { return fmt.Sprint(e.Index, " ", e.Kind) },
		"1 override", "5 failure", "6 not_replayable", "8 reported_differs", "10 suspension", "11 policy_change", "0 unreviewed_override")
	lines(t, r.Changes, func(c Change) string { return fmt.Sprint(c.Index, c.Moves) }, "1 []", "10 [capability/a: pilot → suspended]", "11 []", "12 []")
}

func TestApproversAreThoseWhoStood(t *testing.T) {
	s := newStory(t, Options{Since: minute(1)})
	approval := func(signer, state string) string {
		return fmt.Sprintf(`{"type":"approval","signer":%q,"key":%[1]q,"state":%q}`, signer, state)
	}
	digest := func(name string) string { return string(api.DigestOf([]byte(name))) }
	s.tell(api.Entry{},
		"evidence/"+digest("a"), approval("ann", "active"), "evidence/"+digest("b"), approval("bob", "revoked"),
		"evidence/"+digest("c"), approval("cy", "active"), "evidence/"+digest("d"), approval("di", "active"),
		"evidence/"+digest("e"), `{"type":"review","signer":"ed","state":"active"}`,
		"key/cy", `{"state":"revoked","void_from":0}`, "key/di", `{"state":"revoked","void_from":1}`,
		"principal/ann", `{"person":"ann@example.com"}`,
		"run/r", fmt.Sprintf(`{"commission":{"name":"nightly"},"rests":[%q,%q]}`, digest("a"), digest("e")),
		"commission/nightly", fmt.Sprintf(`{"rests":[%q]}`, digest("d")))
	s.tell(api.Entry{Action: "operation.start"}, "operation/o",
		fmt.Sprintf(`{"mode":"live","effect":"write","step":{"run":"r"},"approvals":[%q,%q,%q]}`, digest("a"), digest("b"), digest("c")))
	lines(t, s.end().Changes, func(c Change) string { return c.Commission + ": " + Names(c.Approvers) }, "nightly: ann (ann@example.com), di")
}

func TestTheSampleIsTheLowestHashes(t *testing.T) {
	var ranked []int64
	for i := range int64(40) {
		ranked = append(ranked, i)
	}
	rank := func(i int64) string { return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "Q2:%d", i))) }
	slices.SortFunc(ranked, func(a, b int64) int { return strings.Compare(rank(a), rank(b)) })
	for _, size := range []int{0, 1, 7, 100} {
		s := newStory(t, Options{Seed: "Q2", Sample: size})
		for range ranked {
			s.tell(api.Entry{Action: "token.create"}, "token/a", `{}`)
		}
		var got []int64
		for _, c := range s.end().Sample {
			got = append(got, c.Index)
		}
		if want := slices.Sorted(slices.Values(ranked[:min(size, len(ranked))])); !slices.Equal(got, want) {
			t.Errorf("a sample of %d is %v, want %v", size, got, want)
		}
	}
}

func TestAnExportMustOutlastThePeriod(t *testing.T) {
	lag := api.Time(api.MaxClockLag.Milliseconds())
	for until, want := range map[api.Time]bool{0: true, minute(0) - lag: true, minute(0) - lag + 1: false, minute(1): false} {
		s := newStory(t, Options{Until: until})
		if s.tell(api.Entry{}); s.end().Complete != want {
			t.Errorf("until %s, complete is %t", until, !want)
		}
	}
}

func TestAPeriodMayReachIntoOtherLogs(t *testing.T) {
	for o, want := range map[[2]api.Time][2]bool{
		{}: {true, false}, {minute(0) - 1, minute(1)}: {true, false}, {minute(0), 0}: {}, {minute(0), minute(1)}: {},
		{minute(0), minute(1) + 1}: {false, true}, {minute(1) + 1, 0}: {false, true},
	} {
		s := newStory(t, Options{Since: o[0], Until: o[1]})
		s.Verification.Previous, s.Verification.Closed = &api.Predecessor{Number: 1}, true
		s.tell(api.Entry{})
		s.tell(api.Entry{})
		if r := s.end(); [2]bool{r.LacksStart, r.LacksEnd} != want || r.Complete != (want == [2]bool{}) {
			t.Errorf("the period %v lacks its start: %t, and its end: %t; complete: %t", o, r.LacksStart, r.LacksEnd, r.Complete)
		}
	}
}
