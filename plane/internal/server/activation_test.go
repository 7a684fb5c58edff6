package server_test

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/store/storetest"
)

// draft returns the bundle in force with some files added or replaced.
func (w *world) draft(files engine.Files) api.Draft {
	all := must(w.as("admin").Policy(w.Context(), ""))
	maps.Copy(all, files)
	return api.Draft{Bundle: api.NewBlob(must(engine.Files(all).Canonical()))}
}

func (w *world) preview(files engine.Files) *api.Preview {
	return must(w.as("admin").Client.Preview(w.Context(), api.AskPreview{Draft: w.draft(files)}, func(int64, int64) {}))
}

// tightened adds to a gate a requirement that is met if a condition holds.
func tightened(action, condition string) engine.Files {
	return engine.Files{"fabric/" + strings.ReplaceAll(action, ".", "/") + "/mine.rego": fmt.Sprintf(
		"package fabric.%s\n\nrequires[\"mine\"] := {\"says\": \"it suits us\"}\n\nmet contains \"mine\" if %s\n", action, condition,
	)}
}

func shifts(p *api.Preview) (all []string) {
	for _, s := range p.Grants {
		all = append(all, fmt.Sprint(s.Key, " ", s.Would, " ", s.Causes))
	}
	return all
}

func TestAnActivationSuspendsWhatItWouldNotGrant(t *testing.T) {
	w, a, _, g := commissioned(t)
	first := get[record.Workspace](w, api.Default).Bundle
	w.grant(w.commission("small", g, func(c *api.Commission) { c.Runs = 5 }))
	files := must(w.as("admin").Policy(t.Context(), ""))
	edit := func(pairs ...string) engine.Files {
		return engine.Files{"data.yaml": strings.NewReplacer(pairs...).Replace(files["data.yaml"])}
	}

	// This draft changes what approvals would have covered, and what the plane would have proposed. Nothing flips for that.
	looser := edit("review: true", "review: false", "queue: 86400", "queue: 3600")
	const pilot = "fabric/capability/pilot/gate.rego"
	looser[pilot] = strings.Replace(files[pilot], "subjects := {", `subjects := {"risk": capability.risk, `, 1)
	if p := w.preview(looser); len(p.Flips)+len(p.Grants) > 0 || p.Bundle == p.Base {
		t.Errorf("a harmless draft flips %+v and shifts %v", p.Flips, shifts(p))
	}
	want := []string{"capability/file.copy suspended [policy]", "graph/" + g + " suspended [capability]", "commission/c suspended [graph]", "commission/small suspended [graph]"}
	stricter := edit("cases: 1 ", "cases: 2 ")
	if got := shifts(w.preview(stricter)); !slices.Equal(got, want) {
		t.Errorf("more cases would shift %q, want %q", got, want)
	}

	if got := shifts(w.preview(tightened("graph.certify", "false"))); len(got) != 3 || got[0] != "graph/"+g+" suspended [policy]" {
		t.Errorf("a stricter certification would shift %q", got)
	}
	fewer := tightened("commission.create", "input.request.commission.runs < 10")
	if got := shifts(w.preview(fewer)); !slices.Equal(got, []string{"commission/c suspended [policy]"}) {
		t.Errorf("fewer runs would shift %q", got)
	}
	w.grant(api.ActivatePolicy{Draft: w.draft(fewer)})
	w.denied("commission")(w.do("admin", startC))
	w.becomes(record.KindCommission, "c", record.Suspended, "policy")
	w.denied("policy")(w.do("admin", api.ResumeCommission{Name: "c"}))
	w.ran(api.StartRun{Commission: "small"}, record.Succeeded)

	// Another recall does not lift it, and a rollback does.
	w.allowed(w.do("admin", api.RevokeKey{Principal: "b", From: 1 << 40}))
	w.until("the check", func() bool {
		return get[record.Commission](w, "c").Epoch == get[record.Workspace](w, api.Default).Epoch
	})
	w.becomes(record.KindCommission, "c", record.Suspended, "policy")
	w.grant(api.ActivatePolicy{Draft: api.Draft{Bundle: api.Blob{Digest: first}}})
	w.becomes(record.KindCommission, "c", record.Active)
	w.provesAfterRollback(w.ran(startC, record.Succeeded).Steps[1].Operation)

	// What was suspended at an activation comes back to production only if the new policy would have put it there.
	a.before(failing(""))
	a.smoke("file.copy", record.Failed)
	a.smoke("file.list", record.Failed)
	a.before(failing("nothing"))
	w.grant(api.ActivatePolicy{Draft: w.draft(tightened("capability.promote", `input.request.name != "file.copy"`))})
	for _, name := range []string{"file.copy", "file.list"} {
		a.smoke(name, record.Succeeded)
		w.grant(api.ResumeCapability{Name: name})
	}
	w.becomes(record.KindCapability, "file.copy", record.Suspended, "policy")
	w.until("the check", func() bool {
		return get[record.Capability](w, "file.list").Epoch == get[record.Workspace](w, api.Default).Epoch
	})
	w.becomes(record.KindCapability, "file.list", record.Production)
	w.becomes(record.KindCommission, "small", record.Suspended, "graph")
	a.smoke("file.copy", record.Succeeded)
	w.grant(api.ResumeCapability{Name: "file.copy"})
	w.becomes(record.KindCapability, "file.copy", record.Pilot)
	w.becomes(record.KindCapability, "file.hash", record.Production)
}

