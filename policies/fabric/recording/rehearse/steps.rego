package fabric.recording.rehearse

import data.lib.pins

effects[capability.id] := capability.effect if some capability in input.records.capabilities

requires["capabilities"] := {
	"says": "its capabilities are in pilot or production, as for any run",
	"next": "fabric capability pilot NAME",
}

states := {"pilot", "production"}

met contains "capabilities" if pins.fit(workflow, states)

detail["capabilities"] := pins.unfit(workflow, states)

requires["grade"] := {
	"says": "each step is exact, and each that writes is exact_provider_verified, on an attestation that stands",
	"next": "fabric recording show {recording} says why not; exclude the step, or record it again",
}

met contains "grade" if {
	every step in analysed.steps {
		graded(step)
	}
}

graded(step) if [step.grade, effects[step.capability]] == ["exact_provider_observed", "read"]

graded(step) if {
	step.grade == "exact_provider_verified"
	stands(step.rests)
}

proofs contains step.rests if {
	some step in analysed.steps
	step.grade == "exact_provider_verified"
}

detail["grade"] := sprintf("these are not: %s", [concat(", ", names)]) if {
	names := [step.name | some step in analysed.steps; not graded(step)]
	names != []
}

requires["reviewed"] := {
	"says": "a person has confirmed or revised each step",
	"next": "fabric recording confirm {recording} STEP ..., and then analyse it again",
}

met contains "reviewed" if {
	every step in analysed.steps {
		step.reviewed == true
	}
}

detail["reviewed"] := sprintf("these are not: %s", [concat(", ", names)]) if {
	names := [step.name | some step in analysed.steps; step.reviewed != true]
	names != []
}
