package lib.scope_test

import data.lib.scope

test_within[path] if {
	some path in ["out:thumbs", "out:thumbs/a.png", "out:thumbs/a/b.png", "in:a.png", "in:."]
	scope.within(path, ["out:thumbs", "in:."])
}

test_outside[path] if {
	some path in ["out:thumbs2", "out:thumbs2/a.png", "out:Thumbs/a.png", "out:.", "out2:thumbs/a.png", "in2:a.png"]
	not scope.within(path, ["out:thumbs", "in:."])
}

test_a_folder_may_end_in_a_dot if not scope.within("out:a.png", ["out:a."])

charter := {"bounds": {"a.width": {"minimum": 1, "maximum": 9}}}

test_bounded if scope.bounded(charter, "a.width", [1, 9])

test_unbounded if scope.bounded(charter, "b.width", 10)

test_out_of_bounds[i] if {
	some i, value in [0, 9.5, [1, 10], [[1]], "5", null]
	not scope.bounded(charter, "a.width", value)
}
