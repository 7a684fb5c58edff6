package search_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/search"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/tests/standin"
)

var errDown = errors.New("the server is down")

func TestOnlyWhatChangedIsEmbedded(t *testing.T) {
	each(t, func(r *rig) {
		r.put("guide", "first part", "second part")
		r.put("gone", "soon removed")
		if embedded := r.index(); len(embedded) != 3 {
			r.Errorf("embedded %q", embedded)
		}
		r.put("guide", "first part", "second part, edited")
		r.put("gone")
		r.restart()
		if embedded := r.index(); !slices.Equal(embedded, []string{"second part, edited"}) {
			r.Errorf("embedded %q", embedded)
		}
		if segments, vectors := r.stored(); segments != 1 || vectors != 2 {
			r.Errorf("%d segments and %d vectors are stored", segments, vectors)
		}
		r.put("guide")
		r.down = errDown // what is removed goes without the model
		must(r.Sync(r.Context()))
		if segments, vectors := r.stored(); segments+vectors != 0 {
			r.Errorf("%d segments and %d vectors are left", segments, vectors)
		}
	})
}

func TestEmbeddingResumes(t *testing.T) {
	each(t, func(r *rig) {
		for i := range 100 {
			r.put(fmt.Sprint(i), word(i))
		}
		must(r.Sync(r.Context()))
		r.before = func([]string) error {
			if len(r.embedded) >= 40 {
				return errDown
			}
			return nil
		}
		if err, view := r.Embed(r.Context(), embedder{r}), r.view(); !errors.Is(err, errDown) || !view.Stalled || view.Embedded != 48 || view.Building == nil {
			r.Errorf("%v, %+v", err, view)
		}
		r.before = nil
		r.finds(word(99), "99", "the server is down")
		r.restart()
		if embedded, view := r.index(), r.view(); len(embedded) != 52 || !view.Ready || view.Building != nil || view.Problem != "" {
			r.Errorf("%d were embedded; %+v", len(embedded), view)
		}
		r.finds(word(99), "99", "")
		r.down = errDown
		r.finds(word(99), "99", "the server is down")
	})
}

func TestOnePassageDoesNotStopTheRest(t *testing.T) {
	each(t, func(r *rig) {
		r.put("a", "fine", "poison pill", "also fine")
		r.before = func(texts []string) error {
			if slices.Contains(texts, "doc: poison pill") {
				return errors.New("NaN")
			}
			return nil
		}
		if embedded := slices.Compact(r.index()); len(embedded) != 2 || !r.view().Ready {
			r.Errorf("embedded %q; %+v", embedded, r.view())
		}
		r.finds("poison", "a", "")
		if err, view := r.Rebuild(r.Context(), embedder{r}, 1), r.view(); err != nil || view.Embedded != 2 || !strings.Contains(view.Problem, "fails on 1") {
			r.Errorf("%v, %+v", err, view)
		}

		// One that fails on all but the canary is down, and what it refused is tried again.
		r.put("b", "new")
		must(r.Sync(r.Context()))
		r.before = func(texts []string) error { return map[bool]error{true: errDown}[len(texts) > 0] }
		if err := r.Embed(r.Context(), embedder{r}); !errors.Is(err, errDown) {
			r.Errorf("got %v", err)
		}
		r.before = nil
		must(r.Audit(r.Context(), embedder{r}, 1))
		if embedded := r.index(); !slices.Equal(embedded, []string{"new", "poison pill"}) || r.view().Problem != "" {
			r.Errorf("embedded %q; %+v", embedded, r.view())
		}
	})
}

func TestALongPassageIsNotCut(t *testing.T) {
	each(t, func(r *rig) {
		r.before = func(texts []string) error {
			if slices.ContainsFunc(texts, func(text string) bool { return len(text) > 200 }) {
				return search.ErrTooLong
			}
			return nil
		}
		long := strings.Repeat("很长的文字", 60) + strings.Repeat(" filler", 60) + " the unicorn"
		r.put("long", long)
		r.put("short", "a short one")
		r.index()
		if all := strings.Join(r.embedded, ""); !strings.Contains(all, long) {
			r.Errorf("the model was given %q", r.embedded)
		}
		if _, err := r.Audit(r.Context(), embedder{r}, 8); err != nil {
			r.Errorf("it is cut otherwise when it is alone: %v", err)
		}
	})
}

