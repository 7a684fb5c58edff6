package fabric.content.erase

# The states in which a record no longer needs what it rests on. Any other kind or state does: capabilities,
# graphs, procedures and stops always. A casebook has the state of its capability.
over := {
	"request": {"granted", "rejected", "denied", "expired"},
	"operation": {"succeeded", "failed", "cancelled", "expired", "abandoned"},
	"run": {"succeeded", "failed"},
	"commission": {"expired", "revoked"},
	"acquisition": {"met", "dismissed"},
	"lesson": {"candidate", "dismissed"},
	"casebook": {"candidate", "qualified", "production"},
	"agent": {"retired", "revoked"},
	"plan": {"proposed", "accepted", "superseded"},
	"advice": {"answered", "unusable", "discarded"},
	"subject": {""},
	"statement": {""},
}

requires["unused"] := {
	"says": "no live authority or open work rests on it",
	"next": "end that first, or leave out what it needs",
}

# The records of the named decisions are read. What else rests on their content is the plane's word.
met contains "unused" if {
	all_over("request", input.records.requests)
	all_over("operation", input.records.operations)
	all_over("run", input.records.runs)
	is_array(input.observed.uses)
	every use in input.observed.uses {
		use.state in over[use.kind]
	}
}

all_over(kind, records) if {
	is_array(records)
	every read in records {
		read.state in over[kind]
	}
}

detail["unused"] := sprintf("it is needed by %s", [concat("; ", needs)]) if needs != []

needs := [concat("", [naming(use), others(use.count)]) |
	some use in input.observed.uses
	not use.state in object.get(over, use.kind, set())
]

naming(use) := sprintf("the stop on %s %s", [use.kind, use.id]) if {
	use.kind in {"workspace", "agent"}
} else := sprintf("the cases of %s (%s)", [use.id, use.state]) if {
	use.kind == "casebook"
} else := sprintf("%s %s (%s)", [use.kind, use.id, use.state])

others(1) := ""

others(n) := sprintf(" and %d more", [n - 1]) if n > 1
