# METADATA
# description: |
#   A private memory. Retrieval, evaluation and decision come in that order, each citing those before it,
#   so replacing one takes the later ones out of the chain.
package fabric.fractal.remember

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

requires["length"] := {"says": "the text is short enough", "next": "keep to what the next process needs"}

met contains "length" if record.at_most(fractal.screening.words, data.coding.memory.words)

detail["length"] := sprintf("%d words; the limit is %d", [fractal.screening.words, data.coding.memory.words])

# One line is enough for a process that cannot be written to, and says nothing of another's.
met contains id if {
	not fractal.open
	some id in {"order", "cites", "replaces"}
}

earlier := fractal.standing(input.request.replaces)

requires["order"] := {
	"says": "it is a note, or the next of retrieval, evaluation and decision",
	"next": "write the one that is next; to correct one that is there, name it in replaces",
}

met contains "order" if input.request.role == "note"

met contains "order" if input.request.role == fractal.stages[count(earlier)]

detail["order"] := sprintf("next is %s", [array.concat(fractal.stages, ["fractal_finish"])[count(earlier)]])

requires["cites"] := {
	"says": "it cites the acknowledgment and, unless it is a note, each stage before it",
	"next": "add them to cites",
}

due := [fractal.process.id] if {
	input.request.role == "note"
} else := array.concat([fractal.process.id], array.slice(earlier, 0, stage)) if {
	some stage, name in fractal.stages
	name == input.request.role
}

met contains "cites" if {
	is_array(input.request.cites)
	every id in due {
		id in input.request.cites
	}
}

detail["cites"] := sprintf("cite %s", [concat(", ", due)])

requires["replaces"] := {
	"says": "what it replaces is a memory of the caller's, about this repository, that still stands",
	"next": "fractal_recall",
}

replaced := input.records.replaced

met contains "replaces" if input.request.replaces == ""

met contains "replaces" if {
	[replaced.id, replaced.state] == [input.request.replaces, "active"]
	[replaced.principal, replaced.about] == [input.principal.id, fractal.about]
	is_object(replaced.fractal)
}

chain := earlier if input.request.role == "note"

chain := array.concat(earlier, [input.request.id]) if input.request.role in fractal.stages

changes["memory"] := fractal.memory(object.filter(input.request, {"role", "cites", "replaces"}))

changes["process"] := {"chain": chain}

changes["replaced"] := {"state": "superseded"} if input.request.replaces != ""

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if {
	object.keys(changes) - {"replaced"} == {"memory", "process"}
	record.follows(changes)
}