func TestTheContract(t *testing.T) {
	shifted := func(text string) []float32 {
		return slices.Concat(standin.Words(text)[100:], standin.Words(text)[:100])
	}
	each(t, func(r *rig) {
		r.put("a", "sprites are wide", "icons are narrow")
		r.index()
		for _, c := range []struct {
			why    string
			change func()
		}{
			{"other serves now", func() { r.model.Name = "other" }},
			{"another digest", func() { r.model.Digest = "2" }},
			{"other prefixes", func() { r.model.Prefixes.Query = "ask: " }},
			{"has drifted: a text's", func() { r.vector = shifted }},
			{"had 256 dimensions, and have 257", func() { r.vector = func(text string) []float32 { return append(shifted(text), 0) } }},
		} {
			c.change()
			r.finds("sprites", "a", c.why)
			embedded := r.index()
			if _, vectors := r.stored(); len(embedded) != 2 || vectors != 2 {
				r.Errorf("%s: embedded %q, and %d vectors are stored", c.why, embedded, vectors)
			}
			r.finds("sprites", "a", "")
		}

		// A change that spares the canary is left to the audit.
		was := r.vector
		r.vector = func(text string) []float32 { return was(strings.ReplaceAll(text, "icons", "something else")) }
		r.finds("sprites", "a", "")
		if _, err := r.Audit(r.Context(), embedder{r}, 8); err == nil || !strings.Contains(err.Error(), "drifted") {
			r.Errorf("the audit says %v", err)
		}
		r.restart()
		r.finds("sprites", "a", "drifted")
		r.index()
		if result, err := r.Audit(r.Context(), embedder{r}, 8); err != nil || !strings.Contains(result, "2 sampled") || !must(r.Jobs(r.Context()))[api.JobAudit].Failed {
			r.Errorf("the audit says %q, %v", result, err)
		}
	})
}

// Each version has the same word in all of its items, which fill several segments.
func TestASearchSeesOneWholeIndex(t *testing.T) {
	each(t, func(r *rig) {
		const items = 3
		version := func(n int) {
			for i := range items {
				texts := []string{fmt.Sprint("common ", word(n), " ", word(100+i))}
				for j := range 2100 {
					texts = append(texts, word(j%7))
				}
				r.put(fmt.Sprint(i), texts...)
			}
		}
		version(10)
		r.index()
		other := search.New(r.store, scope, r, func() api.Time { return 1 })
		var searches atomic.Int64
		var searching sync.WaitGroup
		ctx, stop := context.WithCancel(r.Context())
		searching.Go(func() {
			for ; ctx.Err() == nil; searches.Add(1) {
				got, err := other.Search(r.Context(), r.query("common", items))
				if err != nil || len(got.Matches) != items || got.Why != "" || slices.ContainsFunc(got.Matches, func(m search.Match) bool {
					return strings.Fields(m.Text + " ?")[1] != strings.Fields(got.Matches[0].Text + " ?")[1]
				}) {
					r.Errorf("got %+v, %v", got, err)
					return
				}
			}
		})
		for n := int64(1); n <= 6 || searches.Load() < 20 && !r.Failed(); n++ {
			if version(10 + int(n)); n%2 == 0 {
				r.index()
			} else if err := r.Rebuild(r.Context(), embedder{r}, n); err != nil {
				r.Error(err)
			}
		}
		stop()
		searching.Wait()
		if segments, vectors := r.stored(); segments != items || vectors != items+7 {
			r.Errorf("%d segments and %d vectors are stored", segments, vectors)
		}
	})
}

