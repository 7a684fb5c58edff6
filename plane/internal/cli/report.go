package cli

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func (a *app) report() *cobra.Command {
	inventory := a.asUser("inventory", "List each capability, graph and commission, with what blocks its next step", func(ctx context.Context, u *user.User, _ []string) error {
		all, err := u.Inventory(ctx)
		if err != nil {
			return err
		}
		a.say("# Inventory of %s", markdown(u.Workspace))
		a.saySection("Capabilities", all.Capabilities, nil)
		a.saySection("Graphs", all.Graphs, nil)
		a.saySection("Commissions", all.Commissions, all.Problems)
		return a.emit(all)
	})
	var size int
	batches := a.asUser("batches", "Say what to qualify or promote next, starting with what graphs wait for", func(ctx context.Context, u *user.User, _ []string) error {
		if size < 1 {
			return api.Invalidf("--size is at least 1")
		}
		batches, err := u.Batches(ctx, size)
		if err != nil {
			return err
		}
		a.say("# Review batches of %s", markdown(u.Workspace))
		if len(batches) == 0 {
			a.sayLines("", "No capability has further to go.")
		}
		for i, b := range batches {
			a.sayLines("", fmt.Sprintf("## %d. %s, provider %s", i+1, markdown(b.Next), markdown(b.Provider)), "")
			a.sayHead("capability", "state", "blocks the graphs", "blockers")
			for _, c := range b.Capabilities {
				a.sayRow(code(c.ID), stateText(c.Readiness), joined(c.Blocks, code), blockersText(c.Readiness))
			}
			a.sayLines("", "```sh", b.Command, "```")
		}
		return a.emit(map[string]any{"batches": batches})
	})
	batches.Flags().IntVar(&size, "size", 10, "the most capabilities in a batch")
	return noun("report", "Print reports, in Markdown or JSON; they only read", inventory, batches)
}

func (a *app) saySection(title string, all []record.Readiness, problems map[string][]string) {
	if a.sayLines("", "## "+title, ""); len(all) == 0 {
		a.say("None.")
		return
	}
	a.sayHead("name", "state", "next", "blockers")
	for _, r := range all {
		a.sayRow(code(r.ID), stateText(r), when(r.Next != "", code(user.Command(r.Next, r.ID))), blockersText(r, problems[r.ID]...))
	}
}

func stateText(r record.Readiness) string {
	return markdown(string(r.State) + when(len(r.Causes) > 0, ": "+user.Because(r.Causes)))
}

func blockersText(r record.Readiness, problems ...string) string {
	texts := make([]string, len(r.Blockers))
	for i, line := range r.Blockers {
		texts[i] = "✗ " + markdown(line.Says+when(line.Detail != "", " ("+brief(line.Detail)+")"))
	}
	for _, problem := range problems {
		texts = append(texts, "problem: "+markdown(problem))
	}
	return cmp.Or(strings.Join(texts, "<br>"), when(r.Next != "", "none"+when(len(r.Awaits) > 0, " but its approval")))
}

func (a *app) sayLines(lines ...string) {
	for _, line := range lines {
		a.say("%s", line)
	}
}

func (a *app) sayHead(cells ...string) {
	a.sayRow(cells...)
	a.sayRow(slices.Repeat([]string{"---"}, len(cells))...)
}

func (a *app) sayRow(cells ...string) { a.say("| %s |", strings.Join(cells, " | ")) }

// markup is what could start a style, a link, an element or another cell.
var markup = regexp.MustCompile("[\\\\`*_~\\[\\]<>|&#!$@]|://")

// markdown keeps text as text.
func markdown(text string) string { return markup.ReplaceAllString(api.Printable(text), `\$0`) }

// code is for names and commands, whose form allows no backtick or bar.
func code(text string) string { return "`" + text + "`" }
