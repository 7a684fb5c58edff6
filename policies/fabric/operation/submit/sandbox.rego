package fabric.operation.submit

import data.lib.confinement
import data.lib.record

import input.records.run
import input.writes.operation as op

requires["sandbox"] := {
	"says": "a rehearsal writes only in its sandbox, and nothing else writes in one or uses live control",
	"next": "fabric recording rehearse RECORDING key=value ...",
}

met contains "sandbox" if {
	free
	untouched
}

met contains "sandbox" if {
	is_string(run.confined.sandbox)
	[run.id, run.confined.agent] == [input.request.step.run, op.agent]
	every target in op.targets {
		confinement.holds(run.confined.root, target.path)
	}
}

detail["sandbox"] := sprintf("it is confined to %s on %s", [run.confined.root, run.confined.agent])

free if plain

free if {
	is_object(input.request.step)
	record.lacks(run, {"confined"})
}

untouched if input.request.dry_run == true

untouched if {
	record.differ(op.provider, confinement.provider)
	every target in op.targets {
		startswith(target.path, confinement.prefix) == false
	}
}

# A person approves each write of a rehearsal, whatever its capabilities have earned.
least := 1 if {
	is_object(run.confined)
	op.effect != "read"
}
