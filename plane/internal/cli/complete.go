package cli

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// completionTimeout is as long as anyone waits after pressing Tab.
const completionTimeout = 2 * time.Second

// complete offers what ask finds. A plane that cannot be reached offers nothing.
func (a *app) complete(cmd *cobra.Command, ask func(context.Context, *user.User) []string) ([]string, cobra.ShellCompDirective) {
	a.configure()
	u, err := a.user()
	if err != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	ctx, cancel := context.WithTimeout(cmd.Context(), completionTimeout)
	defer cancel()
	return ask(ctx, u), cobra.ShellCompDirectiveNoFileComp
}

func completeWords[T ~string](cmd *cobra.Command, flag string, words ...T) {
	choices := make([]string, len(words))
	for i, word := range words {
		choices[i] = string(word)
	}
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)) // fails only for a flag that does not exist
}

func (a *app) completeIdentities(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	a.configure()
	return user.Home(a.home).Names(a.workspace), cobra.ShellCompDirectiveNoFileComp
}

// completeIDs offers the records of a kind in any of the states, where the empty state stands for all.
func (a *app) completeIDs(kind string, states ...record.State) cobra.CompletionFunc {
	return func(cmd *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
		return a.complete(cmd, func(ctx context.Context, u *user.User) (ids []string) {
			for _, state := range states {
				for r, err := range api.List[record.Meta](ctx, u.Client, kind, string(state)) {
					if err == nil {
						ids = append(ids, api.Printable(r.ID))
					}
				}
			}
			return ids
		})
	}
}

// either offers what any of them does.
func either(offers ...cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, word string) (all []string, _ cobra.ShellCompDirective) {
		for _, offer := range offers {
			words, _ := offer(cmd, args, word)
			all = append(all, words...)
		}
		return all, cobra.ShellCompDirectiveNoFileComp
	}
}

func (a *app) completeAgents(cmd *cobra.Command) {
	_ = cmd.RegisterFlagCompletionFunc("agent", a.completeIDs(record.KindAgent, record.Active)) // fails only for a flag that does not exist
}

func (a *app) completeGet(cmd *cobra.Command, args []string, word string) ([]string, cobra.ShellCompDirective) {
	if len(args) == 0 {
		return record.Kinds, cobra.ShellCompDirectiveNoFileComp
	}
	return a.completeIDs(singular(args[0]), "")(cmd, args, word)
}

func (a *app) completeRun(cmd *cobra.Command, args []string, word string) ([]string, cobra.ShellCompDirective) {
	if len(args) == 0 {
		return either(
			a.completeIDs(record.KindCapability, record.Pilot, record.Production),
			a.completeIDs(record.KindGraph, record.Qualified, record.Certified, record.Published),
			a.completeIDs(record.KindCommission, record.Active),
		)(cmd, args, word)
	}
	keys, directive := a.complete(cmd, func(ctx context.Context, u *user.User) (keys []string) {
		var schema struct {
			Properties map[string]api.JSON `json:"properties"`
		}
		var names []string
		if r, _ := u.Runnable(ctx, args[0]); r.Graph != nil {
			names = slices.Sorted(maps.Keys(r.Graph.Inputs))
		} else if c := r.Capability.Contract; c != nil && json.Unmarshal(c.Arguments, &schema) == nil {
			names = slices.Sorted(maps.Keys(schema.Properties))
		}
		for _, name := range names {
			keys = append(keys, api.Printable(name)+"=")
		}
		return keys
	})
	return keys, directive | cobra.ShellCompDirectiveNoSpace
}
