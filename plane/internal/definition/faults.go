package definition

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/fabric-intelligence/fabric/api"
)

// maxFaults keeps an error to a screen or so.
const maxFaults = 20

// A report gathers what is wrong with one definition.
type report struct {
	// name is the file's, or else the definition's id. With the file's text, faults have lines.
	name   string
	text   []byte
	faults []fault
}

type fault struct {
	at   jsontext.Pointer
	says string
}

func (r *report) fault(at jsontext.Pointer, format string, args ...any) {
	if f := (fault{at, fmt.Sprintf(format, args...)}); len(r.faults) <= maxFaults && !slices.Contains(r.faults, f) {
		r.faults = append(r.faults, f)
	}
}

// stageFault is a fault in the stage at an index.
func (r *report) stageFault(i int, s api.Stage, format string, args ...any) {
	r.fault(jsontext.Pointer("/stages/"+strconv.Itoa(i)), "stage %.60s: %s", s.Name, fmt.Sprintf(format, args...))
}

// err gives each fault a line of an [api.Invalidf].
func (r *report) err() error {
	if len(r.faults) == 0 {
		return nil
	}
	lines := make([]string, len(r.faults))
	for i, f := range r.faults {
		where := r.name
		if i == maxFaults {
			f.says = "more faults follow; correct those above first"
		} else if line := api.LineOf(r.text, f.at); line > 0 {
			where += ":" + strconv.Itoa(line)
		}
		lines[i] = api.Printable(where + ": " + f.says)
	}
	return api.Invalidf("%s", strings.Join(lines, "\n"))
}
