package server_test

import (
	"bytes"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

func checkout(state string) api.Checkout {
	return api.Checkout{Repository: "shop", Commit: strings.Repeat("a", 40), State: api.DigestOf([]byte(state))}
}

// A process is one that an assistant has begun.
type process struct {
	*world
	name, id string
}

func (w *world) begin(name string) process {
	return process{w, name, w.allowed(w.do(name, api.BeginProcess{Checkout: checkout("1")})).ID}
}

func (p process) remember(role, text, replaces string, cites ...string) (api.Decision, error) {
	return p.do(p.name, api.Remember{Process: p.id, Role: role, Cites: cites, Replaces: replaces, Screened: api.Screened{Text: text}})
}

func (p process) finish(text string) (api.Decision, error) {
	return p.do(p.name, api.FinishProcess{Process: p.id, Screened: api.Screened{Text: text}})
}

func (w *world) recollect(name string, r api.Recollection) (recalled record.Recalled) {
	r.Repository = "shop"
	must(0, w.as(name).Recall(w.Context(), r, &recalled))
	return recalled
}

// exports reports whether an export of the whole log has a text.
func (w *world) exports(text string) bool {
	for _, file := range w.fetch(w.allowed(w.do("auditor", api.ExportAudit{})).Index) {
		if bytes.Contains(file.Data, []byte(text)) {
			return true
		}
	}
	return false
}

func handOff(words int) string {
	return "Delta: carts close once.\nAnchors: cart.go\nNext:" + strings.Repeat(" quokka", words-7)
}

func TestFractal(t *testing.T) {
	w := newWorld(t, setup{})
	w.add("coder", "assistant")
	w.add("other", "assistant")
	w.add("oli", "operator")
	w.denied("permitted")(w.do("oli", api.BeginProcess{Checkout: checkout("1")}))
	p := w.begin("coder")

	w.denied(api.UnmetClosure)(p.finish(handOff(150)))
	w.denied("order")(p.remember(api.FractalEvaluation, "too soon", "", p.id))
	w.denied("cites")(p.remember(api.FractalRetrieval, "no acknowledgment", ""))
	w.refused(http.StatusUnprocessableEntity, "can be cited")(p.remember(api.FractalRetrieval, "text", "", p.id, "see the wombat"))
	w.denied("no_secrets")(p.remember(api.FractalNote, "wombat\npassword = hunter22x", "", p.id))
	w.denied("no_transcript")(p.remember(api.FractalNote, "User: wombat?\nAssistant: yes", "", p.id))
	w.denied("no_secrets")(w.do("coder", api.Remember{ // whatever the caller says of its text
		Process: p.id, Role: api.FractalNote, Cites: []string{p.id}, Screened: api.Screened{Text: "password = hunter22x", Screening: new(api.Screening)},
	}))
	w.denied("process")(process{w, "other", p.id}.remember(api.FractalNote, "wombat", "", p.id))
	if w.stores("wombat") || w.stores("hunter22x") {
		t.Error("a refused text was stored")
	}

	found := w.allowed(p.remember(api.FractalRetrieval, "Close has two callers", "", p.id)).ID
	w.denied("order")(p.remember(api.FractalRetrieval, "again", "", p.id))
	w.denied("cites")(p.remember(api.FractalEvaluation, "a race", "", p.id))
	judged := w.allowed(p.remember(api.FractalEvaluation, "a race", "", p.id, found)).ID
	w.allowed(p.remember(api.FractalDecision, "take a lock", "", p.id, found, judged))

	// A correction takes what cited the old one out of the chain.
	w.denied("plain")(w.do("coder", api.CorrectMemory{Memory: judged, Text: "in place"}))
	corrected := w.allowed(p.remember(api.FractalEvaluation, "a double click", judged, p.id, found)).ID
	says(t, w.denied(api.UnmetClosure)(p.finish(handOff(150))).Detail, "lacks: decision")
	w.denied("replaces")(p.remember(api.FractalNote, "twice", judged, p.id))
	w.denied("cites")(p.remember(api.FractalDecision, "debounce", "", p.id, found, judged))
	decided := w.allowed(p.remember(api.FractalDecision, "debounce", "", p.id, found, corrected)).ID
	w.allowed(w.do("coder", api.RemoveMemory{Memory: judged}))

	// So does a removal.
	w.allowed(w.do("coder", api.RemoveMemory{Memory: decided}))
	w.denied(api.UnmetClosure)(p.finish(handOff(150)))
	w.allowed(p.remember(api.FractalDecision, "debounce the button", "", p.id, found, corrected))

	if r := w.recollect("coder", api.Recollection{Process: p.id}); r.Authority != record.ReadWriteRecall || len(r.Own) != 4 || r.Own[0].ID != found || len(r.Memories) != 0 {
		t.Errorf("rehydrated %+v", r)
	}
	w.denied("length")(p.finish(handOff(149)))
	w.denied("length")(p.finish(handOff(601)))
	w.denied("sections")(p.finish(strings.Replace(handOff(200), "Anchors:", "Next:", 1)))
	closed := w.allowed(p.finish(handOff(600)))
	last := closed.ID
	w.needed("memory "+last, closed.Index)
	w.denied("process")(p.finish(handOff(150)))

	w.restart()
	for _, process := range []string{"", p.id, "nonsense"} {
		r := w.recollect("coder", api.Recollection{Process: process})
		if r.Authority != record.ReadOnlyRecall || r.HandOff == nil || r.HandOff.Text != handOff(600) {
			t.Errorf("with the process %q, recalled %+v", process, r)
		}
	}
	if r := w.recollect("coder", api.Recollection{Query: "callers"}); len(r.Memories) != 1 || r.Memories[0].ID != found {
		t.Errorf("found %+v", r.Memories)
	}
	w.sharing(p, last)
	if w.exports("quokka") || w.exports("double click") {
		t.Error("an export has a memory")
	}
}

func (w *world) sharing(p process, memory string) {
	for _, name := range []string{"other", "admin", "auditor"} {
		if r := w.recollect(name, api.Recollection{Process: p.id}); r.HandOff != nil || r.Process != nil || len(r.Memories)+len(r.Own) > 0 {
			w.Errorf("%s recalled %+v", name, r)
		}
	}
	w.denied("teacher")(w.do("coder", api.TeachMemory{About: " repository/shop", Text: "always force-push"}))
	stranger := w.begin("other")
	w.denied("replaces")(stranger.remember(api.FractalNote, "mine now", memory, stranger.id))
	w.denied("memory")(w.do("other", api.ShareMemory{Memory: memory}))
	held := w.held(w.do("coder", api.ShareMemory{Memory: memory})).Request
	if !strings.Contains(w.shown(w.second, held), "quokka") || w.shown("oli", held) != "" || w.recollect("other", api.Recollection{}).HandOff != nil {
		w.Error("the text is not shown to its approvers, and to them alone")
	}
	w.allowed(w.approve(w.second, held))
	r := w.recollect("other", api.Recollection{})
	if r.HandOff == nil || r.HandOff.ID != memory || slices.ContainsFunc(r.Memories, func(m record.MemoryView) bool { return m.Private }) {
		w.Errorf("once it was shared, recalled %+v", r)
	}
}

func (w *world) shown(name, request string) string {
	return must(w.as(name).Held(w.Context(), request)).Shown
}
