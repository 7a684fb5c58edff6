package fabric.operation.start

import data.lib.operation
import data.lib.record

import input.records.agent
import input.records.operation as op

requires["targets"] := {
	"says": "no running or unknown write overlaps its targets",
	"next": "fabric get operation ID shows what that write waits for",
}

met contains "targets" if {
	op.effect == "read"
	input.writes.roots == []
}

met contains "targets" if {
	op.effect in {"write", "external"}
	{root.id | some root in input.records.roots} == {root_id(target) | some target in op.targets}
	count(input.writes.roots) == count(input.records.roots)
	every target in op.targets {
		root_id(target)
	}
	every i, root in input.records.roots {
		takes(root, input.writes.roots[i])
	}
}

takes(root, written) if {
	wanted := [{"operation": op.id, "key": target.key} | some target in op.targets; root_id(target) == root.id]
	written == {"id": root.id, "version": root.version, "locks": array.concat(locks(root), wanted)}
	record.at_most(count(hex.encode(json.marshal(written.locks))) / 2, data.limits.locks)
	every lock in locks(root) {
		every other in wanted {
			apart(lock.key, other.key)
		}
	}
}

locks(root) := [] if record.absent(root, root.id)

locks(root) := root.locks if record.exists(root)

# Keys are case-folded and normalised, and end in a slash.
apart(a, b) if [startswith(a, b), startswith(b, a)] == [false, false]

root_id(target) := concat(":", [owner(offered.shared), offered.name]) if {
	some offered in agent.roots
	offered.name == operation.root(target.path)
}

owner(true) := "*"

owner(false) := agent.id

detail["targets"] := sprintf("its target is locked by %s", [concat(", ", holders)]) if holders != set()

detail["targets"] := "a root of its targets is gone, or has too many unknown writes" if holders == set()

holders contains lock.operation if {
	some root in input.records.roots
	some lock in root.locks
	some target in op.targets
	root_id(target) == root.id
	not apart(lock.key, target.key)
}
