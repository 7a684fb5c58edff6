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
	"github.com/fabric-intelligence/fabric/plane/internal/user/wording"
)

func (a *app) getPlan(ctx context.Context, u *user.User, id string) error {
	var plan record.PlanView
	if err := u.Get(ctx, record.KindPlan, id, &plan); err != nil {
		return err
	}
	attempts, err := u.AttemptsAt(ctx, plan.Plan)
	run := attempts.Rehearsal
	if plan.Run != "" && err == nil {
		run, err = user.Exactly[record.Run](ctx, u, plan.Run)
	}
	if err != nil {
		return err
	}
	return a.showPlan(plan, run, attempts.Waiting)
}

// showPlan takes the plan's run or else its latest dry run, and any request to run it that is held. Each may be zero.
func (a *app) showPlan(p record.PlanView, run record.Run, waiting record.Request) error {
	if p.ID == "" {
		a.say("A plan, which was not recorded%s:", labelled(", for", p.Ticket))
	} else {
		a.say("%s: plan %s%s", p.State, p.ID, labelled(" for", p.Ticket))
	}
	if p.Erased {
		a.say("  %s", api.ErasedText)
		return a.emit(p)
	}
	var graph, replaces string
	if p.Graph != nil {
		graph = phrases(p.Graph.Name, "effect "+string(p.Effect), labelled("under the commission", p.Commission))
	}
	if r := p.Replaces; r != nil {
		replaces = fmt.Sprintf("run %s, which %s", r.Run, map[bool]string{true: "goes on from what it finished", false: "left no effect, so a new one starts"}[r.Continues])
	}
	a.fields([]string{"goal", p.Goal}, []string{"family", p.Family}, []string{"graph", graph}, []string{"branch", p.Terms.Branch},
		[]string{"replans", replaces}, []string{"it failed", cmp.Or(p.Failure, new(record.RunFailure)).Cause})
	a.sayPlanSteps(p)
	a.sayValues(p)
	a.sayMissing(p)
	a.sayConfidence(p)
	a.say("Advice: %s", user.Advised(p.Consulted))
	a.sayConcerns(p.Consulted.Concerns)
	a.say("Envelope %s: %s at index %d, and %s", p.Envelope.Short(), wording.Count(len(p.Context.World.Records), "record"), p.Context.World.Size-1, wording.Count(len(p.Context.Passages), "passage"))
	if run.Version != 0 {
		a.say("Its %srun %s: %s", when(run.Mode == record.DryRun, "dry "), run.ID, run.State)
	}
	if next := nextForPlan(p, run, waiting); next != "" && p.ID != "" {
		a.say("Next: %s", next)
	}
	return a.emit(p)
}

func (a *app) sayConcerns(concerns []record.Concern) {
	for _, concern := range concerns {
		a.say("  about %s:", concern.About)
		a.quote(concern.Says)
	}
}

func (a *app) sayPlanSteps(p record.PlanView) {
	var rows [][]string
	for _, step := range p.Steps {
		if step.Kind == string(api.NodeJoin) && step.Says == "" {
			continue
		}
		words := []string{cmp.Or(step.Capability, when(step.Kind == string(api.NodeJoin), "tells the webhooks"), step.Kind) + labelled(":", step.Says)}
		for _, argument := range step.Arguments {
			words = append(words, argument.Name+"="+argument.Is)
		}
		notes := phrases(labelled("only when", strings.Join(step.When, " and ")), labelled("in the operation", step.Shares), when(step.Replace, "may REPLACE files"), when(step.Finished, "done already"))
		rows = append(rows, []string{"  " + step.Name, strings.Join(words, " ") + when(notes != "", " ("+notes+")")})
	}
	for _, c := range p.Choices {
		if c.Chosen != "" {
			others := slices.DeleteFunc(slices.Clone(c.Options), func(option string) bool { return option == c.Chosen })
			rows = append(rows, []string{"  why " + cmp.Or(c.Step, "family"), c.Because + when(c.By != record.FromModel, labelled("; or --use", strings.Join(others[:min(len(others), 3)], ", ")))})
		}
	}
	if rows != nil {
		a.say("Steps:")
		a.table(rows...)
	}
}

func (a *app) sayValues(p record.PlanView) {
	var rows [][]string
	for _, name := range slices.Sorted(maps.Keys(p.Values)) {
		rows = append(rows, []string{"  " + name, string(p.Values[name].Value), user.Provenance(p.Values[name])})
	}
	if rows != nil {
		a.say("Values:")
		a.table(rows...)
	}
}

func (a *app) sayMissing(p record.PlanView) {
	if len(p.Missing) > 0 {
		a.say("Missing:")
	}
	for _, lack := range p.Missing {
		a.sayLack(lack)
	}
}

