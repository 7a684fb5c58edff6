# METADATA
# description: |
#   Comparing records. A proposed write has the id and the version of the record that it
#   replaces, and a record that is absent has version 0 and nothing else.
package lib.record

absent(read, id) if {
	read.id == id
	read.version == 0
	count(read) == 2
}

exists(read) if read.version - 1 >= 0

unwritten(slot) if object.filter(input.writes, {slot}) == {}

# The write makes a record with exactly these fields.
creates(read, written, fields) if {
	read.version == 0
	written == object.union(read, fields)
}

# The write sets these fields and leaves all others alone.
sets(read, written, fields) if {
	exists(read)
	object.filter(written, fields) == fields
	keeps(read, written, fields)
}

# The write changes no field but these.
keeps(read, written, fields) if object.remove(written, fields) == object.remove(read, fields)

# The record has none of these fields.
lacks(read, fields) if object.filter(read, fields) == {}

# A gate's changes give, for each slot, the fields to set; null removes one. The plane
# asks for them and proposes the result. This says that it proposed that and no more.
follows(changes) if proposed == applied(changes)

# The same for some slots, where the plane proposes the others by itself.
follows_in(slots, changes) if object.filter(proposed, slots) == applied(changes)

proposed[slot] := value if {
	some slot, value in input.writes
	value != []
}

applied(changes) := made if {
	wanted := {slot | some slot, fields in changes; fields != []}
	made := {slot: each(input.records[slot], changes[slot]) | some slot in wanted}
	object.keys(made) == wanted
}

each(read, fields) := changed(read, fields) if is_object(fields)

each(read, fields) := made if {
	is_array(fields)
	made := [changed(read[i], item) | some i, item in fields]
	[count(made), count(read)] == [count(fields), count(fields)]
}

changed(read, fields) := object.union(
	object.remove(read, fields),
	{name: value | some name, value in fields; value != null},
)

# The record or, if it is absent, these values.
or_else(read, _) := read if exists(read)

or_else(read, values) := values if absent(read, read.id)

# The last so many items.
latest(items, n) := array.slice(items, max({0, count(items) - n}), count(items))

# The items, less those whose field has this value. Undefined if any is malformed.
without(items, field, value) := [item | some item in items; item[field] != value] if {
	is_array(items)
	every item in items {
		is_string(item[field])
	}
}

# A plain != is true of a value that is null or of another type.
differ(a, b) if {
	is_string(a)
	is_string(b)
	a != b
}

# Likewise for <=, which orders values of different types.
at_most(a, b) if b - a >= 0
