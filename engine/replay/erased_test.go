package replay

import (
	"maps"
	"strings"
	"sync"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
)

// erasing is the tests' bundle, in which notes are erasable and a gate erases whatever it is asked to.
var erasing = sync.OnceValue(func() *engine.Bundle {
	files := tiny().Files
	return policy(engine.Files{
		"actions.yaml": strings.Replace(files["actions.yaml"], "  note.put:\n",
			"  content.erase:\n    resource: workspace\n    erases: true\n  note.put:\n    erasable: true\n", 1),
		engine.SchemaFile("content.erase"): files["schema.json"],
		"erase.rego": `package fabric.content.erase
			requires["asked"] := {"says": "it is not refused"}
			met contains "asked" if input.request.refused == false
			erases := object.filter(input.request, {"blobs", "covers"})`,
	})
})

type erasure struct {
	Blobs   []api.Digest `json:"blobs"`
	Covers  []api.Cover  `json:"covers"`
	Refused bool         `json:"refused"`
}

// erasure returns an honest one of some entries' requests.
func (l *testLog) erasure(indexes ...int) (x erasure) {
	for _, index := range indexes {
		e := l.entry(index)
		x.Blobs = append(x.Blobs, e.Request)
		x.Covers = append(x.Covers, api.Cover{Action: e.Action, Verdict: e.Verdict, Count: 1, First: e.Index, Last: e.Index, Latest: e.Time})
	}
	return x
}

func (l *testLog) erase(x erasure, edits ...func(*api.Entry)) {
	l.commit(l.ask("ann", "content.erase", x), edits...)
	for _, digest := range x.Blobs {
		delete(l.files, api.ExportBlob(digest))
	}
}

// erasable returns a log whose entry 1 is an allowed note.
func erasable() *testLog {
	l := emptyLog()
	l.bundle = erasing()
	l.commit(l.founding(l.workspace()))
	l.commit(l.note("a", "hello"))
	return l
}

func TestErasedEntriesAreCountedApart(t *testing.T) {
	t.Parallel()
	l := erasable()
	l.commit(l.note("a", "rude"))
	bold, approval := l.note("b", "bold"), l.approval(l.key)
	l.commit(bold)
	l.erase(l.erasure(1, 2, 3))
	l.commit(l.note("c", "bold").cite(approval))
	l.append(l.bundle.Fail(&l.note("a", "slow").Question, api.FailTimeout, "it ran out of time"))
	x := l.erasure(5, 6)
	x.Blobs[0] = approval.Digest() // that entry keeps its request, and loses the evidence that it admitted
	l.erase(x)

	report := l.verify(t, l.export())
	expect(t, report)
	if report.Erased != 5 || report.Replayed != 3 || report.Undecided != 0 || !maps.Equal(report.ErasedByAction, map[string]int64{"note.put": 5}) {
		t.Errorf("got %+v, want 5 notes erased and 3 entries replayed", report)
	}

	// An export that still has an erased blob replays it.
	l.files[api.ExportBlob(bold.Digest)] = joined()
	l.files[api.ExportBlob(bold.Digest)].Data = l.blobs[bold.Digest]
	if report = l.verify(t, l.export()); !report.OK || report.Erased != 4 {
		t.Errorf("got %+v, want 4 erased", report)
	}
}

