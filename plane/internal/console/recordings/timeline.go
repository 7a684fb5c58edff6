package recordings

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
)

const (
	// stepsShown is how many a page of the timeline has.
	stepsShown = 25
	// runnable is the choice of the steps whose grade lets them run.
	runnable = "can run"
)

// A timeline is a page of steps.
type timeline struct {
	record.TaskWorkspace
	skip int
	// open is set if the visitor can review it now.
	open bool
}

func reviewable(v *web.Visit, r record.Recording) bool {
	return r.State == record.Stopped && v.May(api.ReviewRecording{}, r.ID)
}

func stepPath(ctx context.Context, r record.Recording, number int) string {
	return ui.Path(ctx, "recordings", r.ID, "steps", strconv.Itoa(number))
}

func anchor(step record.RecordedStep) string { return "step-" + strconv.Itoa(step.Number) }

func showTimeline(v *web.Visit) error {
	q := api.StepQuery{Skip: skipped(v), Limit: stepsShown, Exact: v.Value("show") == runnable}
	return viewing(v, q, func(w record.TaskWorkspace) error {
		t := timeline{TaskWorkspace: w, skip: q.Skip, open: reviewable(v, w.Recording)}
		page := pageOf(v, w.Recording, nil)
		page.Live = w.Recording.State == record.Running // a step under review must stay as it was shown
		return v.Page(page, timelinePage(t))
	})
}

// draw returns a row for each step, and the digests of those that are shown whole, can run and wait for a review.
// Call it within the form, so that a row knows whether it was ticked.
func (t timeline) draw(ctx context.Context) (rows []templ.Component, waiting []string) {
	budget := ui.PageBudget
	for i, step := range t.Steps {
		// Each may take its share of what is left, so a long one costs no other its place.
		room := budget / ui.Budget(len(t.Steps)-i)
		budget -= room
		row, err := room.Fit(ctx, stepRow(t, step, true))
		if err != nil {
			row, err = room.Fit(ctx, stepRow(t, step, false))
		}
		if budget += room; err != nil {
			row = longStep(t.Recording, step)
		} else if step.Review == record.Unreviewed && step.Grade.Exact() {
			waiting = append(waiting, string(step.Digest))
		}
		rows = append(rows, row)
	}
	return rows, waiting
}

// cursor is the parameter of the page that starts after so many steps.
func cursor(skip int) string {
	if skip <= 0 {
		return ""
	}
	return strconv.Itoa(skip)
}

func showStep(v *web.Visit) error {
	named := v.Request.PathValue("step")
	return viewing(v, api.StepQuery{Step: named}, func(w record.TaskWorkspace) error {
		r, step := w.Recording, w.Steps[0]
		if named != strconv.Itoa(step.Number) { // its digest may change, and its form must have a page to come back to
			return v.Redirect(stepPath(v.Ctx, r, step.Number))
		}
		back := ui.Query(v.Path("recordings", r.ID, "steps"), "cursor", cursor((step.Number-1)/stepsShown*stepsShown)) + "#" + anchor(step)
		return v.Page(ui.Page{
			Title: fmt.Sprintf("Step %s of %s", ui.Number(step.Number), ui.Number(w.Tally.Steps)),
			Lead:  "In the recording for " + ui.Brief(r.Ticket, maxGlance), Above: ui.Link{Text: "All its steps", URL: back},
		}, stepPage(w, step, reviewable(v, r)))
	})
}

// verdicts has the words for each, once it is given.
var verdicts = map[string]string{api.Confirm: "Confirmed", api.Exclude: "Excluded", api.Restore: "Restored"}

// review takes its verdict from the name of the button. The button's value has the digests of its steps, or none for
// those that are ticked. After a # it may have the place on the page to come back to.
func review(v *web.Visit) error {
	form, r := v.Request.PostForm, api.ReviewRecording{Recording: v.ID()}
	for verdict, done := range verdicts {
		if !form.Has(verdict) {
			continue
		}
		named, place, _ := strings.Cut(form.Get(verdict), "#")
		digests := strings.Fields(named)
		if len(digests) == 0 {
			digests = form[fieldTicked]
		}
		if len(digests) == 0 {
			return api.Invalidf("nothing was changed: tick the steps to %s first", verdict)
		}
		for _, digest := range digests {
			r.Steps = append(r.Steps, api.StepReview{Step: api.Digest(digest), Verdict: verdict})
		}
		d, err := v.Ask(v.Ctx, r)
		if api.StatusOf(err) == http.StatusConflict {
			return api.Problemf(http.StatusConflict, "nothing was changed, because someone revised a step after this page was drawn\n"+
				"The steps are now shown as they stand. Look at them again, and then %s those that you still mean to", verdict)
		} else if err != nil {
			return err
		}
		return v.Decided(d, v.From()+(&url.URL{Fragment: place}).String(), done+" "+ui.Count(len(digests), "step")+".")
	}
	return api.Invalidf("say whether to confirm, exclude or restore")
}

// fieldTicked has the digests of the steps or the gaps that are ticked.
const fieldTicked = "_ticked"
