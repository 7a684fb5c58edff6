package engine_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
)

// hosting is tiny with the actions of apps, and as yet no app.
var hosting = plus(tiny, engine.Files{
	"actions.yaml": tiny["actions.yaml"] + `  app.decide: {resource: app, decided_by: app}
  app.report: {resource: app, decided_by: replay, writes: {report: [new -> same, new -> differs, new -> unchecked]}}
`,
	"apps.cedar": `permit (principal in Role::"staff", action in [Action::"app.decide", Action::"app.report"], resource);`,
})

// shopRego is the Rego of the app shop. Its rules start at line 3.
func shopRego(rules string) engine.Files {
	return engine.Files{"apps/shop/shop.rego": "package apps.shop\n\n" + rules + "\n"}
}

func shopCedar(policies string) engine.Files { return engine.Files{"apps/shop/shop.cedar": policies} }

func TestAppsThatDoNotLoad(t *testing.T) {
	t.Parallel()
	open := shopRego("allow := true")
	other := engine.Files{"apps/bank/bank.rego": "package apps.bank\n\nallow := true\n"}
	with := func(name, text string) engine.Files { return plus(open, engine.Files{name: text}) }
	for name, c := range map[string]struct {
		changes      engine.Files
		where, cause string
	}{
		"bad Rego":           {shopRego("allow if {"), "apps/shop/shop.rego:", "unexpected"},
		"bad Cedar":          {shopCedar("\npermit (principal);"), "apps/shop/shop.cedar", ":2:"},
		"bad JSON":           {with("apps/shop/data.json", "{\n\"a\": 1,\n\"a\": 2}"), "apps/shop/data.json:3", "duplicate"},
		"a list as its data": {with("apps/shop/data.json", "[]"), "apps/shop/data.json", "must hold an object"},
		"data over a rule":   {with("apps/shop/data.json", `{"allow": true}`), "apps/shop/shop.rego:3", "conflicting rule"},
		"no allow":           {shopRego("alow := true"), "apps/shop", "no rule allow"},
		"no policy":          {engine.Files{"apps/shop/data.json": "{}"}, "apps/shop", "has no policy"},
		"no folder":          {engine.Files{"apps/shop.rego": "package apps.shop"}, "apps/shop.rego", "belongs to no app"},
		"a bad name":         {engine.Files{"apps/My Shop/a.cedar": " "}, "apps/My Shop/a.cedar", "not a name"},
		"bad entities":       {plus(shopCedar(" "), engine.Files{"apps/shop/data.yaml": "entities: [7]"}), "apps/shop", "must list Cedar entities"},
		"unread entities":    {plus(shopCedar(" "), engine.Files{"apps/shop/entities.json": "[]"}), "apps/shop/entities.json", "entities/data.json"},
		"the network":        {shopRego("allow if http.send({})"), "apps/shop/shop.rego:3", "http.send"},
		"a time zone":        {shopRego(`allow if time.clock([time.now_ns(), "Europe/Paris"])[0] < 9`), "apps/shop/shop.rego:3", "use UTC"},

		"a file in a gate's package": {with("apps/shop/x.rego", "package fabric.door.open\n"), "apps/shop/x.rego:1", "outside its app"},
		"a file in another app's":    {plus(other, with("apps/shop/x.rego", "package apps.bank\n")), "apps/shop/x.rego:1", "outside its app"},
		"reading a gate":             {shopRego("allow if data.fabric.door.open.met"), "apps/shop/shop.rego:3", "its own folder"},
		"reading the gates' data":    {shopRego("allow if data.code"), "apps/shop/shop.rego:3", "data.code"},
		"reading another app":        {plus(other, shopRego("allow if data.apps.bank.allow")), "apps/shop/shop.rego:3", "data.apps.bank"},
		"a gate that reads an app":   {plus(open, extra(`met contains "code" if data.apps.shop.allow`)), "extra.rego:3", "data.apps.shop"},
	} {
		_, err := engine.Load(t.Context(), plus(hosting, c.changes))
		if err == nil || !strings.Contains(err.Error(), c.where) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s: got %v; want %q and %q", name, err, c.where, c.cause)
		}
	}
}

// shopper asks the app shop whether the user ann, who says that she is a boss, may buy something.
func shopper(t *testing.T, b *engine.Bundle, role string) *scene {
	s := ask(t, b, role, "app.decide", api.DecideApp{App: "shop", Input: api.Evaluation{
		Subject:  &api.Party{Type: "user", ID: "ann", Properties: api.JSON(`{"rank": "boss", "id": "bob", "tags": ["a", null], "gone": null}`)},
		Action:   &api.Verb{Name: "buy", Properties: api.JSON(`{"method": "POST"}`)},
		Resource: &api.Party{Type: "item", ID: secret, Properties: api.JSON(`{"price": 12.5, "stock": 3, "owner": "ann"}`)},
		Context:  api.JSON(`{"zone": "Local", "risk": 7.123456, "note": "` + secret + `", "from": {"ip": "10.1.2.3"}}`),
	}})
	s.read("app", record.KindApp, "shop", nil)
	return s
}

