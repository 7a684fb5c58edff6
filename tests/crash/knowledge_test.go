package crash

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"golang.org/x/sync/errgroup"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/tests/standin"
)

const (
	// Every passage has the word marker, which the plane's canary and the query lack. Every passage matches the query.
	marker, query = "heraldry", "shields"
	passages      = 300
)

// The plane is killed half way through, while the model has a call. That call's passages are all that it may embed twice.
// On PostgreSQL the next plane first waits ten seconds, for the dead one's lease to lapse.
func TestKillingThePlaneWhileItEmbeds(t *testing.T) {
	eachStore(t, func(w *world) {
		e := w.library()
		e.holdHalfWay()
		w.decide(w.client("admin"), api.AddModel{Card: e.card}, api.Allow)
		e.awaitHeld()
		w.searchesWhole(record.Lexical)
		if x := w.knowledge().Index; x.Ready || x.Embedded < passages/3 || x.Embedded >= passages/2 {
			w.Fatalf("half way, the index is %+v", x)
		}
		e.killAndServe()

		w.Fabric("knowledge", "status", "--wait").Exits(0)
		w.searchesWhole(record.Fused)
		e.embeddedEachOnce()
		w.verify()
	})
}

func TestKillingThePlaneDuringARebuild(t *testing.T) {
	eachStore(t, func(w *world) {
		e := w.library()
		w.decide(w.client("admin"), api.AddModel{Card: e.card}, api.Allow)
		w.Fabric("knowledge", "status", "--wait").Exits(0)
		e.embeddedEachOnce()
		old, built := w.searchesWhole(record.Fused), w.knowledge().Index.Built

		e.holdHalfWay()
		stop := w.keepSearching(old)
		w.Fabric("knowledge", "rebuild", "--detach").Exits(0)
		e.awaitHeld()
		w.searchesWhole(record.Fused)
		if view := w.knowledge(); !view.Jobs[api.JobRebuild].Waiting || view.Index.Building == nil || view.Index.Built != built {
			w.Fatalf("half way, the knowledge base is %+v", view)
		}
		stop()
		e.killAndServe()

		stop = w.keepSearching(old)
		view := w.knowledge()
		for ; view.Jobs[api.JobRebuild].Waiting; view = w.knowledge() {
			time.Sleep(50 * time.Millisecond)
		}
		stop()
		if x := view.Index; view.Jobs[api.JobRebuild].Failed || !x.Ready || x.Building != nil || x.Built <= built || x.Embedded != passages {
			w.Fatalf("afterwards, the knowledge base is %+v", view)
		}
		w.searchesWhole(record.Fused)
		e.embeddedEachOnce()
		w.verify()
	})
}

// A standInEmbedder counts how often it is given each passage.
type standInEmbedder struct {
	w    *world
	card api.ModelCard
	// held is closed once a call is kept waiting, and release lets that go.
	held    chan struct{}
	release func()

	mu       sync.Mutex
	counts   map[string]int
	gate     chan struct{}
	inFlight []string
}

// library adds some files with no model, and returns one whose card is yet to be added.
func (w *world) library() *standInEmbedder {
	dir := w.TempDir()
	for file := range passages / 10 {
		var text []byte
		for section := range 10 {
			text = fmt.Appendf(text, "# Pattern %d\n\nThe %s of these %s is%s bold.\n\n", file*10+section, marker, query, strings.Repeat(" very", section))
		}
		w.must(os.WriteFile(filepath.Join(dir, fmt.Sprint(file, ".md")), text, 0o600))
	}
	w.Fabric("knowledge", "add", dir, "--wait").Exits(0)

	server := standin.NewModels(w, api.Ollama, "stand-in")
	e := &standInEmbedder{w: w, card: server.Card("stand-in", api.Local, 0.9, api.LaneEmbed), counts: map[string]int{}}
	server.AnswerWith(func(r standin.Request) standin.Reply {
		if gate := e.count(r); gate != nil {
			close(e.held)
			<-gate
		}
		return standin.Reply{}
	})
	return e
}

