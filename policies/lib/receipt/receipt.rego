# METADATA
# description: What a receipt shows.
package lib.receipt

import data.lib.record

passed(receipt) if {
	every check in receipt.checks {
		check.passed == true
	}
}

# A smoke passed, dry and live. A skip did not, nor did a success that checked nothing.
smoked(receipt) if {
	[receipt.mode, receipt.outcome] == ["smoke", "succeeded"]
	record.differ(receipt.build, "")
	{check.phase | some check in receipt.checks} == {"dry_run", "live"}
	passed(receipt)
}
