# METADATA
# description: What becomes of an operation, and of its locks, when a lease ends.
package lib.lease

import data.lib.record

# The lease is known to have changed nothing.
retried(op) := "cancelled" if op.stop == true

retried(op) := "failed" if {
	op.stop == false
	record.at_most(data.limits.operation.attempts, op.fence)
}

retried(op) := "queued" if {
	op.stop == false
	record.at_most(op.fence + 1, data.limits.operation.attempts)
}

# Nobody knows what the lease did. A write is never offered again.
lost(op) := retried(op) if op.effect == "read"

lost(op) := "unknown" if op.effect in {"write", "external"}

# The writes take this operation's locks out of its roots, and no others.
unlocks(op, roots, written) if {
	[root.id | some root in roots] == op.locked
	count(written) == count(roots)
	every i, root in roots {
		record.sets(root, written[i], {"locks": record.without(root.locks, "operation", op.id)})
	}
}
