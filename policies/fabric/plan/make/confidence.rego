package fabric.plan.make

import data.lib.lineage
import data.lib.plan
import data.lib.record

# No part is a model's word on itself. A specialist's concern is a check that failed, and so can only lower it.
output := {
	"score": score, "course": plan.course(score), "checks": checks, "coverage": coverage,
	"history": weakest[0], "weakest": weakest[1], "attempts": weakest[2],
}

score := floor(((checks * coverage) * weakest[0]) / 10000) if made.missing == []

score := 0 if is_object(made.missing[0])

# The thousandth keeps binary fractions from rounding a whole percentage down.
checks := floor((100 * product([factor(check) | some check in made.checks])) + 0.001) if is_array(made.checks)

factor(check) := 1 if {
	check.passed == true
} else := data.planning.checks[check.id] / 100 if {
	check.passed == false
} else := 0

coverage := floor(sum(weights) / count(weights)) if weights != []

coverage := 100 if weights == []

weights := array.concat(
	[object.get(data.planning.sources, value.from, 0) | some value in made.values],
	[0 | some lack in made.missing; lack.kind == "value"],
)

# Its rate, its name, and how many attempts that is of. Only what writes has a field record.
weakest := min(rates | {[100, "", 0]}) if count(rates) == count(writers)

writers contains capability if {
	some pin in made.capabilities
	capability := pinned(pin)
	capability.effect != "read"
}

rates contains [rate, capability.id, field.succeeded + field.failed] if {
	some capability in writers
	some read in input.records.fields
	read.id == lineage.track(capability)
	field := record.or_else(read, {"succeeded": 0, "failed": 0})
	good := field.succeeded + data.planning.prior.succeeded
	rate := floor((100 * good) / ((good + field.failed) + data.planning.prior.failed))
}
