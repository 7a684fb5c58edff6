package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// A rehearsal takes a recording's candidate to its one run, and goes on from where an earlier command stopped.
type rehearsal struct {
	lift
	recording record.Recording
	sandbox   record.Sandbox
	gaps      int
}

func (a *app) rehearse() *cobra.Command {
	var sandbox string
	var wait bool
	cmd := a.asUser("rehearse RECORDING [key=value ...]", "Run a recording's candidate once, in a disposable folder", func(ctx context.Context, u *user.User, args []string) error {
		r := &rehearsal{lift: lift{app: a, user: u}}
		if err := r.prepare(ctx, args[0], sandbox, args[1:]); err != nil {
			return err
		}
		if err := r.grant(ctx); err != nil {
			if r.last.Verdict == api.Hold {
				a.say("Once it is approved, run this command again.")
			}
			if r.last.Action != "" {
				return cmp.Or(a.emit(r.last), err)
			}
			return err
		}
		r.start.Sandbox = r.sandbox.ID
		d, err := u.Ask(ctx, r.start)
		return a.started(ctx, u, d.ID, wait, d, err)
	})
	cmd.Long = cmd.Short + ".\n\nFirst an attestor makes the folder, with `fabric-attestor sandbox`, and you take live control on the workstation, with\n" +
		"`fabric-agent control`. Each key=value is an input. A path with no root is in the sandbox."
	cmd.Example = "  fabric recording rehearse ART-7 source=barrel.blend dest=barrel.glb --wait"
	cmd.Flags().StringVar(&sandbox, "sandbox", "", "its name (default: the one that you control)")
	cmd.Flags().BoolVar(&wait, "wait", false, "follow the run to its end")
	return cmd
}

// prepare finds the candidate, the sandbox and the inputs.
func (r *rehearsal) prepare(ctx context.Context, recording, sandbox string, words []string) error {
	v, err := analysed(ctx, r.user, recording)
	if err := cmp.Or(err, usable(v)); err != nil {
		return err
	}
	if v.Candidate.Registered == "" {
		return fmt.Errorf("its candidate is not registered; run `fabric recording register %s`", v.Recording.ID)
	}
	r.recording, r.gaps = v.Recording, len(v.Candidate.Gaps)
	if r.graph, err = r.user.Graph(ctx, v.Candidate.Graph.Name); err != nil {
		return err
	}
	if r.sandbox, err = controlled(ctx, r.user, sandbox); err != nil {
		return err
	}
	var agent record.Agent
	if err := r.user.Get(ctx, record.KindAgent, r.sandbox.Agent, &agent); err != nil {
		return err
	}
	root := record.RehearsalRoot(r.sandbox.Fence)
	if !slices.ContainsFunc(agent.Roots, func(offer record.RootOffer) bool { return offer.Name == root }) {
		return fmt.Errorf("%s no longer holds live control in %s, and a sandbox is controlled once; make another with `fabric-attestor sandbox FILE --agent %[1]s`", agent.ID, r.sandbox.ID)
	}
	words = slices.Clone(words)
	for i, word := range words {
		if name, path, ok := strings.Cut(word, "="); ok && r.graph.Compiled.Inputs[name].Type == "path" && !strings.Contains(path, ":") {
			words[i] = name + "=" + root + ":" + path
		}
	}
	r.start = api.StartRun{Graph: r.graph.ID, Ticket: r.recording.Ticket, Agent: r.sandbox.Agent}
	if r.start.Inputs, err = user.ParseInputs(r.graph.Compiled, words); err != nil {
		return err
	}
	var missing []string
	for _, name := range slices.Sorted(maps.Keys(r.graph.Compiled.Inputs)) {
		if input := r.graph.Compiled.Inputs[name]; input.Default == nil && r.start.Inputs[name] == nil {
			missing = append(missing, "\n  "+name+"=FILE  "+input.Summary)
		}
	}
	if missing != nil {
		return api.Invalidf("%s also needs:%s", r.graph.ID, strings.Join(missing, ""))
	}
	return nil
}

// controlled returns a sandbox by name or, without one, the latest that the user holds live control in.
func controlled(ctx context.Context, u *user.User, name string) (latest record.Sandbox, err error) {
	if name != "" {
		if err = u.Get(ctx, record.KindSandbox, name, &latest); err == nil && latest.Fence == 0 {
			err = fmt.Errorf("nobody has taken live control in %s; on %s, run `fabric-agent control %[1]s`", latest.ID, latest.Agent)
		}
		return latest, err
	}
	for _, state := range []record.State{record.Controlled, record.Granted} {
		all, err := user.All[record.Sandbox](ctx, u, state)
		if err != nil {
			return latest, err
		}
		for _, s := range all {
			if s.Requester == u.Identity.Name && s.Fence > latest.Fence {
				latest = s
			}
		}
	}
	if latest.Fence == 0 {
		err = api.Invalidf("you control no sandbox; have one made with `fabric-attestor sandbox FILE --agent AGENT`, and run `fabric-agent control SANDBOX` on the workstation")
	}
	return latest, err
}

// grant makes the dry run and asks for the rehearsal, unless that has been asked for.
func (r *rehearsal) grant(ctx context.Context) error {
	if r.sandbox.State != record.Controlled {
		return nil
	}
	held, err := user.All[record.Request](ctx, r.user, record.Held)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(held, func(h record.Request) bool { return h.Resource == record.KindSandbox+"/"+r.sandbox.ID }); i >= 0 {
		return r.step(r.user.Outcome(ctx, held[i].ID, func(record.Request) bool { return true }))
	}
	check, err := r.dryRun(ctx, r.start)
	if err != nil {
		if r.gaps > 0 && r.last.Run != nil {
			r.say("The graph leaves out %s, which a step may have needed: fabric recording gaps %s", count(r.gaps, "gap"), r.recording.ID)
		}
		return err
	}
	if r.graph.State == record.Candidate || r.graph.State == record.Suspended {
		if err := r.step(r.user.Ask(ctx, api.CheckGraph{Graph: r.graph.ID, Run: check})); err != nil {
			return err
		}
	}
	return r.step(r.user.Ask(ctx, api.Rehearse{Recording: r.recording.ID, Sandbox: r.sandbox.ID, Check: check}))
}
