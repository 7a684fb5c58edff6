# METADATA
# description: |
#   Break-glass. request.approve lists on an admin's record each request that they approve under
#   their override, and lib.approval takes only an approval that is listed there as enough by itself.
package lib.override

import data.lib.clock

# The principal's override is open, and reaches requests of this action.
reaches(principal, action) if {
	principal.override.reviewer == ""
	action in data.override.actions
	"admin" in principal.roles
	clock.before(principal.override.expires)
}

covers(principal, held) if {
	held.id in principal.override.approved
	reaches(principal, held.action)
}
