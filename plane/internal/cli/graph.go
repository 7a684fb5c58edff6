package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func (a *app) graph() *cobra.Command {
	pin := a.asUser("pin FILE", "Rewrite a graph's file so that each step names the contract in force", func(ctx context.Context, u *user.User, args []string) error {
		changed, err := a.pin(ctx, u, args[0])
		if err != nil {
			return err
		}
		return a.emit(map[string]any{"file": args[0], "changed": changed})
	})
	register := a.asUser("register FILE", "Compile a graph's file, and register it as a candidate", func(ctx context.Context, u *user.User, args []string) error {
		d, err := registerGraph(ctx, u, args[0])
		if err := a.decided(d, err); err != nil {
			return err
		}
		a.sayNext(ctx, u, record.KindGraph, graphOf(d))
		return nil
	})
	certify := a.asUser("certify GRAPH", "Show a qualified graph, and sign that you have reviewed it", func(ctx context.Context, u *user.User, args []string) error {
		g, err := u.Graph(ctx, args[0])
		if err != nil {
			return err
		}
		a.sayGraph(g)
		if err := a.decided(u.Certify(ctx, g)); err != nil {
			return err
		}
		a.sayNext(ctx, u, record.KindGraph, g.ID)
		return nil
	})
	certify.Long = certify.Short + ".\n\nTo read it first: fabric get graph GRAPH"
	certify.ValidArgsFunction = a.completeIDs(record.KindGraph, record.Qualified)
	resume := a.asUser("resume GRAPH ...", "Ask for suspended graphs to be published again", func(ctx context.Context, u *user.User, ids []string) error {
		return a.askEach(ctx, u, ids, func(id string) (api.Action, error) {
			g, err := u.Graph(ctx, id)
			return api.ResumeGraph{Graph: g.ID}, err
		})
	})
	resume.ValidArgsFunction = a.completeIDs(record.KindGraph, record.Suspended)
	return noun("graph", "Take a workflow from its file to publication", a.graphCopy(), pin, register,
		a.lifting("check", "Qualify a graph on a dry run of it, which writes nothing", (*lift).check), certify,
		a.lifting("publish", "Register, check, certify and publish a graph, as far as you may by yourself", (*lift).publish), resume)
}

func (a *app) pin(ctx context.Context, u *user.User, file string) (changed bool, err error) {
	text, err := readFile(file)
	if err != nil {
		return false, err
	}
	pinned, err := u.Pin(ctx, filepath.Base(file), text)
	if err != nil {
		return false, err
	}
	if bytes.Equal(pinned, text) {
		a.say("%s already names the contracts in force.", file)
		return false, nil
	}
	if err := os.WriteFile(file, pinned, 0o644); err != nil {
		return false, err
	}
	a.say("Pinned %s to the contracts in force.", file)
	return true, nil
}

func registerGraph(ctx context.Context, u *user.User, file string) (d api.Decision, err error) {
	data, err := readFile(file)
	if err != nil {
		return d, err
	}
	text, err := api.Text(data)
	if err != nil {
		return d, api.Invalidf("%s: %v", file, err)
	}
	return u.Ask(ctx, api.RegisterGraph{File: filepath.Base(file), Source: string(text)})
}

func graphOf(d api.Decision) string { return strings.TrimPrefix(d.Resource, record.KindGraph+"/") }

// A lift takes one graph through several steps. Each is printed as it is decided, and
// returns an exit code unless it was allowed. Programs get only the last.
type lift struct {
	*app
	user   *user.User
	pinned bool
	start  api.StartRun
	words  []string

	graph record.GraphView
	last  ran
}

