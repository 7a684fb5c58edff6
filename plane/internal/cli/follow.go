package cli

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// follow shows a run's progress from an index on, and then its outcome. With lines, programs get each event too.
func (a *app) follow(ctx context.Context, u *user.User, id string, from int64, lines bool) (record.RunView, error) {
	started, err := user.Named[record.Run](ctx, u, id)
	if err != nil {
		return record.RunView{}, err
	}
	places := u.Places(ctx, started)
	run, err := u.Follow(ctx, id, from, func(p record.Progress) error {
		if a.sayProgress(places, p, started.Mode); p.State == record.Held {
			// An event may be from long ago. One who cannot read the request is told all the same.
			if r, err := user.Exactly[record.Request](ctx, u, p.Request); err != nil || r.State == record.Held {
				a.note("%s waits for approval: fabric approve %s", places.Of(p), p.Request)
			}
		}
		if lines {
			return a.emit(p)
		}
		return nil
	}, func(reason string) { a.note("%s.", reason) })
	if err == nil {
		a.sayOutcome(run)
	}
	return run, err
}

// followed is [app.follow] as the end of a command.
func (a *app) followed(ctx context.Context, u *user.User, id string, from int64) error {
	run, err := a.follow(ctx, u, id, from, true)
	return cmp.Or(err, exitOfRun(run))
}

func exitOfRun(run record.RunView) error {
	if run.State != record.Succeeded {
		return exitError
	}
	return nil
}

// sayProgress prints an event that is news to a person: not each step's wait for its turn, nor the dry run before its approval.
func (a *app) sayProgress(places user.Places, p record.Progress, mode record.Mode) {
	switch routine := p.Mode != mode && p.State != record.Failed; {
	case p.Node == "":
		if p.State == record.Running && p.Round > 0 {
			a.say("  started again; what had finished is only read back")
		}
	case p.Operation == "":
		// Why it failed comes with the run's outcome.
		a.say("  %s: %s", places.Of(p), phrases(string(p.State), when(p.State == record.Held, labelled("asking:", p.Cause))))
	case p.Mode == record.ReadBack && p.State == record.Succeeded:
		a.say("  %s: its files were read back on %s, unchanged", places.Of(p), p.Agent)
	case p.State != record.Queued && p.State != record.Running && !routine:
		a.sayStep(places, p)
	}
}

func (a *app) sayStep(places user.Places, p record.Progress) {
	a.say("  %s: operation %s %s on %s", places.Of(p), p.Operation, p.State, p.Agent)
	for _, path := range slices.Sorted(maps.Keys(p.Wrote)) {
		if p.State == record.Succeeded {
			a.say("      %s %s", user.Effect(p, path), path)
		}
	}
	if p.Cause != "" {
		a.say("      %s", p.Cause)
	}
}

func (a *app) sayOutcome(run record.RunView) {
	dry := run.Mode == record.DryRun
	a.say("%s: %srun %s of %s", run.State, when(dry, "dry "), run.ID, phrases(run.Graph.Name, rollbackText(run)))
	if run.Stop != nil {
		a.say("  stopped %s", stopText(run.Stop, run.Cause, run.ID))
	} else if run.Cause != "" {
		a.say("  %s", run.Cause)
	}
	for _, line := range user.Kept(run) {
		a.say("  %s", line)
	}
	switch {
	case dry && run.State != record.Running:
		a.say("  Nothing was written. A dry run does not exercise rollbacks, checks, waits or approvals.")
	case run.Stop == nil && strings.Contains(run.Cause, inTheWay):
		a.say("  A step replaces files only if the graph gives it replace: true.")
	case run.State == record.Failed && run.Plan != nil && run.Successor == "":
		a.say("  To plan what is left, with any other values: fabric plan replan %s [key=value ...]", run.Plan.Name)
	case run.Successor != "":
		a.say("  It was replanned, and run %s has taken its place.", run.Successor)
	case run.State == record.Failed && !run.RolledBack:
		a.say("  Once the cause is mended, this goes on from where it failed: fabric resume %s", run.ID)
		a.say("  It keeps its inputs, and what its finished steps read, so a change to those needs a new run.")
	}
}

func rollbackText(run record.RunView) string {
	switch {
	case !run.RolledBack:
		return ""
	case run.State != record.Failed:
		return "being rolled back"
	case slices.ContainsFunc(run.Steps, func(p record.Progress) bool { return p.Rollback && p.State != record.Succeeded }):
		return "not fully rolled back"
	case len(run.Kept) > 0:
		return "rolled back to its boundary"
	default:
		return "rolled back"
	}
}

// placesOf is [user.User.Places] for a run's id.
func placesOf(ctx context.Context, u *user.User, id string) user.Places {
	run, _ := user.Exactly[record.Run](ctx, u, id) // places do without what cannot be read
	return u.Places(ctx, run)
}

func (a *app) getRun(ctx context.Context, u *user.User, id string, wait bool) error {
	var run record.RunView
	if err := u.Get(ctx, record.KindRun, id, &run); err != nil {
		return err
	}
	if wait {
		return a.followed(ctx, u, run.ID, 0)
	}
	a.sayOutcome(run)
	a.sayInputs(run)
	places := u.Places(ctx, run.Run)
	var open []record.Progress
	for _, step := range run.Steps {
		if a.sayStep(places, step); user.Open(step) {
			open = append(open, step)
		}
	}
	nodes := slices.SortedFunc(maps.Keys(run.Nodes), func(x, y string) int { return cmp.Or(cmp.Compare(run.Nodes[x].At, run.Nodes[y].At), cmp.Compare(x, y)) })
	a.fields([]string{"nodes", joined(nodes, func(name string) string { return name + " " + string(run.Nodes[name].State) })})
	if run.State != record.Running || a.json {
		return a.emit(run)
	}
	for _, reason := range u.Delays(ctx, run.ID, open) {
		a.say("  %s", reason)
	}
	holds, err := u.Holds(ctx, run.ID)
	for _, step := range holds {
		a.say("  %s waits for approval: fabric approve %s", places.Of(step), step.Request)
	}
	return err
}
