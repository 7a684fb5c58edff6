package policies_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
)

func TestWho(t *testing.T) {
	t.Parallel()
	b := must(bundle())(t)
	actions := append(slices.Sorted(maps.Keys(b.Catalogue)), engine.Poll, engine.Try, engine.Notify, engine.Login)
	kinds := append(slices.Clone(record.Kinds), "decision", "private", engine.KindObservation, engine.KindShown)
	const (
		// Whoever asks the knowledge base may teach, and begin a conversation, which has no owner yet.
		consult  = "knowledge.verify memory.teach "
		converse = "weave.say weave.pin weave.remove "
		sources  = "knowledge.add knowledge.amend knowledge.remove "
		revise   = "memory.correct memory.remove "
		curate   = consult + sources + revise + "knowledge.tend knowledge.vouch "

		plan   = "plan.make advice.ask "
		skills = "skill.add skill.activate skill.deactivate skill.remove "

		discard = "recording.cancel recording.delete "
		study   = "recording.review analysis.start analysis.cancel "

		// An assistant reports no check and verifies nothing, and judges and stops only what is its own.
		code    = "fractal.begin fractal.remember fractal.finish fractal.share packet.record command.ask watch.start watch.assess "
		oversee = "packet.judge watch.stop "

		stop = oversee + "login workspace.stop agent.stop run.stop advice.disable recording.stop "
		work = stop + curate + plan + `definition.add definition.enable definition.disable
			capability.add capability.smoke capability.qualify capability.pilot capability.promote
			capability.inherit capability.resume case.judge graph.register graph.check graph.publish graph.resume
			commission.create commission.resume commission.revoke run.start run.resume workspace.resume agent.resume
			operation.submit operation.cancel operation.settle evidence.add acquisition.open acquisition.dismiss model.route recording.rehearse `
		review = stop + curate + plan + study + `knowledge.rank request.approve request.reject case.judge capability.review graph.certify evidence.add override.review acquisition.open
			model.route model.mark lesson.promote lesson.dismiss packet.verify `
		own       = revise + "key.rotate key.revoke request.reject operation.cancel agent.stop run.stop "
		personal  = own + discard + study + "passkey.add passkey.remove request.approve evidence.revoke account.link account.unlink acquisition.dismiss model.mark lesson.dismiss"
		public    = "workspace capability graph "
		auditable = public + `account acquisition agent backlog connector case casebook claim commission evidence field invitation key operation principal
			procedure report request retention root roster run statement step streak subject token decision policy
			budget call model routing shelf usage chore memory source voucher advice definition habit plan skill specialist
			adapter recording reservation sandbox command packet process watch `
		// What an assistant or a service needs to know to plan.
		planning = "definition skill specialist "
		// A lesson holds someone's prompt and an observation their work, so an auditor or an operator reads only their own.
		// So it is with the command or the memory that a request shows.
		everything = auditable + "lesson observation shown "
		// These are read by their owner alone.
		intimate = "conversation private"
	)
	holder := func(state record.State, role string) *record.Principal {
		return &record.Principal{State: state, Type: b.Settings.Roles[role].Type, Grant: api.Grant{Roles: []string{role}}}
	}

	// Each row has all that is permitted: on what is another's, and besides that on what is one's own.
	rows := []struct {
		name                           string
		principal                      *record.Principal
		asks, asksOwn, reads, readsOwn string
	}{
		{"admin", holder(record.Active, "admin"), work + review + skills + discard + `try notify policy.activate audit.export audit.prove run.prove workspace.create recovery.replace
			workspace.close workspace.condemn workspace.recommission content.erase evidence.revoke override.open
			account.unlink invitation.create invitation.withdraw principal.update principal.retire key.revoke passkey.remove token.create token.revoke
			model.add model.retire model.mode model.pin model.budget model.bench weave.remove advice.enable specialist.qualify`,
			personal, everything, everything},
		{"operator", holder(record.Active, "operator"), work, personal, auditable, everything},
		{"reviewer", holder(record.Active, "reviewer"), review, personal, everything, everything},
		{"auditor", holder(record.Active, "auditor"), stop + "knowledge.vouch try audit.export audit.prove run.prove", personal, auditable, everything},
		{"agent", holder(record.Active, "agent"), `poll agent.report connector.report operation.start operation.finish
			recording.start recording.append recording.stop recording.cancel recording.shred sandbox.control`, own, public, everything},
		{"attestor", holder(record.Active, "attestor"), "capability.smoke capability.attest evidence.add knowledge.vouch adapter.attest sandbox.attest packet.check packet.judge",
			own, public + "agent evidence key principal source packet", everything},
		{"assistant", holder(record.Active, "assistant"), consult + plan + code + "acquisition.open operation.submit run.start model.route", own + oversee + "run.resume", public + planning + "agent memory source", everything},
		{"service", holder(record.Active, "service"), consult + plan + "knowledge.tend acquisition.open operation.submit run.start evidence.add model.route packet.check packet.judge", own + "run.resume", public + planning + "memory source packet", everything},
		{api.Plane, &record.Principal{State: record.Active, Type: api.Plane},
			`acquisition.close workspace.init workspace.close workspace.create capability.add capability.smoke request.close procedure.observe
			capability.recheck graph.recheck commission.recheck commission.expire run.start run.advance run.read run.end
			operation.submit operation.cancel operation.expire content.erase account.link account.join account.refresh
			model.mode model.settle model.route lesson.keep knowledge.collect weave.fold advice.end recording.stop analysis.end`, own, public, everything},
		{api.Recovery, &record.Principal{State: record.Active, Type: api.Recovery}, "workspace.recover", "", "workspace", "workspace"},
		{record.Invitee("00ff"), nil, "principal.join", "", "", everything},
		{"stranger", nil, "", "", "", everything},
		{"retired-admin", holder(record.Retired, "admin"), "", "", "", ""},
		{"revoked-admin", holder(record.Revoked, "admin"), "", "", "", ""},
		{"retired-agent", holder(record.Retired, "agent"), "", "", "", ""},
	}
	// These are permitted on what nobody owns yet, and on one's own.
	begins := map[string]string{"admin": converse, "operator": converse + skills, "reviewer": converse + skills, "assistant": converse, "service": converse + sources}
	// These are permitted on an app alone.
	onApps, callsApps := []string{"app.decide", "app.report"}, []string{"admin", "service"}
	unasked := slices.DeleteFunc(slices.Clone(actions), func(action string) bool { return slices.Contains(onApps, action) })
	untested := maps.Clone(b.Settings.Roles)
	for _, row := range rows {
		delete(untested, row.name)
		asked := strings.Fields(row.asks + " " + row.asksOwn + " " + begins[row.name])
		unasked = slices.DeleteFunc(unasked, func(action string) bool { return slices.Contains(asked, action) })
		t.Run(row.name, func(t *testing.T) {
			key := api.Key{Kind: record.KindPrincipal, ID: row.name}
			caller := engine.NewRecord(key, 0, nil)
			if row.principal != nil {
				caller = engine.NewRecord(key, 1, must(api.Canonical(row.principal))(t))
			}
			expect := func(action, kind, owner, word, permitted string) {
				want := slices.Contains(strings.Fields(permitted), word)
				if b.Permits(caller, action, engine.Resource{Key: api.Key{Kind: kind, ID: "x"}, Owner: owner}) != want {
					t.Errorf("%s on a %s of %q: permitted should be %v", action, kind, owner, want)
				}
			}
			for _, action := range actions {
				expect(action, record.KindOperation, "other", action, row.asks)
				expect(action, record.KindOperation, "", action, row.asks+" "+begins[row.name])
				expect(action, record.KindOperation, row.name, action, strings.Join(asked, " "))
			}
			onApp := ""
			if slices.Contains(callsApps, row.name) {
				onApp = record.KindApp
			}
			for _, action := range onApps {
				expect(action, record.KindApp, "", record.KindApp, onApp)
			}
			if strings.HasPrefix(row.reads, auditable) {
				onApp = record.KindApp
			}
			expect(engine.Read, record.KindApp, "", record.KindApp, onApp)
			readsOwn := row.readsOwn
			if readsOwn == everything {
				readsOwn += intimate
			}
			for _, kind := range kinds {
				expect(engine.Read, kind, "other", kind, row.reads)
				expect(engine.Read, kind, row.name, kind, readsOwn)
			}
		})
	}
	for role := range untested {
		t.Errorf("the role %s has no row", role)
	}
	if len(unasked) > 0 {
		t.Errorf("nobody may ask for %v", unasked)
	}
}