func TestADraftThatIsRefused(t *testing.T) {
	w := newWorld(t, setup{})
	w.add("oli", "operator")
	inForce := get[record.Workspace](w, api.Default).Bundle
	forbid := func(action string) engine.Files {
		return engine.Files{"mine.cedar": `forbid (principal, action == Action::"` + action + `", resource);`}
	}
	threePeople := engine.Files{"fabric/policy/activate/mine.rego": `package fabric.policy.activate

import data.lib.approval

requires["third"] := {"says": "a third person agrees", "waits_for": ["admin", "reviewer"]}

met contains "third" if approval.given(2, ["admin", "reviewer"], subjects)
`}
	for want, files := range map[string]engine.Files{
		"no active principal": forbid("policy.activate"), "could not approve": tightened("request.approve", "false"),
		"could not read": forbid("read"), "a third person agrees": threePeople,
	} {
		says(t, w.preview(files).LockOut, want)
	}
	if got := w.preview(forbid("request.approve")).LockOut; !strings.Contains(got, " (forbidden by") || strings.Contains(got, "))") {
		t.Errorf("the lock-out is worded: %s", got)
	}
	says(t, w.preview(tightened("principal.join", "false")).Unrecoverable, "could not join")
	seconds := w.preview(edited("fresh: 259200", "fresh: 3", "roles: [admin]", "roles: [auditor]"))
	says(t, seconds.LockOut, "lately previewed")
	says(t, seconds.Unrecoverable, "neither policy.activate")
	w.add("rae", "reviewer")
	if p := w.preview(threePeople); p.LockOut+p.Unrecoverable != "" {
		t.Errorf("three people are locked out: %s%s", p.LockOut, p.Unrecoverable)
	}

	apply := func(name string, files engine.Files) (api.Decision, error) {
		return w.do(name, api.ActivatePolicy{Draft: w.draft(files)})
	}
	w.denied("permitted")(apply("oli", threePeople))
	_, err := w.as("oli").Try(t.Context(), api.AskTrial{Decision: new(int64)})
	w.refused(http.StatusForbidden, "try")(api.Decision{}, err)
	w.denied("change")(apply("admin", nil))
	w.refused(http.StatusUnprocessableEntity, "mine.rego:5")(apply("admin", tightened("token.revoke", "input.request.tokn")))
	w.refused(http.StatusUnprocessableEntity, "../mine.cedar")(apply("admin", engine.Files{"../mine.cedar": ""}))

	// One draft locks out and loops.
	const digits = `split("0123456789012345678901234567890123456789012345678901234567890123", "")`
	bad := tightened("principal.join", "{\nd := "+digits+"\nd[_]; d[_]; d[_]; d[_]; d[_]; d[_] == input.now\n}")
	maps.Copy(bad, forbid("policy.activate"))
	d := must(apply("admin", bad))
	if got := engine.OutcomeOf(new(must(w.as("admin").Explain(t.Context(), d.Index)).Entry)); !slices.Equal(got.Unmet, []string{"approval", "in_time", "recovery", "tests", "way_back"}) {
		t.Errorf("a bad draft gets %+v", got)
	}
	if now := get[record.Workspace](w, api.Default).Bundle; now != inForce {
		t.Errorf("the bundle in force is %s, want %s", now, inForce)
	}

	// Of two changes that were previewed against one bundle, only the first comes into force.
	one, other := w.held(apply("admin", engine.Files{"a.cedar": ""})), w.held(apply("admin", engine.Files{"b.cedar": ""}))
	w.denied("approver")(w.approve("admin", one.Request))
	w.allowed(w.approve("admin2", one.Request))
	w.denied("preview")(w.approve("admin2", other.Request))
}

