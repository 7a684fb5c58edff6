# METADATA
# description: The packet that a request names.
package lib.packet

this := input.records.packet

named if {
	this.id == input.request.packet
	is_string(this.digest)
}

profile := data.coding.packets.profiles[this.profile]

# The fields that give a packet this content. Its digest covers each result's evidence, and so its signer.
holding(id, content) := object.union(content, {"digest": concat("", ["sha256:", crypto.sha256(whole)])}) if {
	object.keys(content) == {"profile", "checkout", "checks"}
	whole := json.marshal([id, content])
}
