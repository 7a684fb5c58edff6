# METADATA
# description: The skill that a request names.
package lib.skill

now := input.records.skill

there if {
	now.id == input.request.skill
	now.state in {"knowledge", "active"}
}

# Its text, if it has any.
held := [digest | digest := now.content]
