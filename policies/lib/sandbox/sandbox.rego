# METADATA
# description: The folder of a rehearsal, which its agent offers as a root only while it holds that fence.
package lib.sandbox

import data.lib.clock
import data.lib.confinement
import data.lib.record

this := input.records.sandbox

root := sprintf("%s%d", [confinement.prefix, this.fence])

# It is the one that the request names, in this state, and there is still time.
stands(state) if {
	[this.id, this.state] == [input.request.sandbox, state]
	clock.before(this.expires)
}

unknown if record.absent(this, input.request.sandbox)

problem(state) := "no attestor has made such a sandbox" if {
	unknown
} else := sprintf("it expired at %s", [this.expires]) if {
	clock.reached(this.expires)
} else := "nobody has taken live control of it" if {
	this.state == "open"
	state != "open"
} else := "no rehearsal has been granted in it" if {
	[this.state, state] == ["controlled", "granted"]
} else := sprintf("it is %s, and each is for one run", [this.state]) if {
	this.state != state
}

holds(path) if confinement.holds(root, path)
