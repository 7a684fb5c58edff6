package replay

import (
	"bytes"
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/seal"
	"github.com/fabric-intelligence/fabric/engine"
)

var noteA = api.Key{Kind: "note", ID: "a"}

func allow(e *api.Entry) { e.Verdict, e.Unmet, e.Writes, e.Proposed = api.Allow, nil, e.Proposed, nil }

func edited(text string, edit func(*api.Entry)) func(*testLog) {
	return func(l *testLog) { l.commit(l.note("a", text), edit) }
}

func failed(edit func(*api.Entry)) func(*testLog) {
	return func(l *testLog) { l.append(l.bundle.Fail(&l.note("a", "hi").Question, api.FailRego, ""), edit) }
}

func asked(edit func(*api.Request)) func(*testLog) {
	return func(l *testLog) { l.commit(l.note("a", "hi", edit)) }
}

func hiding(as, kind, id string) func(*api.Entry) {
	return func(e *api.Entry) {
		e.Writes = append(e.Writes, api.Write{As: as, Key: api.Key{Kind: kind, ID: id}, Value: api.JSON("{}")})
	}
}

func respelt(old, with string) func(*testLog) {
	return func(l *testLog) {
		l.commit(l.note("c", "hi"))
		l.lines[8] = bytes.Replace(l.lines[8], []byte(old), []byte(with), 1)
	}
}

