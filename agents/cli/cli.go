// Package cli is the fabric-agent command.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/agents/provider/file"
	"github.com/fabric-intelligence/fabric/agents/provider/image"
	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/credential"
)

// Exit codes, which fabric shares.
const (
	exitError  = 1
	exitUsage  = 2
	exitDenied = 3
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
	stdout       io.Writer
}

// Main runs the command line, and returns its exit code.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once

	cmd, err := (&app{stdout: os.Stdout}).root().ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	for line := range strings.Lines(strings.TrimSpace("fabric-agent: " + err.Error())) {
		fmt.Fprintln(os.Stderr, api.Printable(strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "  ")))
	}
	if e, ok := errors.AsType[exit](err); ok {
		return e.code
	}
	fmt.Fprintf(os.Stderr, "See `%s --help`.\n", cmd.CommandPath())
	return exitUsage
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:           "fabric-agent",
		Short:         "Run, on this workstation, the operations that a Fabric plane has allowed",
		Version:       api.Version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	// The flag library would print each switch as --json[=true|false].
	cobra.AddTemplateFunc("plain", func(usage string) string { return strings.ReplaceAll(usage, "[=true|false]", "             ") })
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".FlagUsages", ".FlagUsages | plain"))
	flags := root.PersistentFlags()
	flags.StringVar(&a.home, "home", "", "the agent's own folder (FABRIC_HOME; default: fabric/agent in your data folder)")
	flags.StringVar(&a.server, "server", "", "the plane's address (FABRIC_SERVER; default: the one that the agent joined)")
	flags.BoolVar(&a.json, "json", false, "print JSON")
	_ = root.MarkPersistentFlagDirname("home") // fails only for a flag that does not exist
	root.AddCommand(a.enroll(), a.run(), a.check(), a.pause(), a.stop(), a.resume(), a.status(), a.doctor(), a.version())

	// Unless it can run, cobra answers an unknown shell with help and success.
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	}
	return root
}

// does marks a command's errors as its own, not of usage.
func does(run func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		err := run(cmd.Context(), args)
		if _, coded := errors.AsType[exit](err); coded || err == nil {
			return err
		}
		return exit{exitError, err}
	}
}

// inHome is [does] for a command that needs the agent's home.
func (a *app) inHome(run func(ctx context.Context, home string, args []string) error) func(*cobra.Command, []string) error {
	return does(func(ctx context.Context, args []string) error {
		home := cmp.Or(a.home, os.Getenv("FABRIC_HOME"))
		if home == "" {
			fabric, err := credential.DefaultHome("fabric")
			if err != nil {
				return fmt.Errorf("%w; name the agent's folder with --home", err)
			}
			home = filepath.Join(fabric, "agent")
		}
		return run(ctx, home, args)
	})
}

func providers() []provider.Provider { return []provider.Provider{file.New(), image.New()} }

func (a *app) options() worker.Options {
	return worker.Options{Providers: providers(), Server: cmp.Or(a.server, os.Getenv("FABRIC_SERVER"))}
}

// A rootsFlag is --root, which may be repeated.
type rootsFlag []worker.Root

func (*rootsFlag) String() string { return "" }
func (*rootsFlag) Type() string   { return "NAME=DIR" }

func (f *rootsFlag) Set(s string) error {
	root, err := worker.ParseRoot(s)
	*f = append(*f, root)
	return err
}
