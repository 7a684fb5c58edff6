package graph

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/fabric-intelligence/fabric/api"
)

// maxFaults keeps an error to a screen or so.
const maxFaults = 20

// A Fault is one thing that is wrong with a graph's file.
type Fault struct {
	File         string
	Line, Column int
	// Node is empty for a fault outside the nodes.
	Node    string
	Message string
}

func (f Fault) String() string {
	if f.Node != "" {
		f.Message = fmt.Sprintf("node %.60s: %s", f.Node, f.Message)
	}
	return api.Printable(fmt.Sprintf("%s:%d:%d: %s", f.File, f.Line, f.Column, f.Message))
}

// Faults is the error for a file that is wrong. They are in the file's order.
type Faults []Fault

// Error gives each fault a line.
func (f Faults) Error() string {
	lines := make([]string, len(f))
	for i, fault := range f {
		lines[i] = fault.String()
	}
	return strings.Join(lines, "\n")
}

// A place is a position in a file, and the node that it is in, if any.
type place struct {
	line, column int
	node         string
}

// A report gathers the faults of one file.
type report struct {
	file   string
	faults Faults
	// outline says what the file should have, if it is not a graph's.
	outline string
}

// fault gathers more than are shown, since the passes do not find them in the file's order.
func (r *report) fault(at place, format string, args ...any) {
	if len(r.faults) < 10*maxFaults {
		r.faults = append(r.faults, Fault{r.file, at.line, at.column, at.node, fmt.Sprintf("%.1000s", fmt.Sprintf(format, args...))})
	}
}

func (r *report) err() error {
	if len(r.faults) == 0 {
		return nil
	}
	slices.SortFunc(r.faults, func(a, b Fault) int {
		return cmp.Or(a.Line-b.Line, a.Column-b.Column, cmp.Compare(a.Node, b.Node), cmp.Compare(a.Message, b.Message))
	})
	faults := slices.Compact(r.faults)
	if len(faults) > maxFaults {
		faults[maxFaults].Node, faults[maxFaults].Message = "", "more faults follow; correct those above first"
		faults = faults[:maxFaults+1]
	}
	return faults
}

// A hint follows a name that is not known. It is worked out only if it is printed.
type hint struct {
	typed string
	known iter.Seq[string]
}

func (h hint) String() string {
	const longest = 16
	if nearest, ok := h.nearest(); ok {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	names := slices.Sorted(h.known)
	if len(names) == 0 {
		return "there are none"
	}
	if len(names) > longest {
		names = append(names[:longest], "...")
	}
	return "choose from " + strings.Join(names, ", ")
}

// Nearest returns the known name that was most likely meant, if any is near enough.
func Nearest(typed string, known []string) (name string, ok bool) {
	return hint{typed, slices.Values(known)}.nearest()
}

// nearest returns the name that was most likely meant, if any is near enough.
func (h hint) nearest() (name string, ok bool) {
	typed, least := strings.ToLower(fmt.Sprintf("%.60s", h.typed)), 3
	for _, known := range slices.Sorted(h.known) {
		distance := levenshtein.ComputeDistance(known, typed)
		if min(len(known), len(typed)) >= 3 && (strings.HasPrefix(typed, known) || strings.HasPrefix(known, typed)) {
			distance = 0
		}
		if distance < least && distance <= len(known)/2 {
			name, least = known, distance
		}
	}
	return name, name != ""
}