func (a *app) lifting(verb, short string, steps func(*lift, context.Context) error) *cobra.Command {
	l := &lift{app: a}
	cmd := a.asUser(verb+" GRAPH|FILE [key=value ...]", short, func(ctx context.Context, u *user.User, args []string) error {
		l.user, l.words = u, args[1:]
		err := l.find(ctx, args[0])
		if err == nil {
			err = steps(l, ctx)
		}
		if err == nil && l.last.Action == (api.CheckGraph{}).Action() {
			a.sayNext(ctx, u, record.KindGraph, l.graph.ID)
		}
		if _, decided := errors.AsType[exit](err); err != nil && !decided {
			return err
		}
		return cmp.Or(a.emit(l.last), err)
	})
	cmd.Long = short + ".\n\nGRAPH is NAME@VERSION. A FILE is registered first. Each key=value is an input of the dry run."
	cmd.Flags().BoolVar(&l.pinned, "pin", false, "first pin FILE to the contracts in force")
	cmd.Flags().StringVar(&l.start.Ticket, "ticket", "", "the dry run's ticket, for ${run.ticket} and for inputs that come from Jira")
	cmd.Flags().StringVar(&l.start.Agent, "agent", "", "where to run steps whose roots could mean several agents")
	a.completeAgents(cmd)
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, word string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return a.completeRun(cmd, args, word)
		}
		ids, _ := a.completeIDs(record.KindGraph, "")(cmd, args, word)
		return ids, cobra.ShellCompDirectiveDefault
	}
	return cmd
}

func (l *lift) step(d api.Decision, err error) error {
	if err != nil {
		return err
	}
	l.last.Decision = d
	l.sayDecision(d)
	return exitOf(d)
}

// find takes a graph's id, or a file, which it registers.
func (l *lift) find(ctx context.Context, name string) (err error) {
	if info, statErr := os.Stat(name); statErr != nil || info.IsDir() {
		if l.graph, err = l.user.Graph(ctx, name); api.StatusOf(err) == http.StatusNotFound {
			return fmt.Errorf("%s is neither a file nor a graph; `fabric get graph` lists them", name)
		}
		if err == nil && l.pinned {
			return api.Invalidf("--pin is for a file; %s is already registered", name)
		}
		return err
	}
	if l.pinned {
		if _, err := l.pin(ctx, l.user, name); err != nil {
			return err
		}
	}
	if err := l.step(registerGraph(ctx, l.user, name)); err != nil {
		return err
	}
	l.graph, err = l.user.Graph(ctx, graphOf(l.last.Decision))
	return err
}

func (l *lift) check(ctx context.Context) (err error) {
	l.start.Graph = l.graph.ID
	if l.start.Inputs, err = user.ParseInputs(l.graph.Compiled, l.words); err != nil {
		return err
	}
	run, err := l.dryRun(ctx, l.start)
	if err != nil {
		return err
	}
	return l.step(l.user.Ask(ctx, api.CheckGraph{Graph: l.graph.ID, Run: run}))
}

// dryRun follows one to its end, and returns its id if it succeeded.
func (l *lift) dryRun(ctx context.Context, start api.StartRun) (string, error) {
	start.DryRun = true
	if err := l.step(l.user.Ask(ctx, start)); err != nil {
		return "", err
	}
	run, err := l.follow(ctx, l.user, l.last.ID, l.last.Index, false)
	if l.last.Run = &run; err != nil || run.State != record.Succeeded {
		return "", cmp.Or[error](err, exitError)
	}
	return run.ID, nil
}

func (l *lift) publish(ctx context.Context) error {
	id, state := l.graph.ID, l.graph.State
	if state == record.Candidate {
		if err := l.check(ctx); err != nil {
			return err
		}
	}
	if state == record.Candidate || state == record.Qualified {
		l.sayGraph(l.graph)
		if err := l.step(l.user.Certify(ctx, l.graph)); err != nil {
			l.say("Next: someone else runs `fabric graph certify %s`, and then you run `fabric graph publish %[1]s`.", id)
			return err
		}
	}
	return l.step(l.user.Ask(ctx, api.PublishGraph{Graph: id}))
}
