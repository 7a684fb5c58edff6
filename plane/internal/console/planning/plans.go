package planning

import (
	"cmp"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
	"github.com/fabric-intelligence/fabric/plane/internal/user/wording"
)

func listPlans(v *web.Visit) error {
	listing := v.Listing()
	listing.Newest = true
	var calibration record.Calibration
	page, err := api.ListPage[record.PlanView](v.Ctx, v.Client, record.KindPlan, listing)
	if err := cmp.Or(err, v.Calibration(v.Ctx, &calibration)); err != nil {
		return err
	}
	// A list has only the records, and people know a plan by its goal.
	if err := web.Each(len(page.Items), func(i int) error { return v.Get(v.Ctx, record.KindPlan, page.Items[i].ID, &page.Items[i]) }); err != nil {
		return err
	}
	return v.Page(tab(v, "Plans", "Each turns a ticket or a goal into an exact run, and lists what is missing. A plan grants nothing."), planList(v, page, calibration))
}

func titleOf(p record.PlanView) string {
	if p.PlanBody == nil {
		return cmp.Or(wording.When(p.Erased, "An erased plan"), p.ID)
	}
	return cmp.Or(ui.Brief(p.Goal, 100), p.ID)
}

func makePlan(v *web.Visit) error {
	return lead(v, "It is planned. Nothing has run.")(v.MakePlan(v.Ctx, api.MakePlan{
		Goal: v.Value("goal"), Ticket: v.Value("ticket"), NoModel: v.Value("no_model") != "", Bounds: api.Bounds{Local: v.Value("local") != ""},
	}))
}

// lead ends a form at the page of the plan that it made.
func lead(v *web.Visit, done string) func(record.PlanView, api.Decision, error) error {
	return func(plan record.PlanView, d api.Decision, err error) error {
		if err != nil {
			return err
		}
		return v.Decided(d, v.Path("plans", plan.ID), done)
	}
}

// A standing is a plan with what has come of it.
type standing struct {
	record.PlanView
	user.Attempts
	// run carries it out.
	run record.RunView
}

func showPlan(v *web.Visit) (err error) {
	var s standing
	if err := v.Get(v.Ctx, record.KindPlan, v.ID(), &s.PlanView); err != nil {
		return err
	}
	if s.State == record.Proposed {
		s.Attempts, err = v.AttemptsAt(v.Ctx, s.Plan)
	} else if s.Run != "" {
		var summary record.RunSummary
		err = v.Summary(v.Ctx, s.Run, api.StepListing{Limit: 1}, &summary)
		s.run = summary.RunView
	}
	if err != nil && !user.Unseen(err) {
		return err
	}
	return v.Page(ui.Page{
		Title: titleOf(s.PlanView), Lead: wording.Phrases("Plan "+s.ID, wording.Labelled("for", ui.Brief(s.Ticket, 100))), State: string(s.State),
		Live: s.State != record.Superseded, Above: ui.Link{Text: "Plans", URL: v.Path("plans")},
	}, planPage(v, s))
}
