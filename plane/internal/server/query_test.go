package server_test

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/proof"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/engine/replay"
	"github.com/fabric-intelligence/fabric/engine/report"
)

// finds checks what a principal's query gives, two to a page, as "action verdict ticket".
func (w *world) finds(name string, q api.Query, want ...string) {
	w.Helper()
	var got []string
	for page := (api.Page[api.Match]{}); got == nil || page.Next != ""; {
		page = must(w.as(name).Search(w.Context(), q, page.Next, 2))
		if len(page.Items) == 0 {
			break
		}
		for _, m := range page.Items {
			got = append(got, strings.TrimSpace(fmt.Sprint(m.Action, " ", m.Verdict, " ", m.Ticket)))
		}
	}
	if !slices.Equal(got, want) {
		w.Errorf("%s asks for %v, and gets\n%q, want\n%q", name, q.Values(), got, want)
	}
}

func (w *world) population() (changes []report.Change, exceptions []report.Exception, totals report.Totals) {
	dir, auditor := filepath.Join(w.TempDir(), "export"), w.as("auditor")
	w.allowed(auditor.Export(w.Context(), dir))
	anchors := replay.Anchors{TrustFile: proof.TrustFile{Trust: auditor.Identity.Trust}}
	r, verification, err := report.Make(w.Context(), os.DirFS(dir), anchors, report.Options{})
	if r == nil {
		w.Fatalf("there is no report: %+v, %v", verification, err)
	}
	defer r.Close()
	for c, err := range r.Changes.All() {
		changes = append(changes, must(c, err))
	}
	for e, err := range r.Exceptions.All() {
		exceptions = append(exceptions, must(e, err))
	}
	return changes, exceptions, r.Totals
}

