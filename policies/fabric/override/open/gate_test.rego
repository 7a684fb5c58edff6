package fabric.override.open_test

import data.lib.check
import data.lib.fixture

opens(admin, seconds) := fixture.asks(admin, {
	"request": {"reason": "The release is down.", "lifetime": seconds},
	"records": {"principal": admin},
	"writes": {"principal": object.union(admin, {"override": {
		"request": fixture.digest("req-1"), "opened": fixture.at(0), "expires": fixture.at(seconds),
		"approved": [], "reviewer": "",
	}})},
})

allowed := opens(fixture.ann, 3600)

again := opens(fixture.overriding(fixture.ann, ["req-0"]), 60)

cases := {
	"for the first time": {"unmet": []},
	"after a review": {"unmet": [], "from": again, "records.principal.override.reviewer": "bob"},
	"while one is open": {"unmet": ["reviewed"], "from": again},
	"after one that expired": {"unmet": ["reviewed"], "from": again, "records.principal.override.expires": fixture.at(-1)},
	"no reason": {"unmet": ["reason"], "request.reason": " \n"},
	"for too long": {"unmet": ["lifetime"], "from": opens(fixture.ann, 3601)},
	"for someone else": {"unmet": ["record"], "principal": fixture.bob},
}

test_gate[name] if {
	some name, case in cases
	check.passes("override.open", allowed, case)
}

test_it_is_off_until_actions_are_listed if {
	off := object.union(fixture.options, {"override": {"actions": []}})
	check.passes("override.open", allowed, {"unmet": ["enabled"]}) with fixture.options as off
}

legitimate := [["*", "/records/principal/override removed", "it is then the admin's first"]]