func TestAppsDecide(t *testing.T) {
	t.Parallel()
	const anyone = "permit (principal, action, resource)"
	when := func(condition string) engine.Files { return shopCedar(anyone + " when { " + condition + " };") }
	clerk := engine.Files{"apps/shop/entities/data.json": `[
		{"uid": {"type": "user", "id": "ann"}, "attrs": {"rank": "clerk"}, "parents": [{"type": "team", "id": "floor"}]}]`}
	for name, c := range map[string]struct {
		files engine.Files
		unmet string
	}{
		"true":         {shopRego(`allow if input.subject.properties.rank == "boss"`), ""},
		"false":        {shopRego("allow := false"), engine.UnmetApp},
		"undefined":    {shopRego("allow if input.context.absent"), engine.UnmetApp},
		"no such app":  {nil, engine.UnmetApp},
		"not boolean":  {shopRego("allow := input.resource.id"), string(api.FailResult)},
		"an error":     {shopRego("allow if not to_number(input.resource.id)"), string(api.FailRego)},
		"a vast range": {shopRego("allow if numbers.range(0, input.resource.properties.stock * 100000)"), string(api.FailRego)},
		"a given zone": {shopRego("allow if time.clock([0, input.context.zone])"), string(api.FailRego)},
		"the decision's time": {shopRego(`allow if {
	print("asked")
	unused := numbers.range(1, 3)
	[time.weekday(time.now_ns()), time.clock([time.now_ns(), "UTC"])] == ["Monday", [12, 0, 0]]
}`), ""},
		"data, exactly": {plus(shopRego("allow if format_int(data.apps.shop.ids[0], 10) == \"9007199254740993\""),
			engine.Files{"apps/shop/ids/data.json": "[9007199254740993]"}), ""},

		"Cedar's values": {when(`principal == user::"ann" && action == Action::"buy" && action.method == "POST" && resource is item &&
			resource.owner == principal.id && resource.stock == 3 && resource.price == decimal("12.5") && principal.rank == "boss" &&
			principal.tags == ["a"] && !(principal has gone) && ip(context.from.ip).isInRange(ip("10.0.0.0/8"))`), ""},
		"the bundle's word first": {plus(when(`principal.rank == "clerk" && principal in team::"floor" && principal has tags`), clerk), ""},
		"no permit":               {when("false"), engine.UnmetApp},
		"a forbid":                {shopCedar(anyone + "; forbid (principal, action, resource);"), engine.UnmetApp},
		"a forbid that errs": {shopCedar(anyone + "; forbid (principal, action, resource) when { context has risk && context.risk > 5 };"),
			string(api.FailCedar)},

		"both":        {plus(when("true"), shopRego("allow := true")), ""},
		"Cedar alone": {plus(when("true"), shopRego("allow := false")), engine.UnmetApp},
		"Rego alone":  {plus(when("false"), shopRego("allow := true")), engine.UnmetApp},
	} {
		t.Run(name, func(t *testing.T) {
			s, verdict := shopper(t, load(t, plus(hosting, c.files)), "staff"), api.Deny
			if c.unmet == "" {
				verdict = api.Allow
			}
			if entry := s.decide(verdict, strings.Fields(c.unmet)...); entry.Resource != "app/shop" || strings.Contains(string(s.json(entry)), secret) {
				t.Errorf("the entry is %s", s.json(entry))
			}
		})
	}

	traced := shopper(t, load(t, plus(hosting, plus(shopRego(`allow if input.subject.id in data.apps.shop.staff`),
		engine.Files{"apps/shop/data.json": `{"staff": ["bob"]}`}))), "staff")
	trace := strings.Join(traced.bundle.Trace(t.Context(), &traced.Question), "\n")
	if !strings.Contains(trace, `shop.rego:3`) || !strings.Contains(trace, `("ann", ["bob"])`) {
		t.Errorf("the trace is:\n%s", trace)
	}

	// Cedar's cause is in the trace, and not in the entry.
	traced = shopper(t, load(t, plus(hosting, when("resource.colour == 1"))), "staff")
	trace = strings.Join(traced.bundle.Trace(t.Context(), &traced.Question), "\n")
	if logged := string(traced.json(traced.decide(api.Deny, string(api.FailCedar)))); !strings.Contains(trace, "colour") || strings.Contains(logged, "colour") {
		t.Errorf("the trace is %q, and the entry %s", trace, logged)
	}

	// The app's permit is not Fabric's, and the app that Cedar saw is the one that decides.
	b := load(t, plus(hosting, when("true")))
	shopper(t, b, "guard").decide(api.Deny, engine.UnmetPermitted)
	s := shopper(t, b, "staff")
	s.decide(api.Allow)
	caller, shop := s.Reads[2].Record, engine.Resource{Key: api.Key{Kind: record.KindApp, ID: "shop"}}
	closed := load(t, plus(hosting, engine.Files{"apps.cedar": ""}))
	if closed.Permits(caller, "app.decide", shop) || b.Permits(caller, engine.Read, shop) || !b.Permits(caller, "app.decide", shop) {
		t.Error("a permit was taken for one under another bundle, or of another action")
	}
	s.unread("app")
	s.read("app", record.KindApp, "bank", nil)
	s.decide(api.Deny, string(api.FailInput))
}