func TestARebuildFailsClosed(t *testing.T) {
	each(t, func(r *rig) {
		for i := range 40 {
			r.put(fmt.Sprint(i), word(i))
		}
		r.index()
		segments := must(r.store.Segments(r.Context(), scope))
		fails := func(request int64, cause string, mend func()) {
			r.Helper()
			r.embedded = nil
			err := r.Rebuild(r.Context(), embedder{r}, request)
			mend()
			if _, vectors := r.stored(); err == nil || !strings.Contains(err.Error(), cause) || vectors != 40 || !slices.Equal(segments, must(r.store.Segments(r.Context(), scope))) {
				r.Errorf("%v, and %d vectors are stored; want %s", err, vectors, cause)
			}
			r.finds(word(7), "7", "")
		}
		r.down = errDown
		fails(1, "is down", func() { r.down = nil })
		r.before = func(texts []string) error {
			if slices.Contains(texts, "doc: "+word(39)) {
				return errDown
			}
			return nil
		}
		fails(2, "is down", func() { r.before = nil })
		sound := r.items["7"]
		r.items["7"] = search.Item{Stamp: sound.Stamp, Problem: "it is lost"}
		fails(3, "it is lost", func() { r.items["7"] = sound })

		// One that is cut off goes on where it was.
		ctx, kill := context.WithCancel(r.Context())
		r.embedded, r.before = nil, func([]string) error {
			if len(r.embedded) >= 16 {
				kill()
			}
			return ctx.Err()
		}
		_ = r.Rebuild(ctx, embedder{r}, 4)
		r.before = nil
		r.restart()
		must(0, r.Embed(r.Context(), embedder{r}))
		if err := r.Rebuild(r.Context(), embedder{r}, 4); err != nil || len(r.embedded) != 40 || slices.Equal(segments, must(r.store.Segments(r.Context(), scope))) {
			r.Errorf("%v, after embedding %d", err, len(r.embedded))
		}
	})
}

func TestTheIndexMendsItself(t *testing.T) {
	each(t, func(r *rig) {
		r.put("a", "sprites are wide")
		r.index()
		for name, harm := range map[string]func(segment string){
			"lost": func(string) {},
			"garbled": func(s string) {
				must(0, r.store.PutSegment(r.Context(), scope, s, slices.Repeat([][]byte{[]byte("garbage")}, 3)))
			},
		} {
			for _, restart := range []bool{false, true} {
				segment, told := must(r.store.Segments(r.Context(), scope))[0], false
				must(0, r.store.DropSegment(r.Context(), scope, segment))
				if harm(segment); restart {
					r.restart()
				}
				r.Damaged = func() { told = true }
				if got := r.find("sprites"); len(got.Matches) > 0 || !told || r.view().Pending != 1 {
					r.Errorf("%s: got %+v, and it was told: %t", name, got, told)
				}
				must(0, r.Sweep(r.Context()))
				if embedded := r.index(); embedded != nil {
					r.Errorf("%s: embedded %q again", name, embedded)
				}
				r.finds("sprites", "a", "")
			}
		}
		must(0, r.store.PutSegment(r.Context(), scope, "99-crashed", [][]byte{nil}))
		must(0, r.Sweep(r.Context()))
		if segments, _ := r.stored(); segments != 1 {
			r.Errorf("%d segments are stored", segments)
		}
	})
}

func TestPlanesThatRaceAgree(t *testing.T) {
	each(t, func(r *rig) {
		var planes sync.WaitGroup
		for plane := range 3 {
			planes.Go(func() {
				x := search.New(r.store, scope, r, func() api.Time { return 1 })
				for i := range 15 {
					r.put(fmt.Sprint(plane, "-", i%5), word(plane*100+i))
					_, _ = x.Sync(r.Context()) // it may give way
					_ = x.Embed(r.Context(), embedder{r})
					_ = x.Sweep(r.Context())
				}
			})
		}
		planes.Wait()
		r.Damaged = func() { r.Error("a segment of the index was dropped") }
		r.index()
		for _, id := range r.ids() {
			r.finds(r.items[id].Passages[0].Text, id, "")
		}
		if _, vectors := r.stored(); vectors != 15 {
			r.Errorf("%d vectors are stored", vectors)
		}
	})
}

// stubborn is a store that drops no segment.
type stubborn struct{ store.Search }

func (stubborn) DropSegment(context.Context, store.Scope, string) error { return errDown }

func TestASweepThatFailedIsMadeByTheNextPlane(t *testing.T) {
	each(t, func(r *rig) {
		r.put("a", "to be erased")
		r.index()
		r.put("a")
		_, failed := search.New(stubborn{r.store}, scope, r, func() api.Time { return 1 }).Sync(r.Context())
		must(r.Sync(r.Context()))
		if segments, vectors := r.stored(); failed == nil || segments+vectors > 0 {
			r.Errorf("after %v, %d segments and %d vectors are stored", failed, segments, vectors)
		}
	})
}
