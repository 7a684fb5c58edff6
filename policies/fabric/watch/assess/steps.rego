package fabric.watch.assess

import data.lib.assessor
import data.lib.clock
import data.lib.record

import input.request

terms := data.coding.foreman

at := terms.thresholds

p := assessment.probabilities

because(step, why) := {"step": step, "why": why}

# What ends a watch before any text goes to a model.
barred := because("retire", "the user gave new input") if {
	not this.input in {"", request.input}
} else := because("limit", "its time is up") if {
	not clock.within(this.since, this.limits.lifetime)
} else := because("limit", "it has seen as many events as it may") if {
	not record.at_most(request.events + 1, this.limits.events)
} else := because("limit", "it has too few tokens left") if {
	not affordable
} else := because("escalate", "the assessor is no longer where the consent named") if {
	not assessor.is(this.consent)
}

affordable if record.at_most(this.tokens + assessment.tokens, this.limits.tokens)

# What a call came to is known only afterwards, and is held against the next.
affordable if record.differ(assessment.call, "")

default due := false

due if not barred

# The first that fits.
picked := barred if {
	barred
} else := because("escalate", "the assessment failed") if {
	not assessed
} else := because("escalate", "it needs a person") if {
	p.needs_human >= at.needs_human
} else := because("limit", "that was its last assessment") if {
	not record.at_most(this.assessments + 2, this.limits.assessments)
} else := because("escalate", "a steer was not delivered") if {
	this.steered
	not request.delivered == true
} else := correction if {
	astray
} else := review if {
	finished
} else := because("verify", "the work looks done, and unchecked") if {
	p.needs_verification >= at.needs_verification
	p.implementation_complete >= at.implementation_complete
	this.verifying == false
} else := because("resume", "it settled with work left") if {
	request.settled == true
	unfinished
} else := because("continue", "nothing calls for a step")

names := {
	"implementation_complete", "requirements_satisfied", "tests_sufficient", "needs_verification", "ready_to_finish",
	"meaningful_progress", "worker_stuck", "work_off_track", "agents_md_drift", "needs_human",
}

assessed if {
	every name in names {
		is_number(p[name])
		p[name] >= 0
		p[name] <= 1
	}
}

astray if {
	some name in {"worker_stuck", "work_off_track", "agents_md_drift"}
	p[name] >= at.astray
}

correction := because("grace", "a steer has had little time to work") if {
	clock.within(this.steered, terms.grace)
} else := because("escalate", "a steer did not help") if {
	this.steered
} else := because("steer", "it looks stuck, off track or against its instructions") if {
	may_speak
} else := because("escalate", "a steer could not be delivered")

# One message for each watch, and one for each of the user's inputs.
may_speak if {
	[this.deliver, this.spoken] == [true, false]
	record.differ(this.served, request.input)
}

finished if {
	p.implementation_complete >= at.implementation_complete
	p.ready_to_finish >= at.ready_to_finish
	p.requirements_satisfied >= at.requirements_satisfied
	p.tests_sufficient >= at.tests_sufficient
	p.needs_verification < at.needs_verification
}

review := because("insufficient", "there is no turn, or one was cut") if {
	not whole
} else := because("insufficient", "the evidence is too old") if {
	not record.at_most(request.age + assessment.took, terms.fresh)
} else := because("finish_review", "the work looks finished, which is not completion") if {
	is_string(request.seen)
	request.seen == request.state
} else := because("insufficient", "the evidence is of another revision")

whole if {
	request.truncated == false
	record.at_most(1, assessment.turns)
}

unfinished if p.implementation_complete < at.implementation_complete

unfinished if p.requirements_satisfied < at.requirements_satisfied
