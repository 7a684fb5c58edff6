package cli

import (
	"cmp"
	"context"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func (a *app) plan() *cobra.Command {
	var r api.MakePlan
	var trial bool
	var cmd *cobra.Command
	cmd = a.asUser("plan TICKET|GOAL [key=value ...]", "Turn a ticket or a goal into an exact run, and list what is missing", func(ctx context.Context, u *user.User, args []string) error {
		words, err := planTerms(ctx, u, &r, args)
		if r.Goal = strings.Join(words, " "); err != nil {
			return err
		}
		if near := cmd.SuggestionsFor(r.Goal); len(args) == 1 && r.Goal != "" && len(near) > 0 {
			return api.Invalidf("%.20q is no ticket or goal; did you mean: fabric plan %s", r.Goal, near[0])
		}
		if !trial {
			return a.planned(u.MakePlan(ctx, r))
		}
		var plan record.PlanView
		if err := u.TryPlan(ctx, r, &plan); err != nil {
			return err
		}
		return a.showPlan(plan, record.Run{}, record.Request{})
	})
	cmd.Long = cmd.Short + ".\n\nIt runs nothing, and exits 0 even if something is missing. Put a goal in quotes."
	cmd.SuggestionsMinimumDistance = 2
	cmd.Example = "  fabric plan ART-7\n  fabric plan 'resize art:hero.png to 128 wide' dest=out:hero.png"
	cmd.Flags().StringVar(&r.Ticket, "ticket", "", "the ticket that a goal is for")
	cmd.Flags().BoolVar(&trial, "dry-run", false, "use rules alone, and record nothing")
	planFlags(cmd, &r)

	show := a.asUser("show PLAN", "Show a plan: its steps, each value's source, and its confidence", func(ctx context.Context, u *user.User, args []string) error {
		return a.getPlan(ctx, u, args[0])
	})
	show.ValidArgsFunction = a.completeIDs(record.KindPlan, record.Proposed)
	cmd.AddCommand(show, a.listPlans(),
		a.revising("answer PLAN [key=value ...]", "Give or confirm values, or choose otherwise, and plan again", (*user.User).MakePlan),
		a.revising("replan PLAN [key=value ...]", "Plan what is left of a run that failed", (*user.User).Replan),
		a.revising("verify PLAN", "Have a specialist look at a plan, which can only lower its confidence",
			func(u *user.User, ctx context.Context, r api.MakePlan) (record.PlanView, api.Decision, error) {
				r.Verify = true
				return u.MakePlan(ctx, r)
			}),
		a.acceptPlan(), a.calibration())
	return cmd
}

func planFlags(cmd *cobra.Command, r *api.MakePlan) {
	flags := cmd.Flags()
	flags.StringArrayVar(&r.Use, "use", nil, "a definition or a graph as NAME@VERSION, a commission, a skill, or a capability as NAME or STEP=NAME")
	flags.StringArrayVar(&r.Sources, "source", nil, "a source of knowledge whose lines NAME: VALUE give values")
	flags.StringVar((*string)(&r.Effect), "effect", "", "the most that it may do: read, write or external (default: write, or a family's own)")
	flags.BoolVar(&r.Overwrite, "overwrite", false, "let composed steps replace files")
	flags.BoolVar(&r.NoModel, "no-model", false, "ask no model")
	completeWords(cmd, "effect", api.EffectRead, api.EffectWrite, api.EffectExternal)
	adviceFlags(cmd, &r.Bounds)
}

func adviceFlags(cmd *cobra.Command, b *api.Bounds) {
	flags := cmd.Flags()
	flags.StringVar(&b.Branch, "branch", "", "the branch that the work is for")
	flags.BoolVar(&b.Local, "local", false, "let no cloud model advise")
	flags.IntVar(&b.Budget.Calls, "max-calls", 0, "calls of a model (default: the policy's)")
	flags.Int64Var(&b.Budget.Tokens, "max-tokens", 0, "tokens of those calls together (default: the policy's)")
	flags.Int64Var((*int64)(&b.Budget.Seconds), "max-seconds", 0, "seconds until an answer is too late (default: the policy's)")
}

var answerWord = regexp.MustCompile(`^[a-zA-Z][\w.-]*=`)

// planTerms takes the answers out of some words, and gives each source its address.
func planTerms(ctx context.Context, u *user.User, r *api.MakePlan, args []string) (words []string, err error) {
	r.Answers = map[string]string{}
	for _, arg := range args {
		name, value, _ := strings.Cut(arg, "=")
		switch _, twice := r.Answers[name]; {
		case !answerWord.MatchString(arg):
			words = append(words, arg)
		case twice:
			return nil, api.Invalidf("input %.63q is given twice; keep one", name)
		default:
			r.Answers[name] = value
		}
	}
	for i, name := range r.Sources {
		found, err := u.Sources(ctx, name)
		if err != nil || len(found) != 1 {
			return nil, cmp.Or(err, api.Invalidf("%.200q is %d sources; name one", name, len(found)))
		}
		r.Sources[i] = found[0].Address
	}
	return words, nil
}

// revising is a command that makes the plan after one.
func (a *app) revising(use, short string, next func(*user.User, context.Context, api.MakePlan) (record.PlanView, api.Decision, error)) *cobra.Command {
	var r api.MakePlan
	cmd := a.asUser(use, short, func(ctx context.Context, u *user.User, args []string) error {
		var former record.PlanView
		words, err := planTerms(ctx, u, &r, args[1:])
		if err := cmp.Or(err, u.Get(ctx, record.KindPlan, args[0], &former)); err != nil {
			return err
		}
		if r.Follows = former.ID; words != nil {
			return api.Invalidf("%.80q is not key=value (quote a value that has spaces)", words[0])
		}
		return a.planned(next(u, ctx, r))
	})
	if cmd.Name() == "verify" {
		adviceFlags(cmd, &r.Bounds)
	} else if planFlags(cmd, &r); cmd.Name() == "answer" {
		cmd.Flags().StringSliceVar(&r.Confirm, "confirm", nil, "inputs that take the value which the plan suggests")
		cmd.Flags().StringVar(&r.Ticket, "ticket", "", "the ticket that it is for, if it has none")
	}
	cmd.ValidArgsFunction = a.completeIDs(record.KindPlan, map[bool]record.State{false: record.Proposed, true: record.Accepted}[cmd.Name() == "replan"])
	return cmd
}

func (a *app) planned(plan record.PlanView, d api.Decision, err error) error {
	if err != nil || d.Verdict != api.Allow {
		return a.decided(d, err)
	}
	return a.showPlan(plan, record.Run{}, record.Request{})
}

func (a *app) acceptPlan() *cobra.Command {
	var acceptance user.Acceptance
	var wait bool
	cmd := a.asUser("accept PLAN", "Submit a plan to the usual gates, after a dry run if it needs one", func(ctx context.Context, u *user.User, args []string) error {
		if err := u.Get(ctx, record.KindPlan, args[0], &acceptance.Plan); err != nil {
			return err
		}
		if attempts, err := u.AttemptsAt(ctx, acceptance.Plan.Plan); err != nil {
			return err
		} else if id := attempts.Waiting.ID; id != "" && acceptance.Plan.State == record.Proposed {
			a.note("It is held already, and waits for: fabric approve %s", id)
			return cmp.Or(a.emit(attempts.Waiting), error(exitHeld))
		}
		decisions, dry, err := u.Rehearse(ctx, acceptance)
		if err := a.allowedEach(decisions, err); err != nil {
			return err
		}
		if acceptance.Rehearsal = dry; dry != "" {
			last := decisions[len(decisions)-1]
			if r := acceptance.Plan.Replaces; r != nil && r.Continues {
				a.note("The dry run goes over the steps that are done already too. The run will only read their files back.")
			}
			run, err := a.follow(ctx, u, dry, last.Index, false)
			if err != nil || run.State != record.Succeeded {
				a.say("To change the plan: fabric plan answer %s key=value", acceptance.Plan.ID)
				return cmp.Or(err, a.emit(ran{Decision: last, Run: &run}), error(exitError))
			}
		}
		if decisions, err = u.Accept(ctx, acceptance); err != nil {
			return err
		}
		last := decisions[len(decisions)-1]
		if err := a.allowedEach(decisions[:len(decisions)-1], nil); err != nil {
			return err
		}
		return a.started(ctx, u, api.ParseKey(last.Resource).ID, wait, last, nil)
	})
	cmd.Flags().StringVar(&acceptance.Agent, "agent", "", "where to run steps whose roots could mean several")
	cmd.Flags().BoolVar(&wait, "wait", false, "if it is allowed, follow the run to its end")
	a.completeAgents(cmd)
	cmd.ValidArgsFunction = a.completeIDs(record.KindPlan, record.Proposed)
	return cmd
}

// allowedEach prints some decisions for people. Programs get only one that is not an allow.
func (a *app) allowedEach(decisions []api.Decision, err error) error {
	if err != nil {
		return err
	}
	for _, d := range decisions {
		if d.Verdict != api.Allow {
			return a.decided(d, nil)
		}
		a.sayDecision(d)
	}
	return nil
}
