package lib.check

import data.lib.fixture

# One rule of an action's gate, for an input and under a profile.
ask(action, name, asked, profile) := value if {
	not locally
	value := as_shipped(action, name) with input as asked with data.profile.name as profile
}

ask(action, name, asked, profile) := value if {
	locally
	value := rule(action, name) with input as asked with data.profile.name as profile
}

# The requirements of a gate that were shipped.
known(action) := object.filter(rule(action, "requires"), fixture.known[action])

# Each is named, or Rego would take this for a way back to the tests.
rule(action, "requires") := data.fabric[noun][verb].requires if [noun, verb] := split(action, ".")

rule(action, "met") := data.fabric[noun][verb].met if [noun, verb] := split(action, ".")

rule(action, "detail") := data.fabric[noun][verb].detail if [noun, verb] := split(action, ".")

rule(action, "subjects") := data.fabric[noun][verb].subjects if [noun, verb] := split(action, ".")

rule(action, "output") := data.fabric[noun][verb].output if [noun, verb] := split(action, ".")

rule(action, "changes") := data.fabric[noun][verb].changes if [noun, verb] := split(action, ".")

rule(action, "erases") := data.fabric[noun][verb].erases if [noun, verb] := split(action, ".")

# A part of the data as it was shipped. Limits and settings of a profile that were added since are kept.
setting(key) := object.union(data.limits, fixture.shipped.limits) if {
	key == "limits"
} else := profiles if {
	key == "profiles"
} else := fixture.options[key] if {
	fixture.options[key]
} else := fixture.shipped[key]

profiles[name] := object.union(object.remove(object.get(data.profiles, name, {}), settings), settings) if {
	some name, settings in fixture.shipped.profiles
}
