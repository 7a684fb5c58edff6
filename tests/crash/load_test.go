package crash

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

// A hearing collects decisions by ticket. Each ticket is also its request's idempotency key.
type hearing struct {
	w     *world
	mu    sync.Mutex
	heard map[string]api.Decision
}

func (w *world) hearing() *hearing { return &hearing{w: w, heard: map[string]api.Decision{}} }

// submit returns how many tickets have been decided so far.
func (h *hearing) submit(c *api.Client, ticket string) (int, error) {
	d, err := c.DoOnce(h.w.ctx, ticket, rehearsal("a.png", ticket))
	switch {
	case err != nil:
		return 0, err
	case d.Failure == api.FailTimeout: // the machine is starved, and the key is still unused
		return h.submit(c, ticket)
	case d.Verdict != api.Allow:
		return 0, fmt.Errorf("%s: %+v", ticket, d)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if earlier, ok := h.heard[ticket]; ok && earlier.Index != d.Index {
		return 0, fmt.Errorf("%s was decided as %d and as %d", ticket, earlier.Index, d.Index)
	}
	h.heard[ticket] = d
	return len(h.heard), nil
}

// Each kill comes the moment that some writer has heard a decision, with the others'
// requests at every stage of a commit. They send those again, to the next plane.
func TestKillingThePlaneUnderLoad(t *testing.T) {
	const writers, kills = 32, 8
	eachStore(t, func(w *world) {
		h, random := w.hearing(), rand.New(rand.NewPCG(1, 2))
		var answered [writers]int
		ticket := func(writer int) string { return fmt.Sprint(writer, "-", answered[writer]) }
		for range kills {
			c, fatal := w.client("operator"), len(h.heard)+writers+random.IntN(200)
			var group sync.WaitGroup
			for i := range writers {
				group.Go(func() {
					for ; ; answered[i]++ {
						n, err := h.submit(c, ticket(i))
						if err != nil {
							if !errors.Is(err, api.ErrUnreachable) {
								w.Error(err)
							}
							return
						}
						if n >= fatal {
							w.kill()
						}
					}
				})
			}
			if group.Wait(); len(h.heard) < fatal {
				w.Fatalf("the plane stopped answering before it was killed, after %d decisions", len(h.heard))
			}
			w.serve()
		}
		for i := range writers {
			_, err := h.submit(w.client("operator"), ticket(i))
			w.must(err)
		}
		w.verify().submitted(h.heard)
	})
}

// twoPlanes returns a world on PostgreSQL, and the address of a second plane on its
// database. The home's commands go to the world's own.
func twoPlanes(t *testing.T) (w *world, other string) {
	t.Parallel()
	w = newWorld(t, rig.Database(t))
	other = w.plane.URL
	w.serve()
	return w, other
}

// Writers come in pairs, one on each plane. A pair races to send its first request under one key.
func TestTwoPlanesKeepOneLog(t *testing.T) {
	const writers, each = 64, 10
	w, other := twoPlanes(t)
	h, planes := w.hearing(), [...]*api.Client{w.client("operator"), w.clientAt(other, "operator")}
	var group sync.WaitGroup
	for i := range writers {
		group.Go(func() {
			for n := range each {
				ticket := fmt.Sprint(i, "-", n)
				if n == 0 {
					ticket = fmt.Sprint("pair-", i/2)
				}
				if _, err := h.submit(planes[i%2], ticket); err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	group.Wait()

	var heads [len(planes)]api.Status
	for i, c := range planes {
		var err error
		heads[i], err = c.Status(w.ctx)
		w.must(err)
	}
	if heads[0].Checkpoint != heads[1].Checkpoint {
		t.Errorf("the planes are at different checkpoints:\n%s\n%s", heads[0].Checkpoint, heads[1].Checkpoint)
	}
	w.verify().submitted(h.heard)
}

func TestAnAgentRunsWhatAnotherPlaneAllowed(t *testing.T) {
	w, other := twoPlanes(t)
	s := w.workstation(other)
	id := w.hold(resize("a.png"))
	w.approve(id)
	w.wrote(id, "a.png")
	s.performed("a.png", 1)
	w.verify().went(id, straight)
}

// Any request has the other plane catch up, so a read and a write each get a principal of
// their own, whose retirement that plane has had no time to hear of.
func TestRetirementHoldsOnEveryPlaneAtOnce(t *testing.T) {
	w, other := twoPlanes(t)
	admin, reader, writer := w.client("admin"), w.clientAt(other, "reviewer"), w.clientAt(other, "operator")

	_, err := reader.Status(w.ctx)
	w.must(err)
	w.decide(admin, api.RetirePrincipal{Name: "reviewer"}, api.Allow)
	if _, err := reader.Status(w.ctx); api.StatusOf(err) != http.StatusUnauthorized {
		t.Errorf("a retired principal's read was answered with %v", err)
	}

	// A plane that has heard turns the caller away. One that finds out in the commit logs a denial.
	w.decide(writer, rehearsal("a.png", ""), api.Allow)
	w.decide(admin, api.RetirePrincipal{Name: "operator"}, api.Allow)
	if d, err := writer.Do(w.ctx, rehearsal("a.png", "")); d.Verdict != api.Deny && api.StatusOf(err) != http.StatusUnauthorized {
		t.Errorf("a retired principal's write was answered with %+v, %v", d, err)
	}
	if n := w.verify().count(api.Submit{}, api.Allow); n != 1 {
		t.Errorf("%d submissions were allowed, want only the one before the retirement", n)
	}
}
