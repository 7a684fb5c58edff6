package fabric.watch.assess

import data.lib.assessor
import data.lib.clock
import data.lib.record

terms := data.coding.foreman

at := terms.thresholds

p := measured.probabilities

because(step, why) := {"step": step, "why": why}

# A row whose fact is missing would be passed over for a later one, so no step is given without them all.
formed if {
	every n in [
		request.events, request.age, measured.took, measured.tokens, this.assessments, this.tokens,
		this.limits.lifetime, this.limits.assessments, this.limits.events, this.limits.tokens,
		terms.grace, terms.fresh, at.needs_human, at.astray, at.implementation_complete, at.ready_to_finish,
		at.requirements_satisfied, at.tests_sufficient, at.needs_verification,
	] {
		is_number(n)
	}
	every flag in [request.settled, request.delivered, request.truncated, this.deliver, this.spoken, this.verifying] {
		is_boolean(flag)
	}
	every text in array.concat(this.served, [
		request.input, request.seen, request.state, measured.call, input.now,
		this.input, this.brief, this.since, object.get(this, "steered", ""),
	]) {
		is_string(text)
	}
}

# What ends a watch at any moment.
over := because("retire", "the user gave new input") if {
	not this.input in {"", request.input}
} else := because("limit", "its time is up") if {
	not clock.within(this.since, this.limits.lifetime)
} else := because("limit", "it has seen as many events as it may") if {
	not record.at_most(request.events + 1, this.limits.events)
} else := because("limit", "it has too few tokens left") if {
	not affordable
}

# No text goes to a model after one of these.
barred := over if {
	over
} else := because("escalate", "the assessor is no longer where the consent named") if {
	not consented
}

consented if assessor.is(this.consent)

affordable if record.at_most(this.tokens + measured.tokens, this.limits.tokens)

# What a call came to is known only afterwards, and is held against the next.
affordable if record.differ(measured.call, "")

default due := false

due if not barred

# The first that fits.
picked := barred if {
	barred
} else := because("escalate", failed) if {
	not answered
} else := because("escalate", "it needs a person") if {
	p.needs_human >= at.needs_human
} else := because("limit", "that was its last assessment") if {
	not record.at_most(this.assessments + 2, this.limits.assessments)
} else := because("escalate", "a steer was not delivered") if {
	this.steered
	request.delivered == false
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

default failed := "the assessment failed"

failed := "the assessment failed: the answer was not ten whole percentages" if {
	measured.failure in {"schema", "malformed"}
} else := sprintf("the assessment failed (%s); see fabric model status", [measured.failure]) if {
	measured.failure
}

names := {
	"implementation_complete", "requirements_satisfied", "tests_sufficient", "needs_verification", "ready_to_finish",
	"meaningful_progress", "worker_stuck", "work_off_track", "agents_md_drift", "needs_human",
}

answered if {
	record.differ(measured.call, "")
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
	not request.input in this.served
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
	not record.at_most(request.age + measured.took, terms.fresh)
} else := because("finish_review", "the work looks finished, which is not completion") if {
	request.seen == request.state
} else := because("insufficient", "the evidence is of another revision")

whole if {
	request.truncated == false
	record.at_most(1, measured.turns)
}

unfinished if p.implementation_complete < at.implementation_complete

unfinished if p.requirements_satisfied < at.requirements_satisfied
