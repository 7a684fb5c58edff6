# METADATA
# description: What a commission's charter covers.
package lib.scope

import data.lib.record

starter(charter, principal) if principal.id in charter.starters

starter(charter, principal) if {
	some role in principal.roles
	concat(":", ["role", role]) in charter.starters
}

starter(charter, principal) if {
	some group in principal.groups
	concat(":", ["group", group]) in charter.starters
}

# Paths are clean, and are compared as they are spelt.
within(path, folders) if path in folders

within(path, folders) if {
	some folder in folders
	startswith(path, prefix(folder))
}

prefix(folder) := trim_suffix(folder, ".") if {
	regex.match(`^[^:]+:\.$`, folder)
} else := concat("", [folder, "/"])

bounded(charter, name, _) if record.lacks(charter.bounds, {name})

bounded(charter, name, value) if {
	count(charter.bounds[name]) > 0
	every element in elements(value) {
		every kind, limit in charter.bounds[name] {
			keeps(element, kind, limit)
		}
	}
}

elements(value) := value if {
	is_array(value)
} else := [value]

keeps(value, "minimum", limit) if {
	is_number(value)
	record.at_most(limit, value)
}

keeps(value, "maximum", limit) if {
	is_number(value)
	record.at_most(value, limit)
}

keeps(value, "one_of", limit) if value in limit
