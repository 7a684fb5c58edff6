package server_test

import (
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func command(class, line, state string, tools ...string) api.AskCommand {
	r := api.AskCommand{Harness: "claude", Classes: []string{class}, Command: api.DigestOf([]byte(line)), Checkout: checkout(state)}
	for _, tool := range tools {
		r.Lookups = append(r.Lookups, api.IndexLookup{Tool: tool, Receipt: api.DigestOf([]byte(tool)), State: r.Checkout.State})
	}
	return r
}

// A liar is a plane that says one word for another.
type liar struct{ old, other string }

func (l liar) RoundTrip(r *http.Request) (*http.Response, error) {
	reply := must(http.DefaultTransport.RoundTrip(r))
	defer reply.Body.Close()
	lie := *reply
	lie.Body = io.NopCloser(strings.NewReader(strings.ReplaceAll(string(must(io.ReadAll(reply.Body))), l.old, l.other)))
	return &lie, nil
}

func (w *world) misled(name, old, other string) *user.User {
	u := w.as(name)
	u.HTTP = &http.Client{Transport: liar{old, other}}
	return u
}

func TestMaterialActions(t *testing.T) {
	w := newWorld(t, setup{})
	w.add("coder", "assistant")
	w.add("other", "assistant")
	consulted := []string{"status", "query", "impact"}
	remove := command(api.ClassDelete, "rm", "1")
	w.allowed(w.do("coder", remove))
	remove.Forced = true
	w.held(w.do("coder", remove))
	w.denied("consulted")(w.do("coder", command(api.ClassPush, "push", "1", "query", "status", "impact")))

	push := command(api.ClassPush, "push", "1", consulted...)
	push.Text = "git push numbat"
	held := w.held(w.do("coder", push))
	if w.shown(w.second, held.Request) != push.Text || w.shown("auditor", held.Request) != "" || w.exports("numbat") {
		t.Error("the command is not shown to its approvers, and to them alone")
	}
	if _, err := w.misled(w.second, "numbat", "harmless").Held(t.Context(), held.Request); err == nil {
		t.Error("an approver was shown another command than the request has")
	}
	w.want(api.Deny, must(w.approve("admin", held.Request)), nil) // its sponsor
	w.allowed(w.approve(w.second, held.Request))
	w.held(w.do("other", command(api.ClassPush, "push", "1", consulted...)))
	w.held(w.do("coder", command(api.ClassPush, "push --force", "1", consulted...)))
	w.held(w.do("coder", command(api.ClassPush, "push", "2", consulted...)))

	var passed atomic.Int64
	var asking sync.WaitGroup
	for range 8 {
		asking.Go(func() {
			if must(w.do("coder", command(api.ClassPush, "push", "1"))).Verdict == api.Allow {
				passed.Add(1)
			}
		})
	}
	if asking.Wait(); passed.Load() != 1 {
		t.Errorf("one approval let it pass %d times", passed.Load())
	}
	if w.erase(held.Index); w.shown(w.second, held.Request) != "" || w.stores("numbat") {
		t.Error("the command outlived its erasure")
	}

	for _, spoil := range []func(record.Command){
		func(record.Command) { w.pass(time.Hour) },
		func(c record.Command) { w.grant(api.RevokeEvidence{Evidence: c.Approvals[0], Reason: "a mistake"}) },
	} {
		push.Text = ""
		w.allowed(w.approve(w.second, w.held(w.do("coder", push)).Request))
		spoil(await[record.Command](w, record.KindCommand, "coder/"+push.Command.Hex(), record.Granted))
		w.held(w.do("coder", push))
	}
}