// Each forgery adds to the story, and is signed with the real log key. Its last entry is the false one.
var forgeries = []struct {
	name  string
	forge func(*testLog)
	cause string
}{
	{"a denial allowed", edited("rude", allow), "the log says allow to note.put by ann, but the policy says deny; unmet: the note is polite (it is not)"},
	{"a hold allowed", edited("bold", allow), "the policy says hold; unmet: an admin approves a bold note"},
	{"a refusal by Cedar allowed", func(l *testLog) { l.commit(l.ask("guest", "note.put", nil), allow) }, "unmet: a Cedar policy permits"},
	{"an unknown action allowed", func(l *testLog) { l.commit(l.ask("ann", "note.burn", nil), allow) }, "knows this action"},
	{"an allow denied", edited("hi", func(e *api.Entry) { e.Verdict, e.Proposed, e.Writes = api.Deny, e.Writes, nil }), "says allow; unmet: nothing"},
	{"another reason", edited("rude", func(e *api.Entry) { e.Unmet = []api.Unmet{{ID: "approval"}} }), "the log gives as unmet: an admin approves"},
	{"another output", edited("hi", func(e *api.Entry) { e.Output = api.JSON("1") }), `output is "1"`},
	{"another resource", edited("hi", func(e *api.Entry) { e.Resource = "note/z" }), "says that it is about note/z"},
	{"another principal", edited("hi", func(e *api.Entry) { e.Principal = "bob\x1b" }), `says that bob\x1b asked`},
	{"another action", edited("hi", func(e *api.Entry) { e.Action = "admin.set" }), "ann asks for note.put"},
	{"another engine", edited("rude", func(e *api.Entry) { allow(e); e.Engine = "0" }), `names the engine "0", and does not replay`},
	{"another format", respelt(`"format":1`, `"format":2,"new":1`), "is in format 2"},
	{"an unknown field", respelt(`"format":1`, `"format":1,"new":1`), `unknown field "new"`},
	{"another spelling", respelt(`"format":1`, `"format": 1`), "not spelt as the engine spells it"},
	{"a repeated index", respelt(`"index":8`, `"index":7`), "where entry 8 belongs, holds entry 7"},
	{"an index left out", respelt(`"index":8`, `"index":9`), "entry 8 is missing"},
	{"a time gone back", edited("hi", func(e *api.Entry) { e.Time -= 1011 }), "behind that of entry 7"},

	{"a denial that writes", edited("rude", hiding("note", "note", "a")), "writes note/a, which the decision does not"},
	{"a blind write", edited("hi", hiding("keys", "key", "k")), "key/k is written without being read"},
	{"a write hidden in the hold", edited("hi", hiding("hold", "request", "r8")), "writes request/r8, which the decision does not"},
	{"a write hidden in the evidence", edited("hi", hiding("evidence", "principal", "ann")), "writes principal/ann, which"},
	{"a write in an undeclared slot", func(l *testLog) {
		l.commit(l.note("a", "hi").read("extra", "key", "k"), hiding("extra", "key", "k"))
	}, "does not let this action write extra"},
	{"a hold that writes itself approved", edited("bold", func(e *api.Entry) {
		e.Writes[0].Value = bytes.Replace(e.Writes[0].Value, []byte("held"), []byte("approved"), 1)
	}), "writes request/r8 otherwise"},
	{"a hold that leaves no record", edited("bold", func(e *api.Entry) { e.Writes = nil }), "leaves out the decision's write of request/r8"},
	{"an allow that proposes more", edited("hi", func(e *api.Entry) { e.Proposed = e.Writes }), "lists proposed writes"},
	{"a value respelt", edited("hi", func(e *api.Entry) { e.Writes[0].Value = api.JSON(`{"text":"hi","a":1}`) }), "RFC 8785"},
	{"an observation respelt", edited("hi", func(e *api.Entry) { e.Observed = api.JSON(`{"a":1.0}`) }), "observed is not"},

	{"a stale read", func(l *testLog) {
		l.commit(l.note("a", "hi").seeing("note", engine.NewRecord(noteA, 2, l.entry(1).Writes[0].Value)))
	}, "reads note/a as entry 1 left it, but entry 7 wrote it last"},
	{"a record hidden", func(l *testLog) { l.commit(l.note("a", "hi").seeing("note", engine.NewRecord(noteA, 0, nil))) }, "as absent"},
	{"a record altered", func(l *testLog) {
		l.commit(l.note("a", "hi").seeing("note", engine.NewRecord(noteA, 8, api.JSON("{}"))))
	}, "another value than entry 7 wrote"},
	{"a record made up", func(l *testLog) {
		l.commit(l.note("c", "hi").seeing("note", engine.NewRecord(api.Key{Kind: "note", ID: "c"}, 9, must(api.Canonical(noteValue{"hi"})))))
	}, "no earlier entry wrote"},
	{"the caller not read", edited("hi", func(e *api.Entry) { e.Reads = slices.Delete(e.Reads, 2, 3) }), "was not read"},

	{"an allowed request repeated", func(l *testLog) {
		l.commit(l.note("a", "hello", func(r *api.Request) { r.ID = "r1" }))
	}, "r1 was decided before"},
	{"a granted request repeated", func(l *testLog) {
		granted := l.entry(5)
		for i, read := range granted.Reads {
			if r := l.records[read.Key]; r != nil {
				granted.Reads[i].Version, granted.Reads[i].Digest = r.Version, r.Digest
			}
		}
		l.append(&granted)
	}, "has no new approval"},
	{"a request of another log", func(l *testLog) {
		l.commit(l.note("a", "hi"), func(e *api.Entry) { e.Request = l.store([]byte(`{"origin":"other"}`)) })
	}, `belongs to the log "other"`},
	{"a request with more in it", func(l *testLog) {
		l.commit(l.note("a", "hi"), func(e *api.Entry) { e.Request = l.store([]byte(`{"more":1}`)) })
	}, "it is not a request"},
	{"no credential", asked(func(r *api.Request) { r.Credential = api.Key{} }), "names no key or token of ann"},
	{"another's credential", func(l *testLog) { l.commit(l.ask("bob", "admin.set", nil)) }, "not an active key of bob"},
	{"a revoked credential", func(l *testLog) {
		l.commit(l.ask("ann", "admin.set", nil).put("keys", "key", l.key.Public().ID(), l.keyRecord(record.Revoked)))
		l.commit(l.note("a", "hi"))
	}, "not an active key of ann"},

	{"evidence by a stranger", func(l *testLog) {
		l.commit(l.note("a", "bold").cite(l.approval(must(seal.GenerateKey(seal.P256)))).read("evidence", "principal", ""))
	}, "does not verify: the entry read no record of its key"},
	{"evidence altered", func(l *testLog) {
		approval := l.approval(l.key)
		altered := l.store(bytes.Replace(l.blobs[approval.Digest()], []byte(`"payload":"e`), []byte(`"payload":"f`), 1))
		l.commit(l.note("a", "bold").cite(approval), func(e *api.Entry) { e.Evidence[0] = altered })
	}, "the signature does not match the key"},
	{"evidence counted twice", func(l *testLog) { l.commit(l.note("a", "bold").cite(l.approval(l.key)).cite(l.approval(l.key))) }, "twice"},

	{"a second founding", func(l *testLog) {
		l.commit(l.ask(api.Plane, "workspace.init", nil).put("workspace", "workspace", "default", l.workspace()))
	}, "founds the workspace again"},
	{"another workspace's record", func(l *testLog) {
		l.commit(l.ask("ann", "admin.set", nil).put("other", "workspace", "twin", l.workspace()))
		twin := l.note("a", "hi").seeing("workspace", l.records[api.Key{Kind: "workspace", ID: "twin"}])
		l.commit(twin.seeing("roster", engine.NewRecord(api.Key{Kind: "roster", ID: "twin"}, 0, nil)))
	}, "takes workspace/twin for its workspace"},
	{"a bundle that was replaced", func(l *testLog) {
		l.activate(policy(engine.Files{"more.json": "{}"}))
		l.commit(l.note("a", "hi"))
		l.bundle = tiny()
		l.append(l.bundle.Fail(&l.note("a", "hi").Question, api.FailRego, ""))
	}, "was in force"},

	{"a failure allowed", failed(func(e *api.Entry) { e.Verdict = api.Allow }), "a deny that writes nothing"},
	{"a failure that writes", failed(hiding("note", "note", "a")), "a deny that writes nothing"},
	{"a failure with an output", failed(func(e *api.Entry) { e.Output = api.JSON("1") }), "cite no facts"},
}

