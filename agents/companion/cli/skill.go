package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/agents/companion/skill"
	"github.com/fabric-intelligence/fabric/attestors/program"
)

func (a *app) skill() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "skill",
		Short: "Print the skill that says when to use each tool",
		Args:  cobra.NoArgs,
		RunE: program.Does(func(context.Context, []string) error {
			if a.JSON {
				return a.Print(map[string]string{"name": skill.Name, "text": skill.Text})
			}
			_, err := fmt.Print(skill.Text)
			return err
		}),
	}
	var force bool
	install := &cobra.Command{
		Use:       "install claude|codex|cursor",
		Short:     "Put the skill where a harness looks for yours",
		ValidArgs: []string{"claude", "codex", "cursor"},
		Args:      cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs),
		RunE: program.Does(func(_ context.Context, args []string) error {
			path, err := skill.Path(args[0])
			if err != nil {
				return err
			}
			done, err := skill.Install(path, force)
			switch {
			case err != nil:
				return err
			case !done.Changed:
				return a.Say(done, path+" is up to date.")
			case done.Backup != "":
				return a.Say(done, "Wrote "+path+".", "What it held is in "+done.Backup+".")
			default:
				return a.Say(done, "Wrote "+path+".")
			}
		}),
	}
	install.Flags().BoolVar(&force, "force", false, "replace a file that differs, and keep a backup of it")
	cmd.AddCommand(install)
	return cmd
}
