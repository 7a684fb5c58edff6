package cli

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

const stepHelp = "STEP is a step's number, or the start of its digest, which is refused if the step has changed since you saw it."

func (a *app) reviewing(verdict, short string) *cobra.Command {
	var all bool
	var inputs []string
	cmd := a.asUser(verdict+" RECORDING [STEP ...]", short, func(ctx context.Context, u *user.User, args []string) error {
		if all == (len(args) > 1) {
			return api.Invalidf("name the steps%s", when(verdict == api.Confirm, ", or give --all"))
		}
		id, steps, err := namedSteps(ctx, u, args[0], args[1:])
		if err != nil {
			return err
		}
		if len(inputs) > 0 && len(steps) > 1 {
			return api.Invalidf("--input is for one step; the same value in the others follows it")
		}
		review := api.ReviewRecording{Recording: id}
		for _, step := range steps {
			review.Steps = append(review.Steps, api.StepReview{Step: step.Digest, Verdict: verdict, Inputs: marks(inputs)})
		}
		return a.reviewed(ctx, u, review, steps)
	})
	cmd.Long = short + ".\n\n" + stepHelp
	if verdict == api.Confirm {
		cmd.Flags().BoolVar(&all, "all", false, "every exact step that has not been reviewed")
		inputFlag(cmd, &inputs)
	}
	return cmd
}

func (a *app) revise() *cobra.Command {
	var verb string
	var inputs, removed []string
	cmd := a.asUser("revise RECORDING STEP [name=value ...]", "Change what a step is taken to be; the original stays", func(ctx context.Context, u *user.User, args []string) error {
		id, steps, err := namedSteps(ctx, u, args[0], args[1:2])
		if err != nil {
			return err
		}
		step := steps[0]
		provider, _, _ := strings.Cut(cmp.Or(step.Verb.Value, step.Application), ".")
		review := api.StepReview{Step: step.Digest, Verdict: api.Revise, Verb: strings.TrimPrefix(verb, provider+"."), Inputs: marks(inputs)}
		if review.Arguments, err = user.ParseInputs(nil, args[2:]); err != nil {
			return err
		}
		// What was text stays text, though it looks like a number.
		for _, argument := range step.Arguments {
			if value := review.Arguments[argument.Name]; argument.Value.Kind() == '"' && value != nil && value.Kind() != '"' {
				review.Arguments[argument.Name], _ = api.Marshal(string(value)) // it is valid JSON, and so UTF-8
			}
		}
		for _, name := range removed {
			review.Arguments[name] = api.JSON("null")
		}
		return a.reviewed(ctx, u, api.ReviewRecording{Recording: id, Steps: []api.StepReview{review}}, steps)
	})
	cmd.Long = cmd.Short + ".\n\n" + stepHelp
	cmd.Example = "  fabric recording revise ART-7 1 'location=[0,0,2]'\n  fabric recording revise ART-7 2 --input name=new_name"
	cmd.Flags().StringVar(&verb, "verb", "", "another capability of the same application; the step can then never write in a rehearsal")
	cmd.Flags().StringArrayVar(&removed, "remove", nil, "an argument to leave out")
	inputFlag(cmd, &inputs)
	return cmd
}

func inputFlag(cmd *cobra.Command, inputs *[]string) {
	cmd.Flags().StringArrayVar(inputs, "input", nil, "make an argument an input of the graph: ARGUMENT, or ARGUMENT=NAME; ARGUMENT= undoes that")
}

func marks(words []string) map[string]string {
	inputs := map[string]string{}
	for _, word := range words {
		argument, input, named := strings.Cut(word, "=")
		if inputs[argument] = input; !named {
			inputs[argument] = argument
		}
	}
	return inputs
}

// namedSteps returns a recording's id and some of its steps, each once. With no names, they are the exact ones that await review.
func namedSteps(ctx context.Context, u *user.User, recording string, names []string) (id string, steps []record.RecordedStep, err error) {
	r, err := u.FindRecording(ctx, recording)
	if err != nil {
		return "", nil, err
	}
	for _, name := range names {
		var v record.TaskWorkspace
		if err := u.TaskWorkspace(ctx, r.ID, api.StepQuery{Step: cmp.Or(name, " ")}, &v); err != nil {
			return "", nil, err
		}
		if !slices.ContainsFunc(steps, func(s record.RecordedStep) bool { return s.ID == v.Steps[0].ID }) {
			steps = append(steps, v.Steps[0])
		}
	}
	if len(names) > 0 {
		return r.ID, steps, nil
	}
	var v record.TaskWorkspace
	if err := u.TaskWorkspace(ctx, r.ID, api.StepQuery{Exact: true}, &v); err != nil {
		return "", nil, err
	}
	switch steps = slices.DeleteFunc(v.Steps, func(s record.RecordedStep) bool { return s.Review != record.Unreviewed }); {
	case v.Total > api.MaxPage:
		return "", nil, api.Invalidf("it has %d exact steps, and --all takes %d; name the steps", v.Total, api.MaxPage)
	case len(steps) == 0:
		return "", nil, api.Invalidf("no exact step of it awaits review")
	}
	return r.ID, steps, nil
}

// reviewed sends a review, and shows its steps as they then stand.
func (a *app) reviewed(ctx context.Context, u *user.User, review api.ReviewRecording, steps []record.RecordedStep) error {
	if err := a.decided(u.Ask(ctx, review)); err != nil || a.json {
		return err
	}
	const shown = 50
	var now []record.RecordedStep
	for _, step := range steps[:min(len(steps), shown)] {
		var v record.TaskWorkspace
		if err := u.TaskWorkspace(ctx, review.Recording, api.StepQuery{Step: strconv.Itoa(step.Number)}, &v); err != nil {
			return err
		}
		now = append(now, v.Steps...)
	}
	a.sayRecordedSteps(now)
	a.say("When the review is done: fabric recording analyse %s", review.Recording)
	return nil
}
