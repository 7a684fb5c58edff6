# METADATA
# description: No step starts after this entry, and those that are running are asked to stop. Nothing is rolled back.
package fabric.run.stop

import data.lib.record
import data.lib.standing

run := input.records.run

requires["running"] := {"says": "the run is not over", "next": "fabric get run"}

met contains "running" if {
	run.id == input.request.run
	run.state in {"running", "stopped"}
}

detail["running"] := standing.status(run)

changes := {"run": {"state": "stopped", "stop": standing.stop}}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