func (l *testLog) activate(bundle *engine.Bundle) {
	workspace := l.workspace()
	workspace.Bundle = bundle.Blob.Digest
	l.commit(l.ask("ann", "admin.set", nil).put("workspace", "workspace", "default", workspace))
	l.bundle = bundle
}

func TestForgeriesUnderTheRealKey(t *testing.T) {
	for _, c := range forgeries {
		t.Run(c.name, func(t *testing.T) {
			l := story()
			c.forge(l)
			expect(t, l.verify(t, l.export()), Problem{int64(len(l.lines) - 1), c.cause})
		})
	}
}

func TestFalseBeginnings(t *testing.T) {
	pinning := func(edit func(*record.Workspace)) func(*testLog) {
		return func(l *testLog) {
			workspace := l.workspace()
			edit(&workspace)
			l.commit(l.founding(workspace))
		}
	}
	for _, c := range []struct {
		name  string
		begin func(*testLog)
		want  Problem
	}{
		{"no entry", func(l *testLog) { l.files[api.ExportBlobs] = &fstest.MapFile{Mode: fs.ModeDir} }, Problem{-1, "it is empty"}},
		{"another origin", pinning(func(w *record.Workspace) { w.Origin = "other" }), Problem{0, `belongs to the log "other"`}},
		{"another key", pinning(func(w *record.Workspace) { w.LogKey = emptyLog().signer.Trust().LogKey }), Problem{0, "another log key"}},
		{"another bundle", pinning(func(w *record.Workspace) { w.Bundle = api.DigestOf(nil) }), Problem{0, "another bundle"}},
		{"no workspace", func(l *testLog) { l.commit(l.ask(api.Plane, "workspace.init", nil)) }, Problem{0, "writes the workspace"}},
		{"not the plane", func(l *testLog) {
			l.commit(l.ask("ann", "workspace.init", nil).put("workspace", "workspace", "default", l.workspace()))
		}, Problem{0, "by plane"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			l := emptyLog()
			c.begin(l)
			expect(t, l.verify(t, l.export()), c.want)
		})
	}
}
