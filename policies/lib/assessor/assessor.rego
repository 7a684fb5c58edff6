# METADATA
# description: The model that a watch's consent names.
package lib.assessor

card := input.records.model.card

urls := [card.url] if {
	card.url
} else := [node.url | some node in card.nodes]

# It is where the consent says that it is.
is(consent) if {
	input.records.model.state == "active"
	consent == {"model": input.records.model.id, "location": card.location, "urls": urls}
}