func TestQueriesAndThePast(t *testing.T) {
	w := newWorld(t, setup{profile: "team", files: engine.Files{"hide.cedar": `
		forbid (principal == Principal::"omar", action == Action::"read", resource)
		when { resource.kind == "decision" && resource.id == "0" };`}})
	p, ctx, auditor := w.puppet("desk").pilot("file.copy"), t.Context(), w.as("auditor")
	w.add("omar", "operator")
	source, old := api.DigestOf([]byte("source")), api.DigestOf([]byte("old"))
	p.files["in:a"], p.files["out:b"] = source, old

	write := copying("out:b")
	write.Ticket, write.Overwrite = "art 007", true
	id := w.held(p.ask("omar", write)).Request
	w.denied("permitted")(w.do("desk", api.Reject{Request: id, Reason: "no"}))
	w.allowed(w.approve("admin2", id))
	w.allowed(p.finish(p.take()))
	write.Ticket = "ART-8"
	w.denied("permitted")(w.do("auditor", write))

	story := []string{"operation.submit hold", "request.reject deny", "request.approve allow", "operation.submit allow", "operation.start allow", "operation.finish allow"}
	for i := range story {
		story[i] += " art 007"
	}
	w.finds("auditor", api.Query{Resource: id[:len(id)-2], Ticket: "[ART-7]"}, story...)
	slices.Reverse(story)
	w.finds("auditor", api.Query{Resource: id, Newest: true}, story...)
	w.finds("auditor", api.Query{Ticket: "art-8", Unmet: "permitted"}, "operation.submit deny ART-8")
	for _, digest := range []api.Digest{source, old, w.operation(id, record.Succeeded).Receipt} {
		w.finds("auditor", api.Query{Digest: digest, Resource: id}, story[0])
	}

	// An agent reads its own decisions alone, and its denial does not tell it another's ticket.
	w.finds("desk", api.Query{Resource: id}, "request.reject deny", story[1], story[0])
	guess := api.Query{Resource: id, Ticket: "ART-7"}
	w.finds("desk", guess, story[1], story[0])
	if counts := must(w.as("desk").Count(ctx, guess, "verdict")); counts.Total != 2 {
		t.Errorf("the agent counts %+v by a ticket", counts)
	}
	for m, err := range w.as("desk").Tail(ctx, api.Query{From: 1, Resource: id, Ticket: "ART-7"}) {
		if must(m, err).Verdict == api.Deny {
			t.Errorf("the agent follows a ticket to %+v", m)
		}
		break
	}
	if counts := must(w.as("desk").Count(ctx, api.Query{}, "principal")); len(counts.Groups) != 1 || counts.Groups[0] != (api.Group{Value: "desk", Count: counts.Total}) {
		t.Errorf("the agent counts %+v", counts)
	}
	for name, want := range map[string]int64{"auditor": 3, "omar": 2} {
		if counts := must(w.as(name).Count(ctx, api.Query{To: 3}, "verdict")); counts.Total != want {
			t.Errorf("%s counts %d of the first three decisions, want %d", name, counts.Total, want)
		}
	}
	_, err := w.as("desk").Count(ctx, api.Query{}, "ticket")
	w.refused(http.StatusForbidden, "does not permit")(api.Decision{}, err)
	_, err = w.as("desk").Moment(ctx, "1")
	w.refused(http.StatusForbidden, "does not permit")(api.Decision{}, err)

	// More versions than are walked back, so that the index finds the earliest.
	var updates []api.Decision
	for _, role := range []string{"auditor", "operator", "auditor", "operator", "auditor", "operator", "auditor"} {
		updates = append(updates, w.allowed(w.do("admin", api.UpdatePrincipal{Name: "omar", Grant: api.Grant{Roles: []string{role}}})))
	}
	for i, d := range updates {
		at, omar := must(auditor.Moment(ctx, fmt.Sprint(d.Index))), record.Principal{}
		must(0, auditor.GetAt(ctx, at, record.KindPrincipal, "omar", &omar))
		could := slices.ContainsFunc(must(auditor.Who(ctx, at, "operation.settle", "")).Principals, func(p api.Permitted) bool { return p.Name == "omar" })
		if omar.Version != d.Index+1 || could != (i%2 == 1) {
			t.Errorf("after update %d omar was %+v, and could settle: %t", i, omar, could)
		}
	}
	w.refused(http.StatusNotFound, "did not exist yet")(api.Decision{}, auditor.GetAt(ctx, api.Moment{Index: 1}, record.KindPrincipal, "omar", new(record.Principal)))
	last := updates[len(updates)-1]
	for resource, want := range map[string]string{"": "admin admin2 auditor* desk* omar* plane", id[:len(id)-2]: "admin admin2 omar plane"} {
		var got []string
		for _, p := range must(auditor.Who(ctx, api.Moment{Index: last.Index}, "operation.cancel", resource)).Principals {
			if p.OwnOnly {
				p.Name += "*"
			}
			if p.Name != "recovery" && p.Name != "recovery*" {
				got = append(got, p.Name)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%v could cancel %q, want %s", got, resource, want)
		}
	}

	// A follower gets only what matches.
	following, stop := context.WithCancel(ctx)
	defer stop()
	w.allowed(w.do("admin", api.StopAgent{Agent: "desk"}))
	stopped := w.allowed(w.do("admin", api.StopWorkspace{}))
	for m, err := range auditor.Tail(following, api.Query{From: last.Index, Action: "workspace.*"}) {
		if must(m, err).Index != stopped.Index {
			t.Errorf("the follower got %+v", m)
		}
		break
	}

	changes, exceptions, _ := w.population()
	writes := slices.DeleteFunc(changes, func(c report.Change) bool { return c.Outcome == "" })
	if len(writes) != 1 || writes[0].Requester.Name != "omar" || report.Names(writes[0].Approvers) != "admin2" ||
		writes[0].Ticket != "art 007" || writes[0].Outcome != "succeeded" || writes[0].Receipt == "" {
		t.Errorf("the report's writes are %+v", writes)
	}
	if len(exceptions) != 2 || exceptions[1].Kind != "stop" {
		t.Errorf("the report's exceptions are %+v", exceptions)
	}

	// A plane that starts after an erasure indexes what is left, and the report loses no change.
	erased := w.erase(id)
	w.restart()
	w.finds("auditor", api.Query{Resource: id, Ticket: "ART-7", Newest: true}, story...)
	w.finds("auditor", api.Query{Digest: source, Resource: id})
	changes, exceptions, _ = w.population()
	exceptions = slices.DeleteFunc(exceptions, func(e report.Exception) bool { return e.Kind != "not_replayable" })
	if erased == 0 || int64(len(exceptions)) != erased || changes[len(changes)-1].Action != "content.erase" ||
		!slices.ContainsFunc(changes, func(c report.Change) bool { return reflect.DeepEqual(c, writes[0]) }) {
		t.Errorf("with %d erased, the report has %+v and %+v", erased, changes, exceptions)
	}
}

func TestTheReportShowsSelfApproval(t *testing.T) {
	w := newWorld(t, setup{profile: "solo"})
	w.puppet("desk").pilot("file.copy")
	if _, exceptions, _ := w.population(); len(exceptions) != 1 || exceptions[0].Kind != "self_approval" || exceptions[0].Action != "capability.pilot" {
		t.Errorf("the report's exceptions are %+v", exceptions)
	}
}