func TestReportsAreReplayed(t *testing.T) {
	t.Parallel()
	old := load(t, plus(hosting, shopRego(`allow if input.id == 9007199254740993
allow if not to_number(input.text)
allow if time.date(time.now_ns())[0] == 1999
tags := {"b", "a"}
slow if { input.sum == 0; some a in numbers.range(1, 9999); some b in numbers.range(1, 9999); a + b == input.sum }`)))
	b := load(t, plus(hosting, shopRego("allow := false")))
	reporting := func(revision api.Digest, rest string) *scene {
		text := fmt.Sprintf(`{"decision_id": "d-1", "bundles": {"a": {"revision": "v2"}, "z": {"revision": %q}}, %s}`, revision, rest)
		id, named := engine.IdentifyEvent("shop", text)
		s := ask(t, b, "staff", "app.report", api.ReportApp{App: "shop", Decision: id, Event: text})
		s.read("app", record.KindApp, "shop", nil)
		s.read(engine.SlotReport, record.KindReport, "shop/"+id, nil)
		if s.read(engine.SlotRevision, record.KindPolicy, string(named), nil); named == old.Blob.Digest {
			s.read(engine.SlotRevision, record.KindPolicy, string(named), record.Policy{State: record.Retired})
			s.Revision = old
		}
		return s
	}
	check := func(s *scene, want string) {
		t.Helper()
		entry := s.decide(api.Allow)
		reported, replay, _ := strings.Cut(want, " ")
		if string(entry.Output) != fmt.Sprintf(`{"replay":%q,"reported":%q}`, replay, reported) ||
			!strings.Contains(string(entry.Writes[0].Value), `"state":"`+replay) || strings.Contains(string(s.json(entry)), secret) {
			t.Errorf("for %s, want %s; got %s", s.Request.Body, want, s.json(entry))
		}
	}
	const allow, allowed = `"path": "apps/shop/allow", `, `"path": "/apps/shop/allow", "input": {"id": 9007199254740993}, "result": true`
	for rest, want := range map[string]string{
		allowed: "allow same",
		allow + `"input": {"id": 9007199254740992}, "result": true`:             "allow differs",
		allow + `"input": {"id": 9007199254740993}`:                             "deny differs",
		allow + `"input": "` + secret + `"`:                                     "deny same",
		allow + `"input": {"text": "` + secret + `"}, "result": true`:           "allow same",
		allow + `"timestamp": "1999-05-01T00:00:00.123456789Z", "result": true`: "allow same",
		allow + `"input": {}, "result": true, "erased": ["/input/id"]`:          "allow unchecked",
		allow + `"masked": ["/result"], "result": true`:                         "other unchecked",
		allow + `"error": {"code": "eval_conflict_error"}`:                      "other unchecked",
		`"path": "apps/shop", "input": {}, "result": {"tags": ["a", "b"]}`:      "deny same",
		`"path": "apps/shop", "input": {}, "result": {"allow": true}`:           "allow differs",
		`"path": "apps/shop/tags/a", "result": "a"`:                             "other same",
		`"path": "apps/shop/tags/` + secret + `", "result": true`:               "other differs",
		`"path": "apps/bank/allow", "result": true`:                             "other unchecked",
		`"query": "data.apps.shop.allow", "result": [{}]`:                       "other unchecked",
		`"path": 7`: "other unchecked",
	} {
		check(reporting(old.Blob.Digest, rest), want)
	}
	check(reporting(api.DigestOf(nil), allowed), "allow unchecked")

	// A plane cannot pass over a replay by leaving the revision unread, nor store a decision twice.
	s := reporting(old.Blob.Digest, allowed)
	s.unread(engine.SlotRevision)
	s.decide(api.Deny, string(api.FailInput))
	s = reporting(old.Blob.Digest, allowed)
	s.read(engine.SlotReport, record.KindReport, "shop/d-1", state("differs"))
	s.decide(api.Deny, string(api.FailCatalogue))

	// How long a replay takes is no part of an entry that must come out the same.
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	s = reporting(old.Blob.Digest, `"path": "apps/shop/slow", "input": {"sum": 0}`)
	if entry := b.Decide(ended, &s.Question); entry.Failure != api.FailTimeout {
		t.Errorf("got %s", s.json(entry))
	}
}
