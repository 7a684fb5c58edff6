package observe

import "slices"

// A Grade is how far a step is evidence of what was done. It can fall, and never rises.
type Grade string

// The grades, from the highest.
const (
	Verified    Grade = "exact_provider_verified"
	Observed    Grade = "exact_provider_observed"
	Visual      Grade = "visual_observed"
	ContextOnly Grade = "context_only"
	Unobserved  Grade = "unobserved"
)

// Grades are in falling order.
var Grades = []Grade{Verified, Observed, Visual, ContextOnly, Unobserved}

// Below reports whether g is lower than another.
func (g Grade) Below(other Grade) bool { return slices.Index(Grades, g) > slices.Index(Grades, other) }

// Exact reports whether a step of this grade says what to call, and with what.
func (g Grade) Exact() bool { return g == Verified || g == Observed }
