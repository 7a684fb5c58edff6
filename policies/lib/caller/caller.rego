# METADATA
# description: Who is behind a request.
package lib.caller

import data.lib.record

# A person asks, and no assistant in their name.
personal if {
	input.principal.type == "person"
	record.lacks(input.request, {"assisted"})
}
