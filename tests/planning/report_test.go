package planning

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/fabric-intelligence/fabric/api/record"
)

var kinds = []string{"complete", "incomplete", "ambiguous", "misleading"}

// total adds up one measure over a kind of ticket, or with none over all.
func total(marks []*mark, what measure, kind string) (sum int) {
	for _, m := range marks {
		if kind == "" || m.Kind == kind {
			sum += m.counts[what]
		}
	}
	return sum
}

// report prints a line for each plan that has a fault, and then the table.
func report(w io.Writer, marks []*mark) {
	for _, m := range marks {
		if m.faults != nil {
			fmt.Fprintln(w, m)
		}
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "\nmodel-labelled tickets\t%s\tall\n", strings.Join(kinds, "\t"))
	for _, what := range measures {
		fmt.Fprint(table, what)
		for _, kind := range kinds {
			fmt.Fprint(table, "\t", total(marks, what, kind))
		}
		fmt.Fprint(table, "\t", total(marks, what, ""), "\n")
	}
	_ = table.Flush() // there is nowhere else to say so
}

func (m *mark) String() string {
	got := m.uses()
	if m.plan.Family != "" {
		got = []string{strings.TrimPrefix(m.plan.Family, "definition/")}
	}
	for _, lack := range m.plan.Missing {
		if lack.Kind != record.LackValue {
			got = append(got, fmt.Sprintf("no %s for %q", lack.Kind, cmp.Or(lack.Summary, lack.Name)))
		}
	}
	line := fmt.Sprintf("%s (%s): got %s", m.Key, m.Kind, strings.Join(got, " + "))
	if m.plan.Advised {
		line += ", chosen by the model"
	}
	if acceptable(m.plan) {
		line += fmt.Sprintf(", %s at %d%%", m.plan.Confidence.Course, m.plan.Confidence.Score)
	}
	return line + "; " + strings.Join(m.faults, "; ")
}
