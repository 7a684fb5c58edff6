package fabric.operation.finish

import data.lib.record
import data.lib.smoke

import input.records.operation as op
import input.writes.operation as ended

# A smoke's result goes on its capability whether it passed or not, and nothing else touches one.
smoke_recorded if {
	op.mode == "smoke"
	op.capabilities == [{"name": input.records.capability.id, "digest": input.records.capability.digest}]
	ended.state in {"succeeded", "failed"}
	record.sets(input.records.capability, input.writes.capability, {
		"smoke": {"receipt": signed.digest, "outcome": receipt.outcome},
		"failing": failing(receipt.outcome),
	})
}

smoke_recorded if {
	tests_nothing
	record.unwritten("capability")
}

tests_nothing if op.mode in {"live", "dry_run"}

tests_nothing if ended.state in {"queued", "cancelled"}

tests_nothing if {
	input.records.capability.id == op.capabilities[0].name
	record.differ(input.records.capability.digest, op.capabilities[0].digest)
}

failing("succeeded") := false if smoke.checked(receipt)

# A success that checked nothing is recorded, unless it would put a failing capability back to work.
failing("succeeded") := false if input.records.capability.state == "candidate"

failing("succeeded") := false if input.records.capability.failing == false

failing("skipped") := input.records.capability.failing

failing(outcome) if outcome in {"failed", "not_started", "unknown"}
