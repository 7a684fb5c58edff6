# METADATA
# description: |
#   The Intelligence Gateway. It lets one qualified specialist see one envelope, and only where rules fall short.
#   Each call is then routed as the caller's own. How far rules got is the plane's word.
package fabric.advice.ask

import data.lib.advice
import data.lib.evidence
import data.lib.record

request := input.request

requires["needed"] := {
	"says": "rules do not suffice, and a model is wanted",
	"next": "nothing: rules suffice when one family matches and every input is bound",
}

met contains "needed" if {
	request.rules.declined == false
	record.at_most(1, request.rules.open + request.rules.unbound)
}

met contains "needed" if {
	request.rules.declined == false
	request.role in {"verification", "art"}
}

requires["enabled"] := {"says": "advice is switched on", "next": "fabric advice status"}

met contains "enabled" if advice.enabled

detail["enabled"] := advice.problem

requires["running"] := {"says": "the workspace is not stopped", "next": "fabric resume"}

met contains "running" if record.lacks(input.records.workspace, {"stop"})

requires["branch"] := {"says": "advice may be asked for its branch", "next": "see advice.branches in the policy's data"}

met contains "branch" if request.branch == ""

met contains "branch" if {
	is_string(request.branch)
	some pattern in data.advice.branches
	glob.match(pattern, ["/"], request.branch)
}

requires["budget"] := {"says": "its budget is within the policy's", "next": "see advice.budget in the policy's data"}

met contains "budget" if {
	every name in ["calls", "tokens", "seconds"] {
		record.at_most(1, request.budget[name])
		record.at_most(request.budget[name], data.advice.budget[name])
	}
}

requires["specialist"] := {
	"says": "the model has passed the role's test set, and is the same model still",
	"next": "an admin runs: fabric advice qualify ROLE",
}

specialist := input.records.specialist

met contains "specialist" if {
	request.lane in data.advice.lanes[request.role]
	specialist.id == concat("/", [request.role, request.model])
	[specialist.state, specialist.exam, specialist.weights] == ["qualified", request.exam, request.weights]
	[input.records.model.id, input.records.model.state] == [request.model, "active"]
	evidence.sealed(input.evidence.marks, specialist.seal)
	whereabouts(specialist.card) == whereabouts(input.records.model.card)
}

whereabouts(card) := object.filter(card, {"name", "api", "url", "nodes", "upstream"}) if is_string(card.name)

detail["specialist"] := sprintf("no model has qualified for %s", [request.role]) if {
	request.model == ""
} else := sprintf("%s has not qualified for %s", [request.model, request.role]) if {
	not specialist.state == "qualified"
} else := sprintf("%s is not served in the lane %s", [request.role, request.lane]) if {
	not request.lane in data.advice.lanes[request.role]
} else := sprintf("%s, or the test set, has changed since it qualified", [request.model])

changes := {"advice": {
	"state": "open", "principal": input.principal.id, "role": request.role, "branch": request.branch,
	"model": request.model, "envelope": request.envelope, "budget": request.budget, "since": input.now, "calls": [],
}} if {
	record.absent(input.records.advice, trim_left(concat("/", [request.about, request.id]), "/"))
}

requires["record"] := {"says": "what would be written is what was asked for", "next": "mend the other lines first"}

met contains "record" if record.follows(changes)
