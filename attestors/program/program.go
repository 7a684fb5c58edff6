// Package program is the command line that fabric-agent, fabric-attestor and fabric-code share: flags, home, output and exit codes.
package program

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
)

// Exit codes, which fabric shares.
const (
	ExitError      = 1
	ExitUsage      = 2
	ExitDenied     = 3
	ExitHeld       = 4
	ExitUnverified = 5
)

// An exit is an error with its code. Any other error is cobra's, and so one of usage.
type exit struct {
	code int
	error
}

// Exit gives an error its code.
func Exit(code int, err error) error { return exit{code, err} }

// A Program holds the flags that every command takes.
type Program struct {
	// Role is "agent", "attestor" or "code".
	Role string
	// HomeVariable is set for a program that never shares a home: it names the program's own,
	// which is otherwise a folder inside FABRIC_HOME.
	HomeVariable string
	// Home is as the flag gave it.
	Home   string
	JSON   bool
	server string
}

// Main runs the command line, and returns its exit code.
func (p *Program) Main(short string, commands ...*cobra.Command) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once

	cmd, err := p.root(short, commands).ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	for line := range strings.SplitSeq(strings.TrimSpace(p.name()+": "+err.Error()), "\n") {
		fmt.Fprintln(os.Stderr, api.Printable(strings.ReplaceAll(line, "\t", "  ")))
	}
	if e, ok := errors.AsType[exit](err); ok {
		return e.code
	}
	fmt.Fprintf(os.Stderr, "See `%s --help`.\n", cmd.CommandPath())
	return ExitUsage
}

func (p *Program) name() string { return "fabric-" + p.Role }

func (p *Program) root(short string, commands []*cobra.Command) *cobra.Command {
	root := &cobra.Command{Use: p.name(), Short: short, Version: api.Version, SilenceErrors: true, SilenceUsage: true}
	// The flag library would print each switch as --json[=true|false].
	cobra.AddTemplateFunc("plain", func(usage string) string { return strings.ReplaceAll(usage, "[=true|false]", "             ") })
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".FlagUsages", ".FlagUsages | plain"))
	flags := root.PersistentFlags()
	who, variable, fallback := "the "+p.Role, "FABRIC_HOME", ""
	if p.HomeVariable != "" {
		who, variable, fallback = p.name(), p.HomeVariable, p.Role+" in FABRIC_HOME, or "
	}
	flags.StringVar(&p.Home, "home", "", fmt.Sprintf("%s's own folder (%s; default: %sfabric/%s in your data folder)", who, variable, fallback, p.Role))
	flags.StringVar(&p.server, "server", "", fmt.Sprintf("the plane's address (FABRIC_SERVER; default: the one that %s joined)", who))
	flags.BoolVar(&p.JSON, "json", false, "print JSON")
	_ = root.MarkPersistentFlagDirname("home") // fails only for a flag that does not exist
	root.AddCommand(commands...)
	root.AddCommand(&cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		RunE: Does(func(context.Context, []string) error {
			return p.Print(map[string]string{"version": api.Version}, []string{p.name() + " " + api.Version})
		}),
	})

	// Unless it can run, cobra answers an unknown shell with help and success.
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	}
	return root
}

// Server returns the plane's address, if the user named one.
func (p *Program) Server() string { return cmp.Or(p.server, os.Getenv("FABRIC_SERVER")) }

// Does marks a command's errors as its own, not of usage.
func Does(run func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		err := run(cmd.Context(), args)
		if _, coded := errors.AsType[exit](err); coded || err == nil {
			return err
		}
		return exit{ExitError, err}
	}
}

// InHome is [Does] for a command that needs the home, whose absolute path it is given.
func (p *Program) InHome(run func(ctx context.Context, home string, args []string) error) func(*cobra.Command, []string) error {
	return Does(func(ctx context.Context, args []string) error {
		home, err := p.FindHome()
		if err != nil {
			return err
		}
		return run(ctx, home, args)
	})
}

// FindHome returns the home's absolute path.
func (p *Program) FindHome() (string, error) {
	if home := cmp.Or(p.Home, os.Getenv(cmp.Or(p.HomeVariable, "FABRIC_HOME"))); home != "" {
		return filepath.Abs(home)
	}
	if fabric := os.Getenv("FABRIC_HOME"); fabric != "" {
		return filepath.Abs(filepath.Join(fabric, p.Role))
	}
	fabric, err := credential.DefaultHome("fabric")
	if err != nil {
		return "", fmt.Errorf("%w; name the %s's folder with --home", err, p.Role)
	}
	return filepath.Abs(filepath.Join(fabric, p.Role))
}
