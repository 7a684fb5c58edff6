# METADATA
# description: A process closes once, on its three memories, with a hand-off for the next.
package fabric.fractal.finish

import data.lib.fractal
import data.lib.record

requires["process"] := {
	"says": "the process is the caller's, and is open",
	"next": "check the acknowledgment with fractal_status; only for new work, fractal_begin",
}

met contains "process" if fractal.open

requires["no_secrets"] := {"says": "the text holds no secret", "next": "say where the secret is kept, not what it is"}

met contains "no_secrets" if fractal.no_secrets

detail["no_secrets"] := fractal.secrets

requires["no_transcript"] := {"says": "the text is no transcript", "next": "say what was learnt, not who said what"}

met contains "no_transcript" if fractal.no_transcript

detail["no_transcript"] := fractal.transcript

chain := fractal.standing("")

requires["durable_closure_path_unavailable"] := {
	"says": "the process has a retrieval, an evaluation and a decision, and each still stands",
	"next": "write those that are missing with fractal_remember, in that order",
}

# One line is enough for a process that has closed.
met contains "durable_closure_path_unavailable" if fractal.process.state == "finished"

met contains "durable_closure_path_unavailable" if {
	fractal.open
	count(chain) == count(fractal.stages)
	every i, m in input.records.chain {
		[m.fractal.process, m.fractal.role] == [fractal.process.id, fractal.stages[i]]
		every id in array.concat([fractal.process.id], array.slice(chain, 0, i)) {
			id in m.fractal.cites
		}
	}
}

detail["durable_closure_path_unavailable"] := sprintf("it lacks: %s", [concat(", ", missing)]) if {
	fractal.open
	missing := array.slice(fractal.stages, count(chain), count(fractal.stages))
	missing != []
}

words := data.coding.memory.handoff

requires["length"] := {"says": "the hand-off is neither too short nor too long", "next": "rewrite it"}

met contains "length" if {
	record.at_most(words.least, fractal.screening.words)
	record.at_most(fractal.screening.words, words.most)
}

detail["length"] := sprintf("%d words; give %d to %d", [fractal.screening.words, words.least, words.most])

requires["sections"] := {
	"says": "the hand-off has Delta:, Anchors: and Next:, once each and in that order",
	"next": "begin a line with each: what changed, where to look, and what to do next",
}

met contains "sections" if fractal.screening.sections == ["Delta", "Anchors", "Next"]

detail["sections"] := sprintf("it has: %s", [concat(", ", fractal.screening.sections)]) if {
	fractal.screening.sections != []
}

changes := {
	"memory": fractal.memory({"role": "handoff", "cites": array.concat([fractal.process.id], chain), "replaces": ""}),
	"process": {"state": "finished", "handoff": input.request.id},
}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
