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

func (a *app) completeIDs(kind string, state record.State) cobra.CompletionFunc {
	return func(cmd *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
		return a.complete(cmd, func(ctx context.Context, u *user.User) (ids []string) {
			for r, err := range api.List[record.Meta](ctx, u.Client, kind, string(state)) {
				if err == nil {
					ids = append(ids, api.Printable(r.ID))
				}
			}
			return ids
		})
	}
}

func (a *app) completeGet(cmd *cobra.Command, args []string, word string) ([]string, cobra.ShellCompDirective) {
	if len(args) == 0 {
		return record.Kinds, cobra.ShellCompDirectiveNoFileComp
	}
	return a.completeIDs(singular(args[0]), "")(cmd, args, word)
}

func (a *app) completeRun(cmd *cobra.Command, args []string, word string) ([]string, cobra.ShellCompDirective) {
	if len(args) == 0 {
		return a.completeIDs(record.KindCapability, record.Pilot)(cmd, args, word)
	}
	keys, directive := a.complete(cmd, func(ctx context.Context, u *user.User) (keys []string) {
		var schema struct {
			Properties map[string]api.JSON `json:"properties"`
		}
		c, _ := user.Exactly[record.CapabilityView](ctx, u, args[0])
		if c.Contract != nil && json.Unmarshal(c.Contract.Arguments, &schema) == nil {
			for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
				keys = append(keys, api.Printable(name)+"=")
			}
		}
		return keys
	})
	return keys, directive | cobra.ShellCompDirectiveNoSpace
}
