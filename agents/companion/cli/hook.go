package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/agents/companion/foreman"
	"github.com/fabric-intelligence/fabric/agents/companion/home"
	"github.com/fabric-intelligence/fabric/agents/companion/hook"
	"github.com/fabric-intelligence/fabric/agents/companion/hook/gate"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/program"
)

// hookFlags are those that install passes on to the hook.
type hookFlags struct {
	log               string
	gate, sendCommand bool
}

func (f *hookFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.log, "log", "", "append a JSON line of metadata for each event to this `file`")
	cmd.Flags().BoolVar(&f.gate, "gate", false, "put pushes, releases, deployments, migrations and deletions to the plane's policy")
	cmd.Flags().BoolVar(&f.sendCommand, "send-command", false, "with --gate, let the approver read the command, without its likely secrets")
}

func harnessOf(args []string) (hook.Harness, error) {
	if len(args) == 0 || !slices.Contains(hook.Harnesses, hook.Harness(args[0])) {
		return "", errors.New("name the harness: claude, codex or cursor")
	}
	return hook.Harness(args[0]), nil
}

func (a *app) hook() *cobra.Command {
	var flags hookFlags
	cmd := &cobra.Command{
		Use:   "hook claude|codex|cursor",
		Short: "Take one event of a harness on standard input; see install",
		// A wrong flag must neither block the harness nor turn the other flags off.
		DisableFlagParsing: true,
	}
	flags.addTo(cmd)
	cmd.RunE = program.Does(func(ctx context.Context, args []string) error {
		if slices.Contains(args, "--help") || slices.Contains(args, "-h") {
			return cmd.Help()
		}
		var troubles []string
		err := cmd.Flags().Parse(slices.DeleteFunc(slices.Clone(args), func(arg string) bool {
			name, _, _ := strings.Cut(strings.TrimPrefix(arg, "--"), "=")
			unknown := len(arg) > 1 && arg[0] == '-' && cmd.Flags().Lookup(name) == nil
			if unknown {
				troubles = append(troubles, "unknown flag "+arg)
			}
			return unknown
		}))
		if err != nil {
			troubles = append(troubles, err.Error())
		}
		harness, err := harnessOf(cmd.Flags().Args())
		if err != nil {
			return err
		}
		// The runtime's fatal errors would exit 2 as well; this has them end by a signal.
		debug.SetTraceback("crash")
		// Nothing else would end a read from a harness that has given up.
		read := context.AfterFunc(ctx, func() { os.Exit(program.ExitError) })
		in := hook.Read(os.Stdin, harness, time.Now())
		read()
		a.handle(ctx, in, flags, troubles)
		return nil
	})
	return cmd
}

// handle answers one event. What goes wrong is written to standard error, which no model reads after an
// exit code of 0, and is shown to the user when a session starts.
func (a *app) handle(ctx context.Context, in *hook.Input, flags hookFlags, troubles []string) {
	try := func(step func() error) {
		defer func() {
			if p := recover(); p != nil {
				troubles = append(troubles, fmt.Sprint(p))
			}
		}()
		if err := step(); err != nil {
			troubles = append(troubles, err.Error())
		}
	}
	findHome := func() (home.Home, error) {
		dir, err := a.FindHome()
		return home.Home{Dir: dir, Server: a.Server()}, err
	}
	var reply hook.Reply
	var delivered func()
	if flags.gate {
		try(func() error {
			dir, _ := os.Getwd() // Cursor runs each file's hooks in a folder of its own
			g := gate.Gate{Home: findHome, SendCommand: flags.sendCommand, Log: flags.log, Hook: fmt.Sprint(dir, os.Args), Now: time.Now}
			reply.Deny = g.Check(ctx, in)
			return nil
		})
	}
	if flags.log != "" {
		try(func() error { return in.Append(flags.log) })
	}
	// A refusal goes out at once: were the hook to time out, the tool would run.
	if h, err := findHome(); err == nil && reply.Deny == "" {
		try(func() error {
			reply, delivered = foreman.Observe(ctx, h, in)
			return nil
		})
	}
	if in.Kind == hook.SessionStart && troubles != nil {
		reply.Notice = cmp.Or(reply.Notice, "fabric-code hook: "+api.Printable(strings.Join(troubles, "; ")))
	}
	try(func() error {
		err := in.Answer(os.Stdout, reply)
		if err == nil && delivered != nil {
			delivered()
		}
		return err
	})
	for _, trouble := range troubles {
		fmt.Fprintln(os.Stderr, "fabric-code hook:", api.Printable(trouble))
	}
}

// neverBlocking gives a hook's wrong usage the exit code of a plain error, since a harness takes 2 as an order to block.
func neverBlocking(code int) int {
	if code == program.ExitUsage && slices.Contains(os.Args, "hook") {
		return program.ExitError
	}
	return code
}
