package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/agents/codeindex"
	"github.com/fabric-intelligence/fabric/agents/companion/home"
	"github.com/fabric-intelligence/fabric/agents/companion/hook/settings"
	"github.com/fabric-intelligence/fabric/api/record"
)

// glance is how long status waits for a plane that has gone silent.
const glance = 10 * time.Second

type overview struct {
	Home      string `json:"home"`
	Identity  string `json:"identity,omitzero"`
	Workspace string `json:"workspace,omitzero"`
	Plane     string `json:"plane,omitzero"`
	// Problem is why the plane cannot be used.
	Problem string           `json:"problem,omitzero"`
	Index   codeindex.Status `json:"index"`
	// Hooks are the user's, and those of the repositories.
	Hooks []settings.Hooks `json:"hooks"`
}

func (a *app) status() *cobra.Command {
	var repos []string
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Show the home, the identity, the plane, the hooks and the state of the index",
		Args:  cobra.NoArgs,
		RunE: a.atHome(func(ctx context.Context, h home.Home, _ []string) error {
			o := overview{Home: h.Dir}
			ix, err := codeindex.Open(ctx, h.Dir, repos...)
			if err == nil {
				o.Index, err = ix.Status(ctx)
			}
			if err == nil {
				err = o.meet(ctx, h)
			}
			if err != nil {
				return err
			}
			var projects []string
			for _, r := range o.Index.Repositories {
				projects = append(projects, r.Root)
			}
			o.Hooks = settings.All(projects...)
			return a.Print(o, o.rows()...)
		}),
	}
	cmd.Flags().StringArrayVar(&repos, "repo", nil, "a repository, or any folder; may be repeated (default: the current one)")
	return cmd
}

// meet finds whether the plane takes the home's key.
func (o *overview) meet(ctx context.Context, h home.Home) error {
	c, err := h.Identity()
	if errors.Is(err, home.ErrNotJoined) {
		o.Problem = err.Error()
		return nil
	} else if err != nil {
		return err
	}
	o.Identity, o.Workspace, o.Plane = c.Name, c.Workspace, c.Server
	ctx, cancel := context.WithTimeout(ctx, glance)
	defer cancel()
	if err := c.Client().Get(ctx, record.KindPrincipal, c.Name, new(record.Principal)); err != nil {
		o.Problem = err.Error()
	}
	return nil
}

func (o *overview) rows() [][]string {
	identity, plane := "none", o.Problem
	if o.Identity != "" {
		identity = o.Identity + ", in " + o.Workspace
	}
	if plane == "" {
		plane = o.Plane + ", reachable"
	}
	rows := [][]string{{"home", o.Home}, {"identity", identity}, {"plane", plane}}
	for _, h := range o.Hooks {
		state := h.String()
		if h.Disabled {
			state = "none runs, as the file sets disableAllHooks"
		}
		rows = append(rows, []string{"hooks", fmt.Sprintf("%s: %s (%s)", h.Harness, state, h.Path)})
	}
	if o.Hooks == nil {
		rows = append(rows, []string{"hooks", "none; `fabric-code install` adds them"})
	}
	for _, r := range o.Index.Repositories {
		var files, symbols int
		for _, n := range r.Languages {
			files, symbols = files+n.Files, symbols+n.Symbols
		}
		state := fmt.Sprintf("fresh (files: %d, symbols: %d)", files, symbols)
		if r.IndexedAt.IsZero() {
			state = "not indexed yet; the first question does that"
		} else if !r.Fresh {
			state = "stale; the next question refreshes it"
		}
		rows = append(rows, []string{"index", r.Name + ": " + state})
	}
	if !o.Index.Stale {
		for _, note := range o.Index.Notes {
			rows = append(rows, []string{"", note})
		}
	}
	return rows
}
