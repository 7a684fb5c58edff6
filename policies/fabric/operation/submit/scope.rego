package fabric.operation.submit

import data.lib.evidence
import data.lib.record
import data.lib.scope

import input.records.capabilities
import input.records.run
import input.writes.operation as op

requires["scope"] := {
	"says": "under a commission, its capabilities are in production, and its agent, paths and arguments are in scope",
	"next": "fabric get commission {commission}",
}

met contains "scope" if {
	run.id == input.request.step.run
	record.lacks(run, {"commission"})
}

met contains "scope" if {
	op.agent in charter.agents
	every path in op.sources {
		readable(path)
	}
	every target in op.targets {
		scope.within(target.path, charter.write)
	}
	every i, call in input.request.calls {
		capabilities[i].state == "production"
		every name, value in call.arguments {
			scope.bounded(charter, concat(".", [steps[i].name, name]), value)
		}
	}
}

charter := evidence.sealed(input.evidence.charter, run.commission.digest).commission

readable(path) if scope.within(path, array.concat(charter.read, charter.write))

readable(path) if startswith(path, "handoff:")

detail["scope"] := sprintf("these are not: %s", [concat(", ", outside)]) if {
	outside != set()
} else := "the commission's charter was revoked" if {
	run.commission
	not charter
}

outside contains sprintf("%s (%s)", [capability.id, capability.state]) if {
	charter
	some capability in capabilities
	capability.state != "production"
}

outside contains sprintf("the agent %s", [op.agent]) if {
	charter
	not op.agent in charter.agents
}

outside contains sprintf("reading %s", [path]) if {
	charter
	some path in op.sources
	not readable(path)
}

outside contains sprintf("writing %s", [target.path]) if {
	charter
	some target in op.targets
	not scope.within(target.path, charter.write)
}

outside contains argument if {
	charter
	some i, call in input.request.calls
	some name, value in call.arguments
	argument := concat(".", [steps[i].name, name])
	not scope.bounded(charter, argument, value)
}
