# METADATA
# description: The terms on which any request is held. The engine asks for them.
package lib.hold

import data.lib.profile

terms := {"lifetime": data.limits.request, "own": own}

# Whether the requester's own signature would approve it.
default own := false

own if {
	profile.rules.separation == false
	some role in input.principal.roles
	data.roles[role].signs_off
}
