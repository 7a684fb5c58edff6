# METADATA
# description: What making a plan and accepting one both go by.
package lib.plan

import data.lib.caller
import data.lib.evidence
import data.lib.record
import data.lib.vouch

# The caller may follow this plan, or accept it.
ours(_) if caller.personal

ours(this) if input.principal.id == this.requester

# A value is not from a source, or its source is authoritative for the caller, at that revision.
sourced(value, _) if record.differ(value.from, "source")

sourced(value, asker) if {
	some source in input.records.sources
	[source.address, source.revision] == [value.by, value.revision]
	some voucher in input.records.vouchers
	voucher.id == concat("/", [source.id, asker])
	vouch.holds(evidence.among(input.evidence.vouch, voucher.evidence), source, asker)
}

# The course for a score, under the policy in force.
course(score) := "proceed" if {
	record.at_most(data.planning.courses.proceed, score)
} else := "verify" if {
	record.at_most(data.planning.courses.verify, score)
} else := "escalate" if {
	record.at_most(data.planning.courses.escalate, score)
} else := "stop"
