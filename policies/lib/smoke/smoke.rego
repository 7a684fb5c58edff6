# METADATA
# description: Whether a capability's latest smoke is a pass. A skip is not, nor is a success that checked nothing.
package lib.smoke

import data.lib.clock
import data.lib.evidence
import data.lib.record

passed(capability) if {
	some e in input.evidence.receipt
	e.digest == capability.smoke.receipt
	e.signer.type == "agent"
	evidence.stands(e)
	clock.within(e.admission.admitted, data.limits.smoke)

	e.predicate.mode == "smoke"
	e.predicate.outcome == "succeeded"
	e.predicate.contracts == [capability.digest]
	record.differ(e.predicate.build, "")
	checked(e.predicate)
}

checked(receipt) if {
	{check.phase | some check in receipt.checks} == {"dry_run", "live"}
	every check in receipt.checks {
		check.passed == true
	}
}

problem(capability) := "no smoke of this contract has finished" if {
	not capability.smoke
} else := "the latest smoke was skipped: its agent does not have the provider" if {
	capability.smoke.outcome == "skipped"
} else := "the latest smoke failed" if {
	capability.smoke.outcome != "succeeded"
} else := "the latest smoke checked nothing in its live run, is too old, or was signed with a revoked key"
