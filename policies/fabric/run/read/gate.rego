# METADATA
# description: The plane may have an agent read back, and send, only files that a step of a run wrote.
package fabric.run.read

import data.lib.clock
import data.lib.place
import data.lib.record

run := input.records.run

wrote := input.records.wrote

requires["running"] := {"says": "the run is going on", "next": "fabric get run {run}"}

met contains "running" if {
	[run.id, run.round] == [input.request.step.run, input.request.step.round]
	[run.state, run.mode] == ["running", "live"]
}

requires["files"] := {"says": "the step succeeded, and the files are among its targets", "next": "fabric get run {run}"}

met contains "files" if {
	input.records.step.id == place.id(input.request.step)
	[wrote.id, wrote.state] == [input.records.step.operation, "succeeded"]
	is_string(paths[0])
	every path in paths {
		some target in wrote.targets
		target.path == path
	}
}

paths := sort(object.keys(input.request.files))

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if {
	op := input.writes.operation
	op.id == input.request.id
	record.creates(input.records.operation, op, object.union({true: {"send": paths}, false: {}}[input.request.send], {
		"state": "queued", "mode": "read_back", "effect": "read", "step": input.request.step,
		"requester": run.requester, "request": input.request.digest, "ticket": run.ticket, "agent": wrote.agent,
		"provider": "", "capabilities": [], "sources": paths, "targets": [],
		"time_limit": data.limits.operation.read_back, "expires": op.expires,
		"approvals": [], "fence": 0, "locked": [], "stop": false, "settled_by": "",
	}))
	clock.ahead(op.expires, data.limits.operation.queue)
}
