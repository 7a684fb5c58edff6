package cli

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/agents/codeindex"
)

// onIndex gives a command --repo, and runs it on the index of those repositories.
func (a *app) onIndex(cmd *cobra.Command, run func(ctx context.Context, ix *codeindex.Index, args []string) error) *cobra.Command {
	repos := cmd.Flags().StringArray("repo", nil, "a repository, or any folder; may be repeated (default: the current one)")
	_ = cmd.MarkFlagDirname("repo") // fails only for a flag that does not exist
	cmd.RunE = a.InHome(func(ctx context.Context, home string, args []string) error {
		ix, err := codeindex.Open(ctx, home, *repos...)
		if err != nil {
			return err
		}
		return run(ctx, ix, args)
	})
	return cmd
}

// fromHere makes the path in ./FILE or ../FILE:NAME absolute, if there is such a file or folder.
func fromHere(target string) string {
	file, _, _ := strings.Cut(target, ":")
	if start, _, _ := strings.Cut(filepath.ToSlash(file), "/"); start != "." && start != ".." {
		return target
	}
	here, err := os.Getwd()
	if err == nil {
		here, err = filepath.EvalSymlinks(here) // as a repository's root is
	}
	if _, missing := os.Lstat(file); err != nil || missing != nil {
		return target
	}
	return filepath.Join(here, file) + target[len(file):]
}

func (a *app) index() *cobra.Command {
	cmd := &cobra.Command{Use: "index", Short: "Bring the code index up to date", Args: cobra.NoArgs}
	rebuild := cmd.Flags().Bool("rebuild", false, "start from nothing")
	return a.onIndex(cmd, func(ctx context.Context, ix *codeindex.Index, _ []string) error {
		if *rebuild {
			if err := ix.Forget(ctx); err != nil {
				return err
			}
		}
		status, err := ix.Refresh(ctx)
		if err != nil {
			return err
		}
		var p indexPage
		for _, r := range status.Repositories {
			switch {
			case r.Revision.Revision == "":
				p.line("%s, with no commit", r.Name)
			case r.Dirty:
				p.line("%s at %.12s, with uncommitted changes", r.Name, r.Revision.Revision)
			default:
				p.line("%s at %.12s", r.Name, r.Revision.Revision)
			}
			for _, language := range slices.Sorted(maps.Keys(r.Languages)) {
				c := r.Languages[language]
				cells := []string{language, fmt.Sprint("files: ", c.Files), fmt.Sprint("symbols: ", c.Symbols)}
				if c.SCIP > 0 {
					cells = append(cells, fmt.Sprint("files from SCIP: ", c.SCIP))
				}
				p.item(cells...)
			}
			for _, problem := range r.Problems.Items {
				p.line("  %s: %s", problem.File, problem.Cause)
			}
			if r.Problems.Omitted > 0 {
				p.line("  and %d more", r.Problems.Omitted)
			}
		}
		p.line("Files analysed: %d", status.Read)
		return a.Print(status, p.end(status.Basis)...)
	})
}
