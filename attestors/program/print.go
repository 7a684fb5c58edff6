package program

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/fabric-intelligence/fabric/api"
)

// Print writes v for a program, or the rows for a person.
func (p *Program) Print(v any, rows ...[]string) error {
	if p.JSON {
		data, err := api.Marshal(v)
		if err == nil {
			_, err = fmt.Printf("%s\n", data)
		}
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = api.Printable(cell)
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	return table.Flush()
}

// Say is [Program.Print] for plain lines.
func (p *Program) Say(v any, lines ...string) error {
	var rows [][]string
	for _, line := range lines {
		rows = append(rows, []string{line})
	}
	return p.Print(v, rows...)
}

// Refusal returns a decision's checklist with its exit code, or nil if it allows.
func Refusal(d api.Decision) error {
	if d.Verdict == api.Allow {
		return nil
	}
	code, verb := ExitDenied, "denied"
	if d.Verdict == api.Hold {
		code, verb = ExitHeld, "held"
	} else if d.Failure != "" {
		code, verb = ExitError, "could not decide"
	}
	lines := []string{fmt.Sprintf("the plane %s %s (decision %d). It requires:", verb, d.Action, d.Index)}
	for _, unmet := range d.Unmet {
		line := "  - " + unmet.Says
		if unmet.Detail != "" {
			line += " (" + unmet.Detail + ")"
		}
		if unmet.Next != "" {
			line += "; next: " + unmet.Next
		}
		lines = append(lines, line)
	}
	return exit{code, errors.New(strings.Join(lines, "\n"))}
}
