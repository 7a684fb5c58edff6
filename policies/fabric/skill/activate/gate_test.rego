package fabric.skill.activate_test

import data.lib.check
import data.lib.fixture

known := {
	"id": "thumbs", "version": 12, "state": "knowledge", "since": fixture.at(-60),
	"digest": fixture.digest("folder"), "content": fixture.digest("text"), "steps": [],
}

capability(name, state) := {"id": name, "version": 7, "state": state, "digest": fixture.digest(name), "inherits": []}

step(name) := {"says": "Do it.", "capability": name, "digest": fixture.digest(name)}

pin(name) := {"name": name, "digest": fixture.digest(name)}

asked := fixture.decides(fixture.oli, {
	"request": {"skill": "thumbs", "revision": known.digest, "steps": [step("image.crop"), step("file.copy")]},
	"records": {"skill": known, "capabilities": [
		capability("image.crop", "pilot"),
		capability("file.copy", "production"),
	]},
})

subjects := {
	"thumbs": known.digest,
	"step 1: image.crop": fixture.digest("image.crop"),
	"step 2: file.copy": fixture.digest("file.copy"),
}

allowed := fixture.lean(fixture.approved(asked, fixture.rae, subjects))

cases := {
	"approved": {"unmet": [], "expect": {"skill": object.union(known, {
		"state": "active", "since": fixture.at(0),
		"steps": [pin("image.crop"), pin("file.copy")],
	})}},
	"in place of another contract": {
		"unmet": [], "records.skill.state": "active", "records.skill.steps": [pin("file.hash")],
		"expect": {"skill.steps": [pin("image.crop"), pin("file.copy")]},
	},
	"a capability's heir": {
		"unmet": [], "records.capabilities.0.digest": fixture.digest("heir"),
		"records.capabilities.0.inherits": [fixture.digest("image.crop")],
	},
	"an earlier revision": {"unmet": ["revision"], "records.skill.digest": fixture.digest("new folder")},
	"a removed skill": {"unmet": ["revision"], "records.skill.state": "removed"},
	"another skill's record": {"unmet": ["revision"], "records.skill.id": "icons"},
	"a candidate": {"unmet": ["capabilities"], "records.capabilities.1.state": "candidate"},
	"a suspended capability": {"unmet": ["capabilities"], "records.capabilities.0.state": "suspended"},
	"a changed capability": {"unmet": ["capabilities"], "records.capabilities.0.digest": fixture.digest("x")},
	"no such capability": {"unmet": ["capabilities"], "records.capabilities.1": fixture.absent("file.copy")},
	"a step bound to nothing": {"unmet": ["capabilities"], "request.steps.-": {"says": "Ask Ada.", "capability": ""}},
	"before its approval": {"unmet": ["approval"], "from": asked},
	"approved in another order": {"unmet": ["approval"], "request.steps": [step("file.copy"), step("image.crop")]},
	"approved by an operator": {"unmet": ["approval"], "evidence.approval.0.signer.roles": ["operator"]},
	"approved by the requester": {"unmet": ["approval"], "solo": [], "principal.person": "rae"},
	"nothing is written": {"unmet": ["record"], "writes": {}},
}

test_gate[name] if {
	some name, case in cases
	check.passes("skill.activate", allowed, case)
}
