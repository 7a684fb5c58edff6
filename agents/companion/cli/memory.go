package cli

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/agents/companion/tools"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/program"
)

func (a *app) memory() *cobra.Command {
	return group("memory", "Read, share and erase what your assistant remembers", a.memoryList(),
		a.memoryChange("share", "Ask that the whole workspace may recall a memory", "Shared",
			func(id string) api.Action { return api.ShareMemory{Memory: id} }),
		a.memoryChange("remove", "Erase a memory", "Erased",
			func(id string) api.Action { return api.RemoveMemory{Memory: id} }))
}

func (a *app) memoryList() *cobra.Command {
	var repo string
	var limit int
	cmd := &cobra.Command{
		Use:   "list [WORDS...]",
		Short: "Show a repository's latest hand-off, and its latest memories or the best for some words",
		RunE: a.onPlane(func(ctx context.Context, p plane, words []string) error {
			if limit < 1 || limit > tools.MaxRecalled {
				return program.Exit(program.ExitUsage, fmt.Errorf("--limit takes 1 to %d; give words to find older memories", tools.MaxRecalled))
			}
			at, err := checkoutOf(ctx, repo)
			if err != nil {
				return err
			}
			var r record.Recalled
			if err := p.Recall(ctx, api.Recollection{Repository: at.Repository, Query: strings.Join(words, " "), K: limit}, &r); err != nil {
				return err
			}
			all := r.Memories
			if r.HandOff != nil {
				all = append([]record.MemoryView{*r.HandOff}, all...)
			}
			var lines []string
			for _, m := range all {
				lines = append(lines, memoryLines(m)...)
			}
			if len(all) == 0 {
				lines = []string{"No memory of " + at.Repository + " was found."}
			}
			return a.Say(all, lines...)
		}),
	}
	cmd.Flags().StringVar(&repo, "repo", ".", "a folder in the repository")
	cmd.Flags().IntVar(&limit, "limit", 20, "how many")
	return cmd
}

func memoryLines(m record.MemoryView) []string {
	role, reach := api.FractalNote, "shared"
	if m.Fractal != nil {
		role = m.Fractal.Role
	}
	if m.Private {
		reach = "private"
	}
	lines := []string{fmt.Sprintf("%s  %s, %s, by %s, %s", m.ID, role, reach, m.Provenance.Principal, m.Provenance.Time.Std().Local().Format(time.DateTime))}
	for line := range strings.Lines(m.Text) {
		lines = append(lines, "    "+strings.TrimRight(line, "\r\n"))
	}
	return lines
}

func (a *app) memoryChange(verb, short, done string, action func(id string) api.Action) *cobra.Command {
	return &cobra.Command{
		Use:   verb + " MEMORY",
		Short: short,
		Args:  cobra.ExactArgs(1),
		RunE: a.onPlane(func(ctx context.Context, p plane, args []string) error {
			var m record.Memory
			err := p.Get(ctx, record.KindMemory, args[0], &m)
			if status := api.StatusOf(err); status == http.StatusNotFound || status == http.StatusForbidden || err == nil && m.State == record.Removed {
				return fmt.Errorf("this assistant has no memory %q; `fabric-code memory list` shows them", args[0])
			} else if err != nil {
				return err
			} else if m.Principal != p.identity {
				return fmt.Errorf("memory %s is %s's, and only it or a person with `fabric memory` can change it", m.ID, m.Principal)
			}
			return a.decide(ctx, p, action(m.ID), done+" "+m.ID+".")
		}),
	}
}