// Each plane here holds the real log key, and would have an erasure hide something.
func TestErasureHidesNoForgery(t *testing.T) {
	t.Parallel()
	const undeclared = "is not among the decisions that that erasure was allowed for"
	// hidden logs a note as entry 2, and erases it.
	hidden := func(text string, edit func(*api.Entry)) func(*testLog) {
		return func(l *testLog) {
			l.commit(l.note("a", text), edit)
			l.erase(l.erasure(2))
		}
	}
	declared := func(edit func(*api.Cover)) func(*testLog) {
		return func(l *testLog) {
			x := l.erasure(1)
			edit(&x.Covers[0])
			l.erase(x)
		}
	}
	for name, c := range map[string]struct {
		forge func(*testLog)
		want  []Problem
	}{
		"no erasure lists it": {func(l *testLog) {
			l.commit(l.note("a", "hi"))
			l.erase(l.erasure(1))
			delete(l.files, api.ExportBlob(l.entry(2).Request))
		}, []Problem{{2, "it is missing"}}},
		"only an earlier erasure lists it": {func(l *testLog) {
			later := l.note("c", "hi", func(r *api.Request) { r.ID = "later" })
			l.erase(erasure{Blobs: []api.Digest{later.Digest}, Covers: []api.Cover{{Action: "note.put", Verdict: api.Allow, Count: 9, Last: 9, Latest: l.now + 999}}})
			l.commit(l.again(later).put("note", "note", "c", noteValue{"hi"}))
			delete(l.files, api.ExportBlob(later.Digest))
		}, []Problem{{3, "it is missing"}}},
		"the erasure was refused": {func(l *testLog) {
			x := l.erasure(1)
			x.Refused = true
			l.erase(x, allow, func(e *api.Entry) { e.Erases, e.Covers = x.Blobs, x.Covers })
		}, []Problem{{2, "the policy says deny"}}},
		"another action erases": {func(l *testLog) {
			x := l.erasure(1)
			l.commit(l.note("a", "hi"), func(e *api.Entry) { e.Erases, e.Covers = x.Blobs, x.Covers })
			delete(l.files, api.ExportBlob(x.Blobs[0]))
		}, []Problem{{2, "erases otherwise"}}},
		"a failure erases": {func(l *testLog) {
			x := l.erasure(1)
			failed(func(e *api.Entry) { e.Erases, e.Covers = x.Blobs, x.Covers })(l)
			delete(l.files, api.ExportBlob(x.Blobs[0]))
		}, []Problem{{2, "must erase nothing"}}},
		"the catalogue keeps the action": {func(l *testLog) {
			l.commit(l.ask("ann", "admin.set", nil))
			x := l.erasure(2)
			l.erase(x, func(e *api.Entry) {
				*e = *l.bundle.Decide(t.Context(), &l.ask("ann", "content.erase", erasure{}).Question)
				e.Index, e.Request, e.Erases, e.Covers = 3, l.ask("ann", "content.erase", x).Digest, x.Blobs, x.Covers
			})
		}, []Problem{{3, "the catalogue keeps admin.set replayable"}}},
		"an erasure is erased": {func(l *testLog) {
			l.erase(l.erasure(1))
			x := l.erasure(2)
			x.Covers[0].Action = "note.put"
			l.erase(x)
		}, []Problem{{2, "an erasure must itself replay"}}},

		"declared as another action":  {declared(func(c *api.Cover) { c.Action, c.Verdict = "admin.set", api.Deny }), []Problem{{1, undeclared}}},
		"declared as a denial":        {declared(func(c *api.Cover) { c.Verdict = api.Deny }), []Problem{{1, undeclared}}},
		"declared older than it is":   {declared(func(c *api.Cover) { c.Latest-- }), []Problem{{1, undeclared}}},
		"declared at an index before": {declared(func(c *api.Cover) { c.First, c.Last = 0, 0 }), []Problem{{1, undeclared}}},
		"declared at an index after":  {declared(func(c *api.Cover) { c.First, c.Last = 2, 2 }), []Problem{{1, undeclared}}},
		"one more than was declared": {func(l *testLog) {
			l.commit(l.note("a", "rude"), allow, func(e *api.Entry) { e.Request = l.entry(1).Request })
			x := l.erasure(2)
			x.Covers[0].First = 1
			l.erase(x)
		}, []Problem{{2, undeclared}}},

		"a stale read":         {hidden("hi", func(e *api.Entry) { e.Reads[4].Version, e.Reads[4].Digest = 0, "" }), []Problem{{2, "as absent"}}},
		"a denial that writes": {hidden("rude", hiding("note", "note", "a")), []Problem{{2, "a denial that writes"}}},
		"another resource":     {hidden("hi", func(e *api.Entry) { e.Resource = "note/z" }), []Problem{{2, "another resource"}}},
		"a write hidden in the evidence": {
			hidden("hi", hiding("evidence", "principal", "bob")), []Problem{{2, "otherwise than the engine does"}},
		},
		"a hold that writes more": {hidden("bold", hiding("note", "note", "a")), []Problem{{2, "other than its own request as held"}}},
		"a hold that brings approvals": {hidden("bold", func(e *api.Entry) {
			e.Writes[0].Value = must(api.Canonical(record.Request{State: record.Held, Action: e.Action, Digest: e.Request, Approvals: []api.Digest{e.Bundle}}))
		}), []Problem{{2, "other than its own request as held"}}},
		"a write outside the catalogue": {func(l *testLog) {
			l.commit(l.note("a", "hi").read("keys", "key", "k"), hiding("keys", "key", "k"))
			l.erase(l.erasure(2))
		}, []Problem{{2, "does not let this action write keys"}}},
		"a refusal by Cedar allowed": {func(l *testLog) {
			l.commit(l.ask("guest", "note.put", nil).read("note", "note", "a"), allow)
			l.erase(l.erasure(2))
		}, []Problem{{2, "no Cedar policy permits it"}}},
		"another bundle": {hidden("hi", func(e *api.Entry) { e.Bundle = e.Request }), []Problem{{2, "was in force"}}},
	} {
		t.Run(name, func(t *testing.T) {
			l := erasable()
			c.forge(l)
			report := l.verify(t, l.export())

			expect(t, report, c.want...)
		})
	}
}

func TestBundleIsNeverExcused(t *testing.T) {
	t.Parallel()
	l := erasable()
	x := l.erasure(1)
	x.Blobs = append(x.Blobs, l.bundle.Blob.Digest)
	if e := l.bundle.Decide(t.Context(), &l.ask("ann", "content.erase", x).Question); e.Failure != api.FailCatalogue || e.Erases != nil {
		t.Errorf("got %+v, want a failure that erases nothing", e)
	}
}
