package cli

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/fabric-intelligence/fabric/api"
)

// say prints a line for people. Whatever is in it stays text.
func (a *app) say(format string, args ...any) {
	if !a.json {
		writeLine(a.stdout, format, args...)
	}
}

// note prints a line of progress or advice.
func (a *app) note(format string, args ...any) { writeLine(a.stderr, format, args...) }

func writeLine(w io.Writer, format string, args ...any) {
	fmt.Fprintln(w, api.Printable(fmt.Sprintf(format, args...)))
}

// quote prints a text that is not ours, so that none of it can pass for our own.
func (a *app) quote(text string) {
	for line := range strings.Lines(text) {
		a.say("  │ %s", strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    "))
	}
}

// emit prints a value for programs, if they asked.
func (a *app) emit(v any) error {
	if !a.json {
		return nil
	}
	data, err := api.Marshal(v)
	if err == nil {
		_, err = a.stdout.Write(append(data, '\n'))
	}
	return err
}

// emitEach prints an array only if there are several.
func emitEach[T any](a *app, values []T) error {
	if len(values) == 1 {
		return a.emit(values[0])
	}
	return a.emit(values)
}

// fields prints, indented, the pairs of a label and a text that have a text.
func (a *app) fields(pairs ...[]string) {
	var rows [][]string
	for _, pair := range pairs {
		if pair[1] != "" {
			rows = append(rows, []string{"  " + pair[0], pair[1]})
		}
	}
	a.table(rows...)
}

// table prints rows for people, in columns.
func (a *app) table(rows ...[]string) {
	if a.json {
		return
	}
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = api.Printable(cell)
		}
		fmt.Fprintln(w, strings.Join(cells, "\t"))
	}
	_ = w.Flush() // into memory
	for line := range strings.Lines(text.String()) {
		fmt.Fprintln(a.stdout, strings.TrimRight(line, " \n"))
	}
}

// sayDecision prints a verdict, with the checklist of a refusal or a hold.
func (a *app) sayDecision(d api.Decision) {
	on := " on " + brief(d.Resource)
	if d.Verdict == api.Deny && strings.HasSuffix(on, "/"+d.ID) {
		on = "" // it was never made, so its id leads nowhere
	}
	a.say("%s: %s%s (decision %d)", verdictOf(d), d.Action, on, d.Index)
	a.sayUnmet(d.Causes())
}

func (a *app) sayUnmet(lines []api.Line) {
	for _, line := range lines {
		a.say("  ✗ %s", line.Says)
		if line.Detail != "" {
			a.say("      %s", line.Detail)
		}
		if line.Next != "" {
			a.say("      next: %s", line.Next)
		}
		if asksForPolicy(line.Detail + line.Next) {
			a.say("      %s", policyIsChosen)
		}
	}
}

const policyIsChosen = "An admin changes it with: fabric policy export DIR, an edit of DIR/data.yaml, and fabric policy apply DIR"

// asksForPolicy reports whether a text advises naming a host or a Jira in the policy.
func asksForPolicy(text string) bool {
	return strings.Contains(text, "sources.hosts") || strings.Contains(text, "sources.jira")
}

func verdictOf(d api.Decision) string {
	if d.Failure != "" {
		return "could not decide, so denied"
	}
	return map[api.Verdict]string{api.Allow: "allowed", api.Deny: "denied", api.Hold: "held for approval"}[d.Verdict]
}

// brief shortens the digests in a text to a prefix that is still enough to type.
func brief(text string) string { return digestPattern.ReplaceAllString(text, "$1") }

var digestPattern = regexp.MustCompile(`([0-9a-f]{12})[0-9a-f]{52}`)

// decided prints a decision and returns its exit code.
func (a *app) decided(d api.Decision, err error) error {
	if err != nil {
		return err
	}
	a.sayDecision(d)
	return cmp.Or(a.emit(d), exitOf(d))
}

// decidedAll is [app.decided] for a batch.
func (a *app) decidedAll(decisions []api.Decision) error {
	for _, d := range decisions {
		a.sayDecision(d)
	}
	return cmp.Or(emitEach(a, decisions), exitOf(decisions...))
}

func exitOf(decisions ...api.Decision) (err error) {
	for _, d := range decisions {
		switch d.Verdict {
		case api.Allow:
		case api.Hold:
			err = exitHeld
		default:
			return exitDenied
		}
	}
	return err
}

// worst returns the exit code of several results: a denial's, or else a failure's, or else a hold's.
func worst(codes ...error) error {
	for _, code := range []error{exitDenied, exitError, exitHeld} {
		if slices.Contains(codes, code) {
			return code
		}
	}
	return nil
}
