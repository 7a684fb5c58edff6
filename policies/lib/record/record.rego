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