func TestAPreviewShowsEachDoor(t *testing.T) {
	w := newWorld(t, setup{})
	w.add("rae", "reviewer")
	refused := must(w.do("auditor", api.RetirePrincipal{Name: "rae"})).Index
	held := w.held(w.do("admin", api.UpdatePrincipal{Name: "rae", Grant: api.Grant{Roles: []string{"admin"}}})).Index
	w.allowed(w.do("auditor", api.ExportAudit{}))

	const update = "fabric/principal/update/mine.rego"
	p := must(w.as("admin").Client.Preview(t.Context(), api.AskPreview{Decisions: 1, Draft: w.draft(engine.Files{
		"mine.cedar": `permit (principal in Role::"auditor", action == Action::"principal.retire", resource);`,
		update:       "package fabric.principal.update\n\ndetail[\"approval\"] := input.now\n\nmet contains \"record\" if input.now == \"\"\n",
	})}, func(int64, int64) {}))
	var got []string
	for _, f := range p.Flips {
		got = append(got, fmt.Sprint(f.Index, " ", f.Would.Verdict, f.Would.Failure))
	}
	if want := []string{fmt.Sprint(refused, " permitted"), fmt.Sprint(held, " denyrego_error")}; !slices.Equal(got, want) {
		t.Errorf("the flips, all from before the latest decision, are %q, want %q", got, want)
	}
	if !slices.Equal(p.Unseen, []string{"principal.update: record"}) {
		t.Errorf("it cannot see %q", p.Unseen)
	}
}

func TestNoPlaneDecidesUnderAReplacedBundle(t *testing.T) {
	url, schema := storetest.Schema(t)
	w := newWorld(t, setup{database: url, schema: schema})
	replica, stop := w.serve("127.0.0.1:0")
	defer stop()
	auditor := must(w.home.Open("auditor", api.Default, replica))
	w.allowed(auditor.Do(t.Context(), api.ExportAudit{}))
	w.grant(api.ActivatePolicy{Draft: w.draft(tightened("audit.export", `input.principal.id != "auditor"`))})
	// Planes send each other nothing, and this one has not looked at the log since.
	w.denied("mine")(auditor.Do(t.Context(), api.ExportAudit{}))
	w.grant(api.ActivatePolicy{Draft: api.Draft{Bundle: api.Blob{Digest: must(w.as("admin").Previous(t.Context()))}}})
	w.allowed(auditor.Do(t.Context(), api.ExportAudit{}))
}
