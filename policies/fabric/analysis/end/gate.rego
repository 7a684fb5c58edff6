# METADATA
# description: An analysis counts whole or not at all, and only exact evidence becomes a step of its graph.
package fabric.analysis.end

import data.lib.clock
import data.lib.evidence
import data.lib.record
import data.lib.recording

analysis := recording.analysis

analysed := evidence.sealed(input.evidence.analysis, input.request.seal.digest)

requires["running"] := {"says": "this very analysis is running", "next": "fabric recording analyse {recording}"}

met contains "running" if {
	recording.named
	[analysis.state, analysis.round] == ["running", input.request.round]
}

# One line is enough for an id that names nothing.
met contains id if {
	recording.unknown
	some id in (object.keys(requires) - {"running"})
}

failed if {
	record.differ(input.request.cause, "")
	record.lacks(input.request, {"seal", "content"})
}

met contains id if {
	failed
	some id in ["whole", "exact"]
}

requires["whole"] := {"says": "the plane has sealed all of it, by its deadline", "next": "analyse it again"}

met contains "whole" if {
	[analysed.recording, analysed.content] == [recording.this.id, input.request.content.digest]
	record.at_most(analysis.revision, analysed.revision)
	record.at_most(analysed.revision, recording.this.revision)
	clock.within(analysis.started, analysis.deadline)
}

requires["exact"] := {
	"says": "no step of its graph rests on pictures or context, whatever was said of it",
	"next": "record it again, with the application's adapter",
}

met contains "exact" if {
	is_array(analysed.steps)
	every step in analysed.steps {
		step.grade in {"exact_provider_verified", "exact_provider_observed"}
	}
}

outcome := {"state": "failed", "cause": input.request.cause} if {
	failed
} else := {
	"state": "succeeded", "revision": analysed.revision,
	"seal": input.request.seal.digest, "content": input.request.content.digest,
}

changes := {"recording": {"analysis": object.union(analysis, outcome)}}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
