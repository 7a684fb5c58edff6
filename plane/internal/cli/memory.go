package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/api/redact"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge/extract"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

const aboutUsage = "a `KEY`: a ticket, capability/NAME, graph/NAME@VERSION or asset/ROOT:PATH"

func (a *app) memory() *cobra.Command {
	on := func(use, short string, run func(context.Context, *user.User, record.MemoryView, []string) error) *cobra.Command {
		return a.asUser(use, short, func(ctx context.Context, u *user.User, args []string) error {
			var m record.MemoryView
			if err := u.Memory(ctx, args[0], &m); err != nil {
				return err
			}
			return run(ctx, u, m, args[1:])
		})
	}
	var s api.Search
	search := a.searching("Find the memories that best match some words", &s, (*api.Client).SearchMemories)
	search.Flags().StringVar(&s.About, "about", "", "only notes without a scope, and memories about "+aboutUsage)
	return noun("memory", "See and correct what a workspace has learnt from its work", a.listMemories(), search, a.teach(),
		on("show ID", "Show a memory, and where it came from", a.showMemory),
		on("correct ID TEXT ...", "Replace a note, or put a correction beside what the log says", func(ctx context.Context, u *user.User, m record.MemoryView, args []string) error {
			text, err := a.wordsOf(args)
			if err != nil {
				return err
			}
			return a.decided(u.Ask(ctx, api.CorrectMemory{Memory: m.ID, Text: text}))
		}),
		a.asUser("remove ID", "Keep a memory from being recalled, and erase what was written in it", func(ctx context.Context, u *user.User, args []string) error {
			m := record.MemoryView{ID: args[0]}
			// An admin may remove a private one that they cannot read.
			if err := u.Memory(ctx, args[0], &m); err != nil && (!user.Unseen(err) || api.TimeOfID(args[0]) == 0) {
				return err
			}
			return a.decided(u.Ask(ctx, api.RemoveMemory{Memory: m.ID}))
		}))
}

// wordsOf is [textOf] for what the plane keeps without its secrets.
func (a *app) wordsOf(args []string) (string, error) {
	text, err := textOf(args)
	if _, secrets := extract.Redact(text); secrets > 0 {
		a.note("It has %s, which will be left out as %s.", count(secrets, "likely secret"), redact.Mark)
	}
	return text, err
}

func gist(text string, runes int) string {
	text = strings.Join(strings.Fields(text), " ")
	short := fmt.Sprintf("%.*s", runes, text)
	return short + when(short != text, "…")
}

func (a *app) listMemories() *cobra.Command {
	var about, memoryType string
	var limit int
	cmd := a.asUser("list", "List the latest memories", func(ctx context.Context, u *user.User, _ []string) error {
		var page api.Page[record.MemoryView]
		if err := u.Memories(ctx, about, strings.ToLower(memoryType), limit, &page); err != nil {
			return err
		}
		rows := [][]string{{"ID", "TYPE", "TRUST", "MEMORY"}}
		for _, m := range page.Items {
			rows = append(rows, []string{m.ID, m.Type, phrases(m.Trust, when(m.Private, "private"), when(m.Correction != "", "corrected")), gist(m.Text, 130)})
		}
		if len(page.Items) == 0 {
			a.say("There is no memory%s that you can see. Work leaves them, and so does: fabric memory teach TEXT", when(about+memoryType != "", " like that"))
		} else if a.table(rows...); page.Next != "" {
			a.say("There are older ones; raise --limit, or narrow it with --about.")
		}
		return a.emit(page.Items)
	})
	cmd.Flags().StringVar(&about, "about", "", "only those about "+aboutUsage)
	cmd.Flags().StringVar(&memoryType, "type", "", "only those of one type: outcome, approval, rate or note")
	cmd.Flags().IntVar(&limit, "limit", 50, "how many, up to 1000")
	return cmd
}

func (a *app) showMemory(_ context.Context, _ *user.User, m record.MemoryView, _ []string) error {
	p := m.Provenance
	a.say("%s: memory %s", m.Type, m.ID)
	a.fields([]string{"trust", m.Trust}, []string{"about", strings.Join(m.About, ", ")}, []string{"private", when(m.Private, "yes")},
		[]string{"from", phrases(fmt.Sprint("decision ", p.Decision), p.Principal, when(p.Time != 0, minute(p.Time)), when(p.Revision > 1, fmt.Sprint("revision ", p.Revision)))})
	a.quote(m.Text)
	if m.Correction != "" {
		a.say("Corrected by %s:", m.Corrector)
		a.quote(m.Correction)
	}
	return a.emit(m)
}

func (a *app) teach() *cobra.Command {
	var r api.TeachMemory
	cmd := a.asUser("teach TEXT ...", "Add a note of experience; the text - is standard input", func(ctx context.Context, u *user.User, args []string) (err error) {
		if r.Text, err = a.wordsOf(args); err != nil {
			return err
		}
		return a.decided(u.Ask(ctx, r))
	})
	cmd.Example = "  fabric memory teach 'Icons under 64 px blur unless they are resized in one step.' --about capability/image.resize"
	cmd.Flags().StringVar(&r.About, "about", "", "its scope, "+aboutUsage)
	cmd.Flags().BoolVar(&r.Private, "private", false, "only you recall it")
	return cmd
}
