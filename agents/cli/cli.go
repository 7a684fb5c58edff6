// Package cli is the fabric-agent command.
package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/agents/builtin"
	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/attestors/program"
)

type app struct{ program.Program }

// Main runs the command line, and returns its exit code.
func Main() int {
	a := &app{program.Program{Role: "agent"}}
	return a.Main("Run, on this workstation, the operations that a Fabric plane has allowed",
		a.enroll(), a.run(), a.check(), a.pause(), a.stop(), a.resume(), a.status(), a.doctor(), a.provider(), a.allow(), a.record(), a.control())
}

// FindHome takes a quickstart's home for that of its agent.
func (a *app) FindHome() (string, error) {
	home, err := a.Program.FindHome()
	if err != nil {
		return "", err
	}
	return worker.HomeIn(home), nil
}

// InHome is [program.Program.InHome] in the home that [app.FindHome] gives.
func (a *app) InHome(run func(ctx context.Context, home string, args []string) error) func(*cobra.Command, []string) error {
	return a.Program.InHome(func(ctx context.Context, home string, args []string) error {
		return run(ctx, worker.HomeIn(home), args)
	})
}

func (a *app) options() worker.Options {
	return worker.Options{Providers: builtin.Providers(), Families: builtin.Families(), Server: a.Server()}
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
