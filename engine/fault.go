package engine

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// A Fault is one mistake in a bundle. Line is 0 for one of a whole file, and File empty for one of the whole bundle.
type Fault struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Says string `json:"says"`
	Hint string `json:"hint"`
}

// Place returns FILE:LINE, or as much of it as is known.
func (f Fault) Place() string {
	if f.Line == 0 {
		return cmp.Or(f.File, "the bundle")
	}
	return fmt.Sprintf("%s:%d", f.File, f.Line)
}

func (f Fault) Error() string { return strings.TrimSuffix(f.Place()+": "+f.Says+"; "+f.Hint, "; ") }

// Faults are why a bundle does not load.
type Faults []Fault

func (all Faults) Error() string {
	lines := make([]string, len(all))
	for i, f := range all {
		lines[i] = f.Error()
	}
	return strings.Join(lines, "\n")
}

// maxFaults is more than anyone mends at one go.
const maxFaults = 20

// FaultsOf restates an error from reading, loading or compiling a bundle. It gives each mistake once, in
// order, though every gate that imports a library finds the mistakes in it.
func FaultsOf(err error) Faults {
	all := appendFaults(Faults{}, err)
	order := func(a, b Fault) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, cmp.Compare(a.Says, b.Says))
	}
	slices.SortStableFunc(all, order)
	all = slices.CompactFunc(all, func(a, b Fault) bool { return order(a, b) == 0 })
	if more := len(all) - maxFaults; more > 0 {
		all = append(all[:maxFaults], Fault{Says: fmt.Sprintf("it has %d more faults", more), Hint: "mend these first"})
	}
	for i, f := range all {
		all[i].Says, all[i].Hint = fmt.Sprintf("%.500s", f.Says), fmt.Sprintf("%.1000s", f.Hint)
	}
	return all
}

func appendFaults(all Faults, err error) Faults {
	switch err := err.(type) { //nolint:errorlint // an error that wraps another has words of its own
	case nil:
	case Fault:
		all = append(all, err)
	case Faults:
		all = append(all, err...)
	case ast.Errors:
		all = append(all, regoFaults(err)...)
	case *ast.Error:
		all = append(all, regoFaults(ast.Errors{err})...)
	case interface{ Unwrap() []error }:
		for _, each := range err.Unwrap() {
			all = appendFaults(all, each)
		}
	default:
		all = append(all, parseFault(err.Error()))
	}
	return all
}

var (
	// placed matches FILE, FILE:LINE or FILE:LINE:COLUMN at the start of an error.
	placed = regexp.MustCompile(`(?i)^([^:\n"]+?\.(?:rego|cedar|json|ya?ml))(?::(\d+))?(?::\d+)?: `)
	// lined matches the ways in which the decoders of documents, of YAML and of Cedar give a line.
	lined = regexp.MustCompile(`^(?:line (\d+): |\[(\d+):\d+\] |(?:parser error: )?(?:parse error at )?[^ ]*:(\d+):\d+:? )`)
	// expecting matches the commonest error of Cedar's parser.
	expecting = regexp.MustCompile(`^".*": exact got (.*) want (.+)$`)
)

// parseFault reads an error in the form that all of the loader's have: "PLACE: CAUSE; HINT".
func parseFault(text string) (f Fault) {
	if m := placed.FindStringSubmatch(text); m != nil {
		f.File, text = m[1], text[len(m[0]):]
		f.Line, _ = strconv.Atoi(m[2])
	}
	if m := lined.FindStringSubmatch(text); m != nil && f.Line == 0 {
		f.Line, _ = strconv.Atoi(m[1] + m[2] + m[3])
		text = text[len(m[0]):]
	}
	if m := expecting.FindStringSubmatch(text); m != nil {
		text = fmt.Sprintf("%q is missing before %s", m[2], cmp.Or(m[1], "the end of the file"))
	}
	f.Says, f.Hint, _ = strings.Cut(strings.ReplaceAll(strings.TrimSpace(text), "\n", "; "), "; ")
	f.Hint = cmp.Or(f.Hint, hintFor(f))
	return f
}
