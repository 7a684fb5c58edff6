# METADATA
# description: The roots that an agent offers only under live control, one for each fence.
package lib.confinement

prefix := "rehearsal-"

# It acts on the person's own screen, which a consent to one run lends to that run alone.
provider := "desktop"

holds(root, path) if startswith(path, concat("", [root, ":"]))

# The agent still holds live control under that root's fence.
offered(agent, root) if {
	some each in agent.roots
	each.name == root
}
