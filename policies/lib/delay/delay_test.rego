package lib.delay_test

import data.lib.delay
import data.lib.fixture

test_the_last_to_end_counts if {
	freezes := {
		"short": {"from": fixture.at(0), "until": "2026-03-02T23:00:00+09:00"},
		"long": {"from": fixture.at(0), "until": "2026-03-02T15:00:00Z"},
	}
	delay.until == freezes.long.until with data.freezes as freezes
		with input as {"now": fixture.at(0), "records": {"operation": fixture.queued}}
}
