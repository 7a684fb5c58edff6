package models

import (
	"fmt"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
	"github.com/fabric-intelligence/fabric/plane/internal/user/wording"
)

// meanings are the modes under the shipped policy. The lanes show what the one in force makes of them.
var meanings = map[string]string{
	api.Local:  "No call goes to the cloud.",
	api.Hybrid: "The lanes reason and code may go to the cloud, and vision and assess if they are pinned.",
	api.Cloud:  "Every lane but embed goes to the cloud, with no local fallback.",
}

func lanes(v *web.Visit, view record.ModelsView) error {
	return v.Page(tab(v, "Lanes", "Who would serve a short prompt of yours now, in the order in which they are tried.", modeMoves(v, view)), lanesPage(v, view))
}

func setMode(v *web.Visit) error {
	return v.Act(api.SetMode{Mode: v.Value("mode")}, "The mode is "+v.Value("mode")+", from the next call on.")
}

func pin(v *web.Visit) error {
	done := "The lane " + v.ID() + " has no pin."
	if v.Value("model") != "" {
		done = "It is first in the lane " + v.ID() + ", whenever it may serve."
	}
	return v.Act(api.PinModel{Lane: v.ID(), Model: v.Value("model")}, done)
}

// unbounded reports whether calls may go to the cloud while the workspace has no budget.
func unbounded(view record.ModelsView) bool {
	return view.Mode != api.Local && !slices.ContainsFunc(view.Budgets, func(b record.Budget) bool { return b.Principal == "" })
}

// pinnable returns the choices of a lane's pin, of which the first is to have none.
func pinnable(view record.ModelsView, l record.LaneView) []string {
	names := []string{""}
	for _, m := range view.Models {
		if score, scores := m.Card.Capabilities[l.Lane]; scores && score >= l.MinCap || m.ID == l.Pin {
			names = append(names, m.ID)
		}
	}
	return names
}

// grounds words what a model's points in a lane come from.
func grounds(m record.ModelView, lane string) string {
	merit := m.Merit[lane]
	return wording.Phrases(
		fmt.Sprint("scores ", m.Card.Capabilities[lane]), m.Ready, some(m.Recent, "recent failure"),
		wording.Labelled("benchmark", benchmark(merit)), marks(merit), some(merit.Lessons, "lesson"),
	)
}

// An outsider scores in a lane, and would not be tried.
type outsider struct{ name, why string }

func outsiders(view record.ModelsView, l record.LaneView) (all []outsider) {
	for _, m := range view.Models {
		if why, dropped := l.Route.Dropped[m.ID]; dropped {
			score := m.Card.Capabilities[l.Lane]
			all = append(all, outsider{m.ID, why + wording.When(score < l.MinCap, fmt.Sprintf(" (it scores %v)", score))})
		}
	}
	return all
}

// hindrance returns what keeps every model from a lane, unless that is only their own faults.
func hindrance(l record.LaneView) string {
	if i := slices.IndexFunc(l.Unmet, func(line api.Line) bool { return line.ID != "pool" }); i >= 0 {
		return l.Unmet[i].Says
	}
	return ""
}

// some is [ui.Count], but nothing for none.
func some[N ~int | ~int64](n N, noun string) string { return wording.When(n > 0, ui.Count(n, noun)) }
