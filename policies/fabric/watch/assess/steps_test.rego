package fabric.watch.assess_test

import data.lib.check
import data.lib.fixture

# An outcome is the output, and what the watch notes besides its step.
quiet(step, why) := {"notes": {"assessments": 4, "tokens": 8000}, "output": {
	"step": step, "why": why, "ends": false, "due": true,
	"message": "", "deliver": false, "notice": object.get(fixture.shipped.coding.foreman.notices, step, ""),
}}

noting(outcome, notes) := object.union(outcome, {"notes": notes})

ending(outcome) := object.union(outcome, {"output": {"ends": true}, "notes": {"state": "stopped"}})

recorded(step, why) := object.union(
	quiet(step, why),
	{"output": {"message": fixture.shipped.coding.foreman.messages[step]}},
)

told(outcome) := object.union(outcome, {
	"output": {"deliver": true},
	"notes": {"spoken": true, "served": ["earlier", "first"]},
})

escalates(why) := ending(quiet("escalate", why))

# No model is asked, so nothing is counted.
barred(step, why) := ending({"notes": {}, "output": object.union(quiet(step, why).output, {"due": false})})

human := escalates("it needs a person")

last := noting(ending(quiet("limit", "that was its last assessment")), {"assessments": 20})

steer := noting(
	told(recorded("steer", "it looks stuck, off track or against its instructions")),
	{"steered": fixture.at(0)},
)

grace := quiet("grace", "a steer has had little time to work")

undelivered := escalates("a steer was not delivered")

undeliverable := escalates("a steer could not be delivered")

review := ending(recorded("finish_review", "the work looks finished, which is not completion"))

cut := quiet("insufficient", "there is no turn, or one was cut")

old := quiet("insufficient", "the evidence is too old")

verify := noting(recorded("verify", "the work looks done, and unchecked"), {"verifying": true})

resume := recorded("resume", "it settled with work left")

goes_on := quiet("continue", "nothing calls for a step")

failed := escalates("the assessment failed")

retires := barred("retire", "the user gave new input")

done := {"ready_to_finish": 0.85}

nearly(p) := object.union(done, p)

stuck := {"worker_stuck": 0.8}

unchecked := {"needs_verification": 0.65}

unfinished := {"implementation_complete": 0.74}

unsatisfied := {"requirements_satisfied": 0.79}

twentieth := {"records.watch.assessments": 19}

spoke := {"records.watch.spoken": true}

served := {"records.watch.served": ["first", "later"]}

record_only := {"records.watch.deliver": false}

mid_turn := {"request.settled": false, "records.watch.each_turn": true}

steered(ago, delivered) := {
	"records.watch.steered": fixture.at(0 - ago), "records.watch.spoken": true,
	"records.watch.served": ["first"], "request.delivered": delivered,
}

# As the plane tries the gate before a call, and asks it after one that failed.
uncalled := {"request.assessment.call": "", "request.assessment.probabilities": check.gone}

spent(tokens, patch) := object.union(patch, {"records.watch.tokens": tokens})

