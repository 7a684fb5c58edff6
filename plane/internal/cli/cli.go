// Package cli is the fabric command.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/credential"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/policy"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// An exit is an error that is only an exit code: what happened has been printed.
type exit int

// The exit codes.
const (
	exitError      exit = 1
	exitUsage      exit = 2
	exitDenied     exit = 3
	exitHeld       exit = 4
	exitUnverified exit = 5
)

func (e exit) Error() string { return fmt.Sprint("exit ", int(e)) }

// An app holds the flags that every command takes.
type app struct {
	home, as, server, workspace string
	// homeGiven is false when home is the default.
	homeGiven      bool
	json           bool
	stdout, stderr io.Writer
}

// Main runs the command line, and returns its exit code.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once

	paceCollector()
	engine.Vouch(policy.Shipped)

	a := &app{stdout: os.Stdout, stderr: os.Stderr}
	cmd, err := a.root().ExecuteContextC(ctx)
	if code, ok := errors.AsType[exit](err); ok || err == nil {
		return int(code)
	}
	// Commands print their own errors, so this one is cobra's.
	a.complain(err)
	a.note("See `%s --help`.", cmd.CommandPath())
	return int(exitUsage)
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "fabric",
		Short: "Govern work in real tools with signed evidence and policy, and prove it afterwards",
		Long: "Govern work in real tools with signed evidence and policy, and prove it afterwards.\n" +
			"New here? Try `fabric quickstart`.\n\n" +
			"Exit codes: 0 done or allowed, 1 error, 2 usage, 3 denied, 4 held for approval, 5 verification failed.",
		Version: api.Version, SilenceErrors: true, SilenceUsage: true,
	}
	// The flag library would print each switch as --json[=true|false].
	cobra.AddTemplateFunc("plain", func(usage string) string { return strings.ReplaceAll(usage, "[=true|false]", "             ") })
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".FlagUsages", ".FlagUsages | plain"))
	flags := root.PersistentFlags()
	flags.StringVar(&a.home, "home", "", "your keys, and a local plane's data (FABRIC_HOME; default: fabric in your data folder)")
	flags.StringVar(&a.as, "as", "", "which identity in the home to use (FABRIC_AS; default: the first to have joined)")
	flags.StringVar(&a.server, "server", "", "the plane's address (FABRIC_SERVER; default: the one that the identity joined)")
	flags.StringVar(&a.workspace, "workspace", "", "the workspace (FABRIC_WORKSPACE; default: default)")
	flags.BoolVar(&a.json, "json", false, "print one JSON value")
	// These fail only for a flag that does not exist.
	_ = root.MarkPersistentFlagDirname("home")
	_ = root.RegisterFlagCompletionFunc("as", a.completeIdentities)

	for _, section := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Running a plane:", []*cobra.Command{a.quickstart(), a.initialise(), a.serve(), a.console(), a.status(), a.doctor(), a.policy(), a.source(), a.webhook(), a.workspaces()}},
		{"Work:", []*cobra.Command{a.run(), a.reviewSheets(), a.approve(), a.reject(), a.cancel(), a.stop(), a.resume(), a.settle(), a.get()}},
		{"Earning authority:", []*cobra.Command{a.capability(), a.acquisition(), a.connector(), a.cases(), a.graph(), a.commission(), a.report()}},
		{"Models:", []*cobra.Command{a.ask(), a.model(), a.lesson()}},
		{"Knowledge and memory:", []*cobra.Command{a.knowledge(), a.memory(), a.weave()}},
		{"Planning:", []*cobra.Command{a.plan(), a.advice(), a.definition(), a.skill(), a.pack(), a.recording()}},
		{"For other software:", []*cobra.Command{a.mcp(), a.apps(), a.packet(), a.watch()}},
		{"People and keys:", []*cobra.Command{a.invite(), a.join(), a.invitation(), a.account(), a.principal(), a.key(), a.passkey(), a.token(), a.override(), a.recoverWorkspace(), a.recovery()}},
		{"Audit:", []*cobra.Command{a.why(), a.impact(), a.events(), a.audit(), a.evidence(), a.content()}},
	} {
		root.AddGroup(&cobra.Group{ID: section.title, Title: section.title})
		for _, command := range section.commands {
			command.GroupID = section.title
			root.AddCommand(command)
		}
	}
	root.AddCommand(a.version())
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		// Unless a noun can run, cobra answers an unknown verb with help and success.
		if !command.Runnable() {
			command.Args, command.RunE = cobra.NoArgs, func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
		}
	}
	return root
}

// noun groups verbs.
func noun(name, short string, verbs ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short}
	cmd.AddCommand(verbs...)
	return cmd
}

// command builds a command whose arguments are counted from its usage line: a
// bracketed word is optional, and "..." allows more.
func (a *app) command(use, short string, run func(ctx context.Context, args []string) error) *cobra.Command {
	words := strings.Fields(use)[1:]
	required := slices.IndexFunc(append(words, "["), func(w string) bool { return w[0] == '[' || w == "..." })
	return &cobra.Command{
		Use: use, Short: short,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) < required {
				return fmt.Errorf("%s needs %s", cmd.CommandPath(), strings.Join(words[len(args):required], " "))
			}
			if len(args) > len(words) && !strings.Contains(use, "...") {
				return fmt.Errorf("%s does not take %q", cmd.CommandPath(), args[len(words)])
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			a.configure()
			return a.fail(run(cmd.Context(), args))
		},
	}
}

// asUser is [app.command] for one that needs an identity.
func (a *app) asUser(use, short string, run func(ctx context.Context, u *user.User, args []string) error) *cobra.Command {
	return a.command(use, short, func(ctx context.Context, args []string) error {
		u, err := a.user()
		if err != nil {
			return err
		}
		return run(ctx, u, args)
	})
}

func (a *app) user() (*user.User, error) { return user.Home(a.home).Open(a.as, a.workspace, a.server) }

// configure fills in what the flags left out.
func (a *app) configure() {
	a.as, a.server = cmp.Or(a.as, os.Getenv("FABRIC_AS")), cmp.Or(a.server, os.Getenv("FABRIC_SERVER"))
	a.workspace = cmp.Or(a.workspace, os.Getenv("FABRIC_WORKSPACE"), api.Default)
	a.home = cmp.Or(a.home, os.Getenv("FABRIC_HOME"))
	if a.homeGiven = a.home != ""; !a.homeGiven {
		// A machine with no home can still verify an export, so this is an error only when the home is used.
		var err error
		if a.home, err = credential.DefaultHome("fabric"); err != nil {
			a.home = filepath.Join(os.DevNull, "set --home")
		}
	}
}

// fail prints an error, and returns its exit code.
func (a *app) fail(err error) error {
	if _, printed := errors.AsType[exit](err); printed || err == nil {
		return err
	}
	switch {
	case errors.Is(err, context.Canceled):
		err = errors.New("interrupted; what was already asked for goes on")
	case errors.Is(err, api.ErrUnreachable):
		err = fmt.Errorf("%w\nIs `fabric serve` running there? `fabric doctor` checks", err)
	}
	a.complain(err)
	switch api.StatusOf(err) {
	case http.StatusUnprocessableEntity, http.StatusRequestEntityTooLarge:
		return exitUsage
	case http.StatusForbidden, http.StatusUnauthorized:
		return exitDenied
	default:
		return exitError
	}
}

func (a *app) complain(err error) {
	for line := range strings.Lines("fabric: " + strings.TrimSpace(err.Error())) {
		a.note("%s", strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "  "))
	}
	if asksForPolicy(err.Error()) {
		a.note("%s", policyIsChosen)
	}
}
