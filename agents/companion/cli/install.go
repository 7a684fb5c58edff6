package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/agents/companion/home"
	"github.com/fabric-intelligence/fabric/agents/companion/hook"
	"github.com/fabric-intelligence/fabric/agents/companion/hook/settings"
	"github.com/fabric-intelligence/fabric/attestors/worktree"
)

// settingsCommand makes a command that changes a harness's settings, given the path of this program.
func (a *app) settingsCommand(verb, short string, project *string, change func(ctx context.Context, h home.Home, file settings.File, self string) error) *cobra.Command {
	cmd := &cobra.Command{
		Use:       verb + " claude|codex|cursor",
		Short:     short,
		ValidArgs: []string{string(hook.Claude), string(hook.Codex), string(hook.Cursor)},
		Args: func(cmd *cobra.Command, args []string) error {
			if _, err := harnessOf(args); err != nil {
				return err
			}
			return cobra.ExactArgs(1)(cmd, args)
		},
		RunE: a.atHome(func(ctx context.Context, h home.Home, args []string) error {
			file, err := settings.Find(hook.Harness(args[0]), *project)
			if err != nil {
				return err
			}
			// Unlike os.Executable, this keeps a link, which a package manager points at each new version.
			self, err := exec.LookPath(os.Args[0])
			if err == nil {
				self, err = filepath.Abs(self)
			}
			if err != nil {
				return err
			}
			return change(ctx, h, file, self)
		}),
	}
	cmd.Flags().StringVar(project, "project", "", "change the settings of the project in this `folder`, and not the user's")
	return cmd
}

func (a *app) install() *cobra.Command {
	var flags hookFlags
	var project string
	cmd := a.settingsCommand("install", "Add the hooks to a harness's settings", &project, func(ctx context.Context, h home.Home, file settings.File, self string) error {
		// The harness may start with another environment and in another folder, so all is spelt out.
		words := []string{self, "hook", string(file.Harness), "--home", h.Dir}
		if h.Server != "" {
			words = append(words, "--server", h.Server)
		}
		if flags.log != "" {
			log, err := filepath.Abs(flags.log)
			if err != nil {
				return err
			}
			if err := outsideCheckouts(ctx, log, project); err != nil {
				return err
			}
			words = append(words, "--log", log)
		}
		if flags.gate {
			words = append(words, "--gate")
		}
		if flags.sendCommand {
			words = append(words, "--send-command")
		}
		before, _ := file.Hooks()
		change, err := file.Install(words)
		if err != nil {
			return err
		}
		lines := told(change, "Installed the hooks in ", "The hooks were installed already in ")
		now := settings.OptionsOf(words)
		lines = append(lines, "Now: "+now.String()+".")
		if lost := before.Without(now); lost != nil {
			lines = append(lines, "This turned off "+strings.Join(lost, " and ")+", since installing again replaces the flags.")
		}
		if change.Disabled {
			lines = append(lines, "That file sets disableAllHooks, so none will run until you take that out.")
		}
		if file.Harness == hook.Codex {
			lines = append(lines, "Codex skips a new or changed hook until you trust it: start Codex, and review them under /hooks. A project's hooks also need the project to be trusted.")
		}
		if _, err := h.Identity(); flags.gate && err != nil {
			lines = append(lines, "The gate will refuse every material action for now: "+err.Error())
		}
		return a.Say(struct {
			settings.Change
			settings.Options
		}{change, now}, lines...)
	})
	flags.addTo(cmd)
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if flags.sendCommand && !flags.gate {
			return errors.New("--send-command needs --gate")
		}
		return nil
	}
	return cmd
}

// outsideCheckouts refuses a log whose every line would change a checkout, and so undo its lookups and approvals.
func outsideCheckouts(ctx context.Context, log, project string) error {
	if root := worktree.Counting(ctx, log, project); root != "" {
		return fmt.Errorf("each line of the log %s would change the checkout %s, so that no lookup or approval would last; "+
			"name a file outside it, or one that Git ignores", log, root)
	}
	return nil
}

func (a *app) uninstall() *cobra.Command {
	return a.settingsCommand("uninstall", "Take the hooks out of a harness's settings", new(string), func(_ context.Context, _ home.Home, file settings.File, self string) error {
		change, err := file.Uninstall(self)
		if err != nil {
			return err
		}
		return a.Say(change, told(change, "Took the hooks out of ", "There were no hooks of fabric-code in ")...)
	})
}

func told(c settings.Change, changed, unchanged string) []string {
	switch {
	case !c.Changed:
		return []string{unchanged + c.Path}
	case c.Backup == "":
		return []string{changed + c.Path}
	}
	return []string{changed + c.Path, "It is kept as it was in " + c.Backup}
}