# The probabilities that differ from calm, a patch of the rest, and the outcome. A number is a row of the table.
rows := {
	"1: needs_human at 0.8": [{"needs_human": 0.8}, {}, human],
	"1 before 2": [{"needs_human": 0.8}, twentieth, noting(human, {"assessments": 20})],
	"1 before 3": [{"needs_human": 0.8, "worker_stuck": 1}, {}, human],
	"1 before 4": [nearly({"needs_human": 0.8}), {}, human],
	"2: the 19th assessment": [{}, {"records.watch.assessments": 18}, noting(goes_on, {"assessments": 19})],
	"2: the 20th": [{}, twentieth, last],
	"2 before 3": [stuck, twentieth, last],
	"2 before an undelivered steer": [{}, object.union(twentieth, steered(1, false)), last],
	"2 before 4": [done, twentieth, last],
	"3: worker_stuck at 0.8": [stuck, {}, steer],
	"3: work_off_track at 0.8": [{"work_off_track": 0.8}, {}, steer],
	"3: agents_md_drift at 0.8": [{"agents_md_drift": 0.8}, {}, steer],
	"3: 29 s after a steer": [stuck, steered(29, true), grace],
	"3: 30 s after": [stuck, steered(30, true), escalates("a steer did not help")],
	"3: a steer that helped": [{}, steered(30, true), goes_on],
	"3: an undelivered steer has no grace": [stuck, steered(1, false), undelivered],
	"3: an undelivered steer, before 4": [done, steered(1, false), undelivered],
	"3: a watch that only records": [stuck, record_only, undeliverable],
	"3: a watch that has spoken": [stuck, spoke, undeliverable],
	"3: an input that was served": [stuck, served, undeliverable],
	"3 before 4": [nearly(stuck), {}, steer],
	"3, in grace, before 4": [nearly(stuck), steered(29, true), grace],
	"3 before 5": [object.union(stuck, unchecked), {}, steer],
	"3 before 6": [object.union(stuck, unfinished), {}, steer],
	"4: each at its threshold": [done, {}, told(review)],
	"4: implementation_complete at 0.74": [nearly(unfinished), {}, told(resume)],
	"4: ready_to_finish at 0.84": [{"ready_to_finish": 0.84}, {}, goes_on],
	"4: requirements_satisfied at 0.79": [nearly(unsatisfied), {}, told(resume)],
	"4: tests_sufficient at 0.74": [nearly({"tests_sufficient": 0.74}), {}, goes_on],
	"4: needs_verification at 0.65": [nearly(unchecked), {}, told(verify)],
	"4: after a steer that helped": [done, steered(5, true), review],
	"4: only recorded": [done, record_only, review],
	"4: truncated": [done, {"request.truncated": true}, cut],
	"4: no turn": [done, {"request.assessment.turns": 0}, cut],
	"4: one turn, of 30 s ago": [done, {"request.assessment.turns": 1, "request.age": 30}, told(review)],
	"4: of 31 s ago": [done, {"request.age": 31}, old],
	"4: of 31 s ago, once it is assessed": [done, {"request.age": 20, "request.assessment.took": 11}, old],
	"4: of another revision": [
		done, {"request.state": fixture.edited.state},
		quiet("insufficient", "the evidence is of another revision"),
	],
	"5: each at its threshold": [unchecked, {}, told(verify)],
	"5: needs_verification at 0.64": [{"needs_verification": 0.64}, {}, goes_on],
	"5: implementation_complete at 0.74": [object.union(unchecked, unfinished), {}, told(resume)],
	"5: asked before": [unchecked, {"records.watch.verifying": true}, goes_on],
	"5: only recorded": [unchecked, record_only, verify],
	"5 before 6": [object.union(unchecked, unsatisfied), {}, told(verify)],
	"6: implementation_complete at 0.74": [unfinished, {}, told(resume)],
	"6: requirements_satisfied at 0.79": [unsatisfied, {}, told(resume)],
	"6: not settled": [unfinished, mid_turn, goes_on],
	"6: only recorded": [unfinished, record_only, resume],
	"6: one message for each watch": [unfinished, spoke, resume],
	"6: one message for each input": [unfinished, served, resume],
	"7: no progress is only recorded": [{"meaningful_progress": 0}, {}, goes_on],
	"7: nor does all progress count": [{"meaningful_progress": 1}, {}, goes_on],
	"failed: no answer": [{}, uncalled, failed],
	"failed: an answer that was not read": [{}, {"request.assessment.probabilities": check.gone}, failed],
	"failed: nine probabilities": [done, {"request.assessment.probabilities.meaningful_progress": check.gone}, failed],
	"failed: above 1": [{"ready_to_finish": 1.01}, {}, failed],
	"failed: below 0": [nearly({"needs_human": -0.01}), {}, failed],
	"failed: probabilities of no call": [done, {"request.assessment.call": ""}, failed],
	"input: the first is noted": [{}, {"records.watch.input": ""}, noting(goes_on, {"input": "first"})],
	"input: new": [done, {"request.input": "second"}, retires],
	"input: new, before it settles": [{}, {"request.input": "second", "request.settled": false}, retires],
	"input: new, before a limit": [{}, {"request.input": "second", "request.events": 120}, retires],
	"time: a second short of 15 minutes": [{}, {"records.watch.since": fixture.at(-899)}, goes_on],
	"time: 15 minutes": [done, {"records.watch.since": fixture.at(-900)}, barred("limit", "its time is up")],
	"events: 119": [{}, {"request.events": 119}, goes_on],
	"events: 120": [done, {"request.events": 120}, barred("limit", "it has seen as many events as it may")],
	"tokens: a call is due up to 40,000": [{}, spent(38000, uncalled), noting(failed, {"tokens": 40000})],
	"tokens: and not to 40,001": [{}, spent(38001, uncalled), barred("limit", "it has too few tokens left")],
	"tokens: a call that took more counts": [{}, spent(38001, {}), noting(goes_on, {"tokens": 40001})],
	"consent: the assessor has moved": [
		done, {"records.model.card.url": "http://b"},
		barred("escalate", "the assessor is no longer where the consent named"),
	],
}

input_of(p, patch) := json.patch(
	object.union(allowed, {"request": {"assessment": {"probabilities": p}}}),
	check.patch(patch),
)

test_steps[name] if {
	some name, [p, patch, outcome] in rows
	asked := input_of(p, patch)
	output := check.ask("watch.assess", "output", asked, "team")
	check.shows("output", object.remove(output, {"probabilities"}), outcome.output)
	changes := check.ask("watch.assess", "changes", asked, "team")
	check.shows("watch", changes.watch, object.union(outcome.notes, {"step": outcome.output.step}))
}

test_gives_the_probabilities if check.ask("watch.assess", "output", allowed, "team").probabilities == calm

test_gives_none_that_are_unsound if {
	output := check.ask("watch.assess", "output", input_of({"needs_human": 2}, {}), "team")
	not output.probabilities
}

test_gives_no_step_without_a_term[path] if {
	some path in ["coding/foreman/fresh", "coding/foreman/thresholds/needs_human"]
	lacking := json.remove(fixture.shipped, [path])
	asked := input_of(done, {})
	not check.ask("watch.assess", "output", asked, "team") with fixture.shipped as lacking
}

# Each of these lacks one thing for a finish review, which no spoilt field may make up for.
near_misses[name] := {"input": asked, "never": `"finish_review"`} if {
	some name, [p, patch, outcome] in rows
	p.ready_to_finish >= 0.84
	not outcome.output.step in {"finish_review", "resume", "verify"}
	asked := object.union(
		json.remove(input_of(p, patch), ["principal", "records/workspace", "records/hold"]),
		{"principal": {"id": "coder"}},
	)
}

legitimate_output := [["3: an undelivered steer, *", "/records/watch/steered removed", "there was then no steer"]]
