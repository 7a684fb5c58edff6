package fabric.run.read_test

import data.lib.check
import data.lib.fixture

path := "out:art/A.png"

allowed := fixture.lean(fixture.asks(fixture.plane, {
	"request": {"step": fixture.resize_place, "files": {path: fixture.digest("small a")}, "send": false},
	"records": {
		"operation": fixture.absent("req-1"), "run": fixture.attended_run,
		"step": {"id": "run-1/resize/0", "version": 41, "operation": "op-1"},
		"wrote": {"id": "op-1", "version": 42, "state": "succeeded", "agent": "station", "targets": fixture.queued.targets},
	},
	"writes": {"operation": object.union_n([fixture.queued, fixture.read, {
		"id": "req-1", "version": 0, "request": fixture.digest("req-1"), "mode": "read_back", "step": fixture.resize_place,
		"provider": "", "capabilities": [], "sources": [path], "time_limit": fixture.shipped.limits.operation.read_back,
	}])},
}))

cases := {
	"a check": {"unmet": []},
	"a hand-off": {"unmet": [], "request.send": true, "writes.operation.send": [path]},
	"sent unasked": {"unmet": ["record"], "writes.operation.send": [path]},
	"on another agent": {"unmet": ["record"], "writes.operation.agent": "laptop"},
	"a stopped run": {"unmet": ["running"], "records.run.state": "stopped"},
	"a dry run": {"unmet": ["running"], "records.run.mode": "dry_run"},
	"another run": {"unmet": ["running"], "records.run.id": "run-9"},
	"a file that it did not write": {"unmet": ["files"], "records.wrote.targets.0.path": "out:art/B.png"},
	"no file": {"unmet": ["files"], "request.files": {}, "writes.operation.sources": []},
	"an unknown write": {"unmet": ["files"], "records.wrote.state": "unknown"},
	"another step": {"unmet": ["files"], "records.step.id": "run-1/resize/1"},
	"another operation": {"unmet": ["files"], "records.wrote.id": "op-9"},
}

test_gate[name] if {
	some name, case in cases
	check.passes("run.read", allowed, case)
}
