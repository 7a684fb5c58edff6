package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// progressEvery is how long an analysis may run without a word.
const progressEvery = time.Second

// summaryOnly asks for as few steps as the API allows.
var summaryOnly = api.StepQuery{Limit: 1}

func (a *app) analyse() *cobra.Command {
	var name string
	var cancel bool
	cmd := a.asUser("analyse RECORDING", "Make a candidate graph of a recording, and find its gaps", func(ctx context.Context, u *user.User, args []string) error {
		r, err := u.FindRecording(ctx, args[0])
		if err != nil {
			return err
		}
		if cancel {
			return a.decided(u.Ask(ctx, api.CancelAnalysis{Recording: r.ID}))
		}
		d, err := u.Ask(ctx, api.StartAnalysis{Recording: r.ID, Name: name})
		if err != nil || d.Verdict != api.Allow {
			return a.decided(d, err)
		}
		a.sayDecision(d)
		v, err := a.awaitAnalysis(ctx, u, r.ID)
		if err != nil {
			return err
		}
		if ended := cmp.Or(v.Recording.Analysis, &record.Analysis{State: record.Deleted}); v.Candidate == nil {
			return fmt.Errorf("the analysis is %s", strings.TrimSuffix(string(ended.State)+": "+ended.Cause, ": "))
		}
		a.quote(v.Candidate.Source)
		a.sayGaps(v.Candidate.Gaps)
		a.sayRecordingNext(v)
		return a.emit(v.Candidate)
	})
	cmd.Aliases = []string{"analyze"}
	cmd.Long = cmd.Short + ".\n\nThe plane does it in the background, and goes on if this command is interrupted."
	cmd.Flags().StringVar(&name, "name", "", "the graph's (default: the last one, or one made of the ticket)")
	cmd.Flags().BoolVar(&cancel, "cancel", false, "end the analysis that is running")
	return cmd
}

func (a *app) awaitAnalysis(ctx context.Context, u *user.User, id string) (record.TaskWorkspace, error) {
	for {
		var v record.TaskWorkspace
		if err := u.TaskWorkspace(ctx, id, summaryOnly, &v); err != nil || v.Recording.Analysis == nil || v.Recording.Analysis.State != record.Running {
			return v, err
		}
		if v.Progress != nil && v.Progress.Done > 0 {
			a.note("%d of %d steps", v.Progress.Done, v.Progress.Total)
		}
		waiting, done := context.WithTimeout(ctx, progressEvery)
		_ = u.Watch(waiting, record.KindRecording, id, v.Recording.Version, new(record.Recording)) // the next look says what is wrong
		done()
	}
}

// analysed returns a recording that has a candidate.
func analysed(ctx context.Context, u *user.User, name string) (record.TaskWorkspace, error) {
	v, err := u.Recording(ctx, name, summaryOnly)
	if err == nil && v.Candidate == nil {
		err = fmt.Errorf("the recording has no finished analysis; run `fabric recording analyse %s`", v.Recording.ID)
	}
	return v, err
}

func (a *app) gaps() *cobra.Command {
	return a.asUser("gaps RECORDING", "List what is not in a recording's candidate, and why", func(ctx context.Context, u *user.User, args []string) error {
		v, err := analysed(ctx, u, args[0])
		if err != nil {
			return err
		}
		a.sayGaps(v.Candidate.Gaps)
		a.sayRecordingNext(v)
		return a.emit(v.Candidate.Gaps)
	})
}

func (a *app) triage() *cobra.Command {
	verdicts := []string{api.Dismiss, api.Send, api.RecordAgain, api.Reopen}
	var all bool
	cmd := a.asUser("triage RECORDING VERDICT [GAP ...]", "Dismiss gaps, send them to the Toolsmith, or mark them to record again", func(ctx context.Context, u *user.User, args []string) error {
		verdict := args[1]
		if !slices.Contains(verdicts, verdict) || all == (len(args) > 2) {
			return api.Invalidf("give a verdict (%s), and then the gaps' numbers or --all", strings.Join(verdicts, ", "))
		}
		v, err := analysed(ctx, u, args[0])
		if err != nil {
			return err
		}
		var gaps []record.RecordingGap
		for _, gap := range v.Candidate.Gaps {
			if all && (gap.Triage != nil) == (verdict == api.Reopen) && (verdict != api.Send || gap.Need != nil) {
				gaps = append(gaps, gap)
			}
		}
		for _, word := range args[2:] {
			number, _ := strconv.Atoi(word) // what is no number is 0
			if number < 1 || number > len(v.Candidate.Gaps) {
				return api.Invalidf("it has %s, and %.40q is not the number of one", count(len(v.Candidate.Gaps), "gap"), word)
			}
			gaps = append(gaps, v.Candidate.Gaps[number-1])
		}
		if gaps == nil {
			return api.Invalidf("it has no gap to which that applies")
		}
		if err := a.decided(u.Triage(ctx, v.Recording.ID, gaps, verdict)); err != nil {
			return err
		}
		if v, err = analysed(ctx, u, v.Recording.ID); err == nil {
			a.sayGaps(v.Candidate.Gaps)
		}
		return err
	})
	cmd.Long = cmd.Short + ".\n\nVERDICT is " + strings.Join(verdicts, ", ") + ". GAP is a number from `fabric recording gaps`."
	cmd.Flags().BoolVar(&all, "all", false, "every open gap to which the verdict applies")
	return cmd
}

func (a *app) registerRecording() *cobra.Command {
	return a.asUser("register RECORDING", "Register a recording's candidate, as any graph is", func(ctx context.Context, u *user.User, args []string) error {
		v, err := analysed(ctx, u, args[0])
		if err := cmp.Or(err, usable(v)); err != nil {
			return err
		}
		if err := a.decided(u.Ask(ctx, registering(v.Candidate))); err != nil {
			return err
		}
		if gaps := len(v.Candidate.Gaps); gaps > 0 {
			a.say("It leaves out %s: fabric recording gaps %s", count(gaps, "gap"), v.Recording.ID)
		}
		v.Candidate.Registered = record.Candidate
		a.sayRecordingNext(v)
		return nil
	})
}

func registering(c *record.CandidateGraph) api.RegisterGraph {
	name, _, _ := strings.Cut(c.Graph.Name, "@")
	return api.RegisterGraph{File: name + ".yaml", Source: c.Source}
}

// usable refuses a candidate that is not what the recording now says.
func usable(v record.TaskWorkspace) error {
	switch {
	case v.Candidate == nil:
		return nil
	case v.Candidate.Stale:
		return fmt.Errorf("the recording has changed since it was analysed; run `fabric recording analyse %s`", v.Recording.ID)
	case v.Candidate.Graph == nil:
		return fmt.Errorf("no step of the recording can run; `fabric recording gaps %s` says why", v.Recording.ID)
	}
	return nil
}