// count returns what the call must wait for, if anything.
func (e *standInEmbedder) count(r standin.Request) (gate chan struct{}) {
	var asked struct {
		Input []string `json:"input"`
	}
	if err := json.Unmarshal(r.Body, &asked); err != nil {
		e.w.Error(err)
	}
	texts := slices.DeleteFunc(asked.Input, func(text string) bool { return !strings.Contains(text, marker) })
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, text := range texts {
		e.counts[text]++
	}
	if e.gate != nil && len(e.counts) >= passages/2 {
		gate, e.gate, e.inFlight = e.gate, nil, texts
	}
	return gate
}

// holdHalfWay counts afresh, and keeps the call waiting that would bring the count to half.
func (e *standInEmbedder) holdHalfWay() {
	e.mu.Lock()
	defer e.mu.Unlock()
	gate := make(chan struct{})
	e.counts, e.gate, e.held, e.release = map[string]int{}, gate, make(chan struct{}), sync.OnceFunc(func() { close(gate) })
	e.w.Cleanup(e.release)
}

func (e *standInEmbedder) awaitHeld() {
	select {
	case <-e.held:
	case <-e.w.ctx.Done():
		e.w.Fatal("the plane never embedded half of the passages")
	}
}

func (e *standInEmbedder) killAndServe() {
	e.w.kill()
	e.release()
	e.w.serve()
}

// embeddedEachOnce allows for the call that was held.
func (e *standInEmbedder) embeddedEachOnce() {
	e.w.Helper()
	e.mu.Lock()
	defer e.mu.Unlock()
	if len(e.counts) != passages || len(e.inFlight) > passages/10 {
		e.w.Errorf("%d passages were embedded, and %d were in the call that was lost", len(e.counts), len(e.inFlight))
	}
	for text, n := range e.counts {
		if lost := slices.Contains(e.inFlight, text); n != 1 && !lost || n != 2 && lost {
			e.w.Fatalf("%q was embedded %d times, and the call that was lost had %q", text, n, e.inFlight)
		}
	}
}

func (w *world) knowledge() (view record.KnowledgeView) {
	w.Helper()
	w.must(w.client("admin").Knowledge(w.ctx, &view))
	return view
}

// ranking returns every passage with its score, which would differ if any of the index's segments or vectors were missing.
func (w *world) ranking(c *api.Client, mode string) (ranked []string, err error) {
	var found record.Found
	if err := c.SearchKnowledge(w.ctx, api.Search{Query: query, K: 2 * passages}, &found); err != nil {
		return nil, err
	}
	if found.Mode != mode || len(found.Hits) != passages {
		return nil, fmt.Errorf("a search was %s (%s) with %d hits, want %s with %d", found.Mode, found.Why, len(found.Hits), mode, passages)
	}
	for _, hit := range found.Hits {
		ranked = append(ranked, fmt.Sprint(hit.Heading, " ", hit.Score))
	}
	return ranked, nil
}

func (w *world) searchesWhole(mode string) []string {
	w.Helper()
	ranked, err := w.ranking(w.client("admin"), mode)
	w.must(err)
	return ranked
}

// keepSearching insists on one ranking until it is stopped, and once more after that.
func (w *world) keepSearching(want []string) (stop func()) {
	var group errgroup.Group
	c, stopped := w.client("admin"), make(chan struct{})
	group.Go(func() error {
		for last := false; ; {
			if got, err := w.ranking(c, record.Fused); err != nil {
				return err
			} else if !slices.Equal(got, want) {
				return fmt.Errorf("a search ranked %q, want %q", got, want)
			} else if last {
				return nil
			}
			select {
			case <-stopped:
				last = true
			case <-time.After(20 * time.Millisecond):
			}
		}
	})
	return func() {
		w.Helper()
		close(stopped)
		w.must(group.Wait())
	}
}
