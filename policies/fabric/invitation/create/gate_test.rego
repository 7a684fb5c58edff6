package fabric.invitation.create_test

import data.lib.check
import data.lib.fixture

id := fixture.key_id("cat")

invites(role) := fixture.asks(fixture.ann, {
	"request": {
		"name": "cat", "roles": [role], "groups": [], "email": "", "sponsor": "",
		"count": 1, "lifetime": fixture.day, "key": fixture.pem("cat"),
	},
	"records": {
		"invitation": fixture.absent(id), "key": fixture.absent(id),
		"principal": fixture.absent("cat"), "sponsor": fixture.ann,
	},
	"writes": {
		"invitation": object.union(fixture.invitation("cat", role), {"version": 0}),
		"key": fixture.new_key("cat", fixture.invitee("cat")),
	},
})

allowed := invites("operator")

assistant := object.union(invites("assistant"), {
	"request": {"sponsor": "oli"},
	"records": {"sponsor": fixture.oli},
	"writes": {"invitation": {"person": "oli", "sponsor": "oli"}},
})

admin(approver, key) := fixture.approved(invites("admin"), approver, {"name": "cat", "roles": "admin", "key": key})

cases := {
	"an operator": {"unmet": []},
	"by email": {"unmet": [], "request.email": "Cat@Example.com", "writes.invitation.person": "cat@example.com"},
	"ten machines": {"unmet": [], "from": invites("agent"), "request.count": 10, "writes.invitation.count": 10},
	"no machines": {"unmet": ["count"], "from": invites("agent"), "request.count": 0, "writes.invitation.count": 0},
	"two people": {"unmet": ["count"], "request.count": 2, "writes.invitation.count": 2},
	"an unknown role": {"unmet": ["roles"], "request.roles": ["root"], "writes.invitation.roles": ["root"]},
	"roles of two types": {"unmet": ["roles"], "request.roles.-": "agent", "writes.invitation.roles.-": "agent"},
	"a name that is taken": {"unmet": ["name"], "records.principal": fixture.principal("cat", "auditor")},
	"too long": {
		"unmet": ["lifetime"],
		"request.lifetime": fixture.shipped.limits.invitation + 1,
		"writes.invitation.expires": fixture.at(fixture.shipped.limits.invitation + 1),
	},
	"an assistant": {"unmet": [], "from": assistant},
	"a retired sponsor": {"unmet": ["sponsor"], "from": assistant, "records.sponsor.state": "retired"},
	"a machine as sponsor": {"unmet": ["sponsor"], "from": assistant, "records.sponsor.type": "agent"},
	"another sponsor": {"unmet": ["sponsor"], "from": assistant, "records.sponsor.id": "rae"},
	"an assistant as its own person": {"unmet": ["record"], "from": assistant, "writes.invitation.person": "cat"},
	"an admin": {"unmet": ["approval"], "from": invites("admin")},
	"an admin, approved": {"unmet": [], "from": admin(fixture.bob, id)},
	"an admin, approved by the inviter": {"unmet": ["approval"], "solo": [], "from": admin(fixture.ann, id)},
	"an admin, approved with another key": {"unmet": ["approval"], "from": admin(fixture.bob, fixture.key_id("x"))},
	"an admin, unasked": {"unmet": ["record"], "writes.invitation.roles": ["admin"]},
	"a key that is in use": {"unmet": ["record"], "records.key": fixture.key("cat", "bob"), "writes.key.version": 5},
}

test_gate[name] if {
	some name, case in cases
	check.passes("invitation.create", allowed, case)
}