func (a *app) sayLack(lack record.Lack) {
	if lack.Kind == record.LackCapability {
		a.say("  %s (a capability to %q): %s", lack.Name, lack.Summary, lack.Why)
	} else {
		a.say("  %s%s: %s", lack.Name, when(lack.Type != "", " ("+lack.Type+")"), lack.Why)
		a.fields([]string{"  it is", lack.Summary}, []string{"  one of", strings.Join(lack.Options, ", ")})
	}
	for _, b := range lack.Suggestions {
		a.say("    suggested: %s, %s", b.Value, user.Provenance(b))
	}
	if lack.Acquisition != "" {
		a.say("    the Toolsmith has it: fabric acquisition show %s", lack.Acquisition)
		return
	}
	for _, next := range lack.Next {
		a.say("    next: %s", next)
	}
}

func (a *app) sayConfidence(p record.PlanView) {
	c := p.Confidence
	failed := slices.DeleteFunc(slices.Clone(p.Checks), func(check record.PlanCheck) bool { return check.Passed })
	a.say("Confidence %d%%, %s: %s", c.Score, c.Course, user.Course(c.Course))
	a.table(
		[]string{"  checks", fmt.Sprint(c.Checks, "%"), fmt.Sprintf("%d of %d passed", len(p.Checks)-len(failed), len(p.Checks))},
		[]string{"  coverage", fmt.Sprint(c.Coverage, "%"), fmt.Sprintf("%s known, %d missing", wording.Count(len(p.Values), "value"), len(p.Missing))},
		[]string{"  history", fmt.Sprint(c.History, "%"), user.History(c)})
	for _, check := range failed {
		a.sayUnmet([]api.Line{{Says: check.Says, Detail: check.Detail}})
	}
}

func nextForPlan(p record.PlanView, run record.Run, waiting record.Request) string {
	switch {
	case p.State == record.Superseded:
		return "fabric plan show " + p.Successor
	case run.State == record.Failed:
		return fmt.Sprintf("fabric get run %s, and then fabric plan %s %s", run.ID, cmp.Or(when(p.Run != "", "replan"), "answer"), p.ID)
	case p.State == record.Accepted:
		return "fabric get run " + p.Run
	case waiting.Version != 0:
		return "it waits for: fabric approve " + waiting.ID
	case p.Confidence.Course != record.Halt:
		return "fabric plan accept " + p.ID
	}
	words := []string{"fabric plan answer", p.ID}
	for _, lack := range p.Missing {
		switch {
		case lack.Kind == record.LackChoice:
			words = append(words, "--use "+cmp.Or(when(len(lack.Options) == 1, lack.Options[0]), "FAMILY"))
		case lack.Kind == record.LackCapability:
		case lack.Kind == record.LackStep:
			words = append(words, "--use "+lack.Name+"="+lack.Options[0])
		case len(lack.Suggestions) == 1:
			words = append(words, "--confirm "+lack.Name)
		default:
			words = append(words, lack.Name+"="+strings.ToUpper(lack.Name))
		}
	}
	return when(len(words) == 2, "once that is mended, ") + strings.Join(words, " ")
}

const planHead = "PLAN STATE CONFIDENCE TICKET FAMILY BY RUN"

func planRow(p record.Plan) []string {
	return []string{p.ID, string(p.State), fmt.Sprintf("%d%% %s", p.Confidence.Score, p.Confidence.Course), p.Ticket, p.Family, p.Requester, p.Run}
}

func (a *app) listPlans() *cobra.Command {
	var limit int
	cmd := a.asUser("list", "List the latest plans", func(ctx context.Context, u *user.User, _ []string) error {
		page, err := api.ListPage[record.Plan](ctx, u.Client, record.KindPlan, api.Listing{Newest: true, Limit: limit})
		if err != nil {
			return err
		}
		rows := [][]string{strings.Fields(planHead)}
		for _, p := range page.Items {
			rows = append(rows, planRow(p))
		}
		if len(page.Items) == 0 {
			rows = [][]string{{"There is no plan yet. Make one with: fabric plan TICKET|GOAL"}}
		}
		a.table(rows...)
		return a.emit(page.Items)
	})
	cmd.Flags().IntVarP(&limit, "limit", "n", 20, "how many")
	return cmd
}

func (a *app) calibration() *cobra.Command {
	return a.asUser("calibration", "Compare the latest plans' confidence with how their runs ended", func(ctx context.Context, u *user.User, _ []string) error {
		var c record.Calibration
		if err := u.Calibration(ctx, &c); err != nil {
			return err
		}
		if c.Plans == 0 {
			a.say("No plan's run has ended yet.")
			return a.emit(c)
		}
		rows := [][]string{{"CONFIDENCE", "PLANS", "MEAN", "SUCCEEDED"}}
		for _, b := range c.Bands {
			rows = append(rows, []string{fmt.Sprintf("%d to %d%%", b.Least, b.Most), fmt.Sprint(b.Plans), fmt.Sprintf("%.0f%%", b.Mean), fmt.Sprintf("%d%%", 100*b.Succeeded/b.Plans)})
		}
		a.table(rows...)
		a.say("Brier score %.3f over %s: 0 is perfect, and always saying 50%% gets 0.25.", c.Brier, wording.Count(c.Plans, "plan"))
		return a.emit(c)
	})
}
