package fabric.operation.start

import data.lib.delay

requires["undelayed"] := {"says": "no freeze delays it", "next": "wait; it stays queued, and starts by itself"}

met contains "undelayed" if count(delay.pending) == 0

detail["undelayed"] := sprintf("%s, until %s", [concat(", ", object.keys(delay.pending)), delay.until])

# The plane tries a denied start again at this time.
output := {"retry_at": delay.until}
