package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func (a *app) knowledgeStatus() *cobra.Command {
	var wait bool
	cmd := a.asUser("status", "Show how ready the index is, its model, and the collectors' health", func(ctx context.Context, u *user.User, _ []string) error {
		view, err := a.watchKnowledge(ctx, u, func(v record.KnowledgeView) bool { return !wait || settled(v.Index) })
		if err != nil {
			return err
		}
		x := view.Index
		a.say("%s: %s in %s", cmp.Or(when(x.Ready, "ready"), "indexing"), count(x.Chunks, "passage"), count(view.Sources, "source"))
		rows := [][]string{
			{"search", modeText(x.Mode, x.Why)}, {"to index", when(x.Pending > 0, count(x.Pending, "source"))},
			{"duplicates", when(x.Duplicates > 0, count(x.Duplicates, "more passage"))},
			{"vectors", contractText(x.Contract)}, {"next vectors", contractText(x.Building)},
			{"embedded", when(x.Contract != nil || x.Building != nil, fmt.Sprintf("%d of %d", x.Embedded, x.Chunks))},
			{"built", when(x.Built != 0, minute(x.Built)+", in "+took(x.Took))}, {"problem", x.Problem},
			{"collections", joined(slices.Sorted(maps.Keys(view.Collections)), func(name string) string { return fmt.Sprint(name, " ", view.Collections[name]) })},
		}
		for _, job := range slices.Sorted(maps.Keys(view.Jobs)) {
			rows = append(rows, []string{"last " + job, jobText(view.Jobs[job])})
		}
		for _, c := range view.Collectors {
			rows = append(rows, []string{c.Type + " sources", phrases(fmt.Sprint(c.Active, " active"), when(c.Degraded > 0, fmt.Sprint(c.Degraded, " degraded")),
				when(c.Unavailable > 0, fmt.Sprint(c.Unavailable, " unavailable"))) + when(c.Problem != "", "; "+c.Problem)})
		}
		a.fields(rows...)
		return a.emit(view)
	})
	cmd.Flags().BoolVar(&wait, "wait", false, "wait until all is indexed and, if a model serves, embedded")
	return cmd
}

func contractText(c *record.EmbeddingContract) string {
	if c == nil {
		return ""
	}
	return phrases(c.Model, labelled("digest", fmt.Sprintf("%.12s", api.Digest(c.Digest).Hex())), count(c.Dimensions, "dimension"), c.Normalisation,
		when(c.Prefixes != record.Prefixes{}, fmt.Sprintf("prefixes %q and %q", c.Prefixes.Document, c.Prefixes.Query)))
}

func took(milliseconds int64) string {
	return (time.Duration(milliseconds) * time.Millisecond).String()
}

func jobText(run record.JobView) string {
	if run.Waiting {
		return "under way"
	}
	return minute(run.Ended) + ", in " + took(run.Took) + ": " + when(run.Failed, "failed: ") + run.Result
}

// settled reports whether there is nothing more to wait for.
func settled(x record.IndexView) bool { return x.Ready || x.Stalled }

func (a *app) awaitIndex(ctx context.Context, u *user.User, done func(record.IndexView) bool) (record.KnowledgeView, error) {
	view, err := a.watchKnowledge(ctx, u, func(v record.KnowledgeView) bool { return done(v.Index) })
	if err == nil && view.Index.Pending > 0 {
		err = fmt.Errorf("indexing has failed, and is tried again: %s", view.Index.Problem)
	} else if err == nil && view.Index.Problem != "" && view.Index.Why == "" {
		a.note("Not all is indexed: %s", view.Index.Problem)
	}
	return view, err
}

// watchKnowledge shows progress until the knowledge base is as wanted.
func (a *app) watchKnowledge(ctx context.Context, u *user.User, wanted func(record.KnowledgeView) bool) (record.KnowledgeView, error) {
	show, end := a.progress()
	defer end()
	for pause := 20 * time.Millisecond; ; pause = min(pause*3/2, time.Second) {
		var view record.KnowledgeView
		if err := u.Knowledge(ctx, &view); err != nil || wanted(view) {
			return view, err
		}
		if x := view.Index; x.Pending > 0 || x.Embedded == x.Chunks || x.Building == nil && x.Contract == nil {
			show("Indexed %d of %d sources", max(0, view.Sources-x.Pending), view.Sources)
		} else {
			show("Embedded %d of %d passages", x.Embedded, x.Chunks)
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
}

func (a *app) tend(job, short string) *cobra.Command {
	var detach bool
	cmd := a.asUser(job, short, func(ctx context.Context, u *user.User, _ []string) error {
		d, err := u.Ask(ctx, api.TendIndex{Job: job})
		if err != nil || d.Verdict != api.Allow || detach {
			return a.decided(d, err)
		}
		view, err := a.watchKnowledge(ctx, u, func(v record.KnowledgeView) bool {
			return v.Jobs[job].Chore > d.Index && (job != api.JobRefresh || settled(v.Index))
		})
		if err != nil {
			return err
		}
		run := view.Jobs[job]
		a.say("The %s %s in %s: %s", job, cmp.Or(when(run.Failed, "failed"), "ended"), took(run.Took), run.Result)
		if err := a.emit(run); err != nil || !run.Failed {
			return err
		}
		return exitError
	})
	cmd.Flags().BoolVar(&detach, "detach", false, "only ask for it; `fabric knowledge status` has its result")
	return cmd
}
