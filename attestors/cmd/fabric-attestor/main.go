// Command fabric-attestor watches an agent's smoke in a sandbox, and signs what it saw. It is also a witness of logs.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/credential"
	"github.com/fabric-intelligence/fabric/attestors/sandbox"
)

// Exit codes, which fabric shares.
const (
	exitError      = 1
	exitUsage      = 2
	exitDenied     = 3
	exitHeld       = 4
	exitUnverified = 5
)

// An exit is an error with its code. Any other error is cobra's, and so one of usage.
type exit struct {
	code int
	error
}

// An app holds the flags that every command takes.
type app struct {
	home, server string
	json         bool
}

func main() { os.Exit(run()) }

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once

	cmd, err := new(app).root().ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	for line := range strings.SplitSeq(strings.TrimSpace("fabric-attestor: "+err.Error()), "\n") {
		fmt.Fprintln(os.Stderr, api.Printable(strings.ReplaceAll(line, "\t", "  ")))
	}
	if e, ok := errors.AsType[exit](err); ok {
		return e.code
	}
	fmt.Fprintf(os.Stderr, "See `%s --help`.\n", cmd.CommandPath())
	return exitUsage
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:               "fabric-attestor",
		Short:             "Sign what was seen of an agent's smoke in a sandbox, or of a log's checkpoints",
		Version:           api.Version,
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	// The flag library would print each switch as --json[=true|false].
	cobra.AddTemplateFunc("plain", func(usage string) string { return strings.ReplaceAll(usage, "[=true|false]", "             ") })
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".FlagUsages", ".FlagUsages | plain"))
	flags := root.PersistentFlags()
	flags.StringVar(&a.home, "home", "", "the attestor's own folder (FABRIC_HOME; default: fabric/attestor in your data folder)")
	flags.StringVar(&a.server, "server", "", "the plane's address (FABRIC_SERVER; default: the one that the attestor joined)")
	flags.BoolVar(&a.json, "json", false, "print JSON")
	root.AddCommand(a.enroll(), a.attest(), a.witness(), a.version())
	return root
}

// inHome gives a command the attestor's home, and its errors their codes.
func (a *app) inHome(run func(ctx context.Context, home string, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		home, err := a.findHome()
		if err == nil {
			err = run(cmd.Context(), home, args)
		}
		switch {
		case err == nil || errors.As(err, new(exit)):
			return err
		case errors.Is(err, sandbox.ErrUnverified):
			return exit{exitUnverified, err}
		default:
			return exit{exitError, err}
		}
	}
}

func (a *app) findHome() (string, error) {
	if home := cmp.Or(a.home, os.Getenv("FABRIC_HOME")); home != "" {
		return filepath.Abs(home)
	}
	fabric, err := credential.DefaultHome("fabric")
	if err != nil {
		return "", fmt.Errorf("%w; name the attestor's folder with --home", err)
	}
	return filepath.Join(fabric, "attestor"), nil
}

// print writes v for a program, or the lines for a person.
func (a *app) print(v any, lines ...string) error {
	if a.json {
		data, err := api.Marshal(v)
		if err == nil {
			_, err = fmt.Printf("%s\n", data)
		}
		return err
	}
	for _, line := range lines {
		if _, err := fmt.Println(api.Printable(line)); err != nil {
			return err
		}
	}
	return nil
}

// refusal returns nil for a decision that allows.
func refusal(d api.Decision) error {
	if d.Verdict == api.Allow {
		return nil
	}
	code, verb := exitDenied, "denied"
	if d.Verdict == api.Hold {
		code, verb = exitHeld, "held"
	} else if d.Failure != "" {
		code, verb = exitError, "could not decide"
	}
	lines := []string{fmt.Sprintf("the plane %s %s (decision %d). It requires:", verb, d.Action, d.Index)}
	for _, unmet := range d.Unmet {
		line := "  - " + unmet.Says
		if unmet.Detail != "" {
			line += " (" + unmet.Detail + ")"
		}
		if unmet.Next != "" {
			line += "; next: " + unmet.Next
		}
		lines = append(lines, line)
	}
	return exit{code, errors.New(strings.Join(lines, "\n"))}
}
