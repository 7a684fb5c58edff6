package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/fabric-intelligence/fabric/agents/companion/foreman"
	"github.com/fabric-intelligence/fabric/agents/companion/home"
	"github.com/fabric-intelligence/fabric/agents/companion/hook/settings"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/program"
)

// maxInstructions bounds what is read of a file. The policy's limit is far lower.
const maxInstructions = 256 << 10

func (a *app) foreman() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "foreman",
		Short: "Have a model watch an assistant's work on one goal",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(a.startWatch(), a.watchStatus(), a.stopWatch())
	return cmd
}

func (a *app) startWatch() *cobra.Command {
	var r foreman.Request
	var instructions, model string
	cmd := &cobra.Command{
		Use:     "start --goal TEXT --check TEXT ...",
		Short:   "Watch the next session that works in this repository",
		Example: "  fabric-code foreman start --goal 'Add a --quiet flag' --check 'go test ./... passes' --instructions AGENTS.md",
		Args:    cobra.NoArgs,
		RunE: a.atHome(func(ctx context.Context, h home.Home, _ []string) (err error) {
			if r.Instructions, err = readInstructions(instructions); err != nil {
				return err
			}
			s, err := foreman.Start(ctx, h, r, func(s foreman.Status) error { return askConsent(ctx, s, model) })
			if err != nil {
				return err
			}
			if !settings.Installed(s.Root) && !foreman.Heard(h) {
				fmt.Fprintln(os.Stderr, "No hooks are installed or have been seen, and the Foreman sees nothing without them: run `fabric-code install claude`, or codex or cursor.")
			}
			return a.Say(s, fmt.Sprintf("Watching %s for %s. Give the assistant its prompt, if it has none yet; any later one ends the watch.",
				s.Root, s.Limits.Lifetime.Duration()))
		}),
	}
	flags := cmd.Flags()
	flags.StringVar(&r.Goal, "goal", "", "what the assistant is to achieve")
	flags.StringArrayVar(&r.Checks, "check", nil, "one acceptance check; may be repeated")
	flags.StringVar(&instructions, "instructions", "", "a `FILE` of rules that the work must keep to, such as AGENTS.md")
	flags.BoolVar(&r.EachTurn, "each-turn", false, "assess after each tool too, and not only when the assistant settles")
	flags.BoolVar(&r.RecordOnly, "record-only", false, "tell the assistant nothing")
	flags.StringVar(&r.Dir, "repo", ".", "a `DIR` in the repository")
	flags.StringVar(&model, "consent", "", "agree, without being asked, that the text goes to this `MODEL`")
	_, _ = cmd.MarkFlagRequired("goal"), cmd.MarkFlagRequired("check") // they fail only for a flag that does not exist
	return cmd
}

func readInstructions(path string) (string, error) {
	if path == "" {
		return "", nil
	}
	file, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("--instructions takes a file: %w", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxInstructions+1))
	if len(data) > maxInstructions {
		err = errors.New("it is far too long, and is never cut; give only the instructions that matter here")
	} else if err == nil {
		data, err = api.Text(data)
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return string(data), nil
}

// askConsent says where the text goes, and returns nil if the user named that model or, naming none, says yes at a terminal.
func askConsent(ctx context.Context, s foreman.Status, named string) error {
	model := api.Printable(s.Assessor.Model)
	fmt.Fprintf(os.Stderr, `The Foreman sends your goal, checks and instructions, and the assistant's latest turns: its messages, and its
tools' input and output. Likely secrets are redacted, which does not find every one. That text goes to
  the plane at %s, which keeps none of it, and from there to
  the %s model %s at %s.
`, api.Printable(s.Server), api.Printable(s.Assessor.Location), model, api.Printable(strings.Join(s.Assessor.URLs, ", ")))
	switch {
	case named == s.Assessor.Model:
		return nil
	case named != "":
		return program.Exit(program.ExitUsage, fmt.Errorf("--consent names %.80q, but the text would go to %s; none was sent", named, model))
	case !term.IsTerminal(int(os.Stdin.Fd())) || !term.IsTerminal(int(os.Stderr.Fd())):
		return program.Exit(program.ExitUsage, fmt.Errorf("there is no terminal to ask at; if the user agrees to this, add --consent %s", model))
	}
	fmt.Fprint(os.Stderr, "Do you agree? [y/N] ")
	yes := make(chan bool, 1)
	go func() { // a read of the terminal cannot be cancelled
		line, err := bufio.NewReader(os.Stdin).ReadString('\n')
		yes <- err == nil && slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(line)))
	}()
	select {
	case agreed := <-yes:
		if agreed {
			return nil
		}
	case <-ctx.Done():
	}
	return errors.New("there is no consent, so no watch was started and no text was sent")
}

func (a *app) stopWatch() *cobra.Command {
	return &cobra.Command{
		Use:   "stop",
		Short: "End the watch, and delete the text that it kept",
		Args:  cobra.NoArgs,
		RunE: a.atHome(func(ctx context.Context, h home.Home, _ []string) error {
			stopped, err := foreman.Stop(ctx, h)
			if err != nil {
				return err
			}
			lines := []string{"The watch has ended."}
			if stopped.Watch == "" {
				lines[0] = "No watch was running here."
			}
			if stopped.Untold != "" {
				lines = append(lines, "The plane was not told, and the next start does that: "+stopped.Untold)
			}
			return a.Say(stopped, lines...)
		}),
	}
}
