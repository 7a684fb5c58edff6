package fabric.capability.inherit

import data.lib.record

requires["narrower"] := {
	"says": "it changes only wording, a shorter time limit, more postconditions, and tighter bounds on arguments",
	"next": "it must earn its own standing: fabric capability pilot {capability}",
}

met contains "narrower" if {
	free := {"summary", "time_limit", "postconditions", "arguments", "outputs"}
	object.remove(new, free) == object.remove(old, free)
	record.at_most(new.time_limit, old.time_limit)
	includes(new.postconditions, old.postconditions)
	reworded(old.outputs) == reworded(new.outputs)

	[before, after] := [reworded(old.arguments), reworded(new.arguments)]
	object.remove(after, {"properties", "required"}) == object.remove(before, {"properties", "required"})
	includes(object.get(after, "required", []), object.get(before, "required", []))
	object.keys(after.properties) == object.keys(before.properties)
	every name, schema in after.properties {
		narrows(before.properties[name], schema)
	}
}

old := contract(input.request.old, capability.former.digest)

new := contract(input.request.new, capability.digest)

contract(text, digest) := json.unmarshal(text) if concat(":", ["sha256", crypto.sha256(text)]) == digest

includes(more, fewer) if {
	every item in fewer {
		item in more
	}
}

# An object's schema without its wording, or that of its members.
reworded(schema) := object.union(object.remove(bare(schema), {"properties"}), {"properties": members}) if {
	members := {name: bare(member) | some name, member in object.get(schema, "properties", {})}
}

bare(schema) := object.remove(schema, {"description", "title", "examples"}) if {
	is_object(schema)
} else := {"schema": schema}

floors := {"minimum", "exclusiveMinimum", "minLength", "minItems"}

ceilings := {"maximum", "exclusiveMaximum", "maxLength", "maxItems"}

narrows(before, after) if {
	object.keys(before) - object.keys(after) == set()
	every keyword, value in after {
		tightens(before, keyword, value)
	}
}

tightens(before, keyword, value) if before[keyword] == value

tightens(before, keyword, _) if {
	keyword in union({floors, ceilings, {"enum", "pattern"}})
	record.lacks(before, {keyword})
}

tightens(before, keyword, value) if {
	keyword in floors
	record.at_most(before[keyword], value)
}

tightens(before, keyword, value) if {
	keyword in ceilings
	record.at_most(value, before[keyword])
}

tightens(before, "enum", value) if includes(before.enum, value)
