// Package planning is the console's section for plans, for what they are made from, which is definitions, skills and
// packs, and for the Intelligence Gateway. Opening a page asks no model. What a ticket or a model says is only ever drawn as text.
package planning

import (
	"context"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// Section is the planning.
var Section = web.Section{
	Title: "Planning", Icon: "planning", Home: "plans",
	Routes: web.Routes{
		"GET /plans":              listPlans,
		"POST /plans":             makePlan,
		"GET /plans/{id}":         showPlan,
		"POST /plans/{id}/answer": revising((*user.User).MakePlan),
		"POST /plans/{id}/replan": revising((*user.User).Replan),
		"POST /plans/{id}/verify": verify,
		"POST /plans/{id}/accept": accept,

		"GET /definitions":              listDefinitions,
		"GET /definitions/{id}":         showDefinition,
		"POST /definitions/{id}/enable": enableDefinition,
		"POST /definitions/{id}/disable": func(v *web.Visit) error {
			return v.Act(api.DisableDefinition{Definition: v.ID()}, "The planner no longer picks it.")
		},

		"GET /skills":      listSkills,
		"GET /skills/{id}": showSkill,
		"POST /skills/{id}/deactivate": func(v *web.Visit) error {
			return v.Act(api.DeactivateSkill{Skill: v.ID()}, "Its contract is ended, and it is only knowledge.")
		},

		"GET /packs":               listPacks,
		"GET /packs/{id}":          showPack,
		"POST /packs/{id}/install": install,

		"GET /gateway":                  showGateway,
		"GET /gateway/specialists/{id}": showSpecialist,
		"POST /gateway/off": func(v *web.Visit) error {
			return v.Act(api.DisableAdvice{Reason: v.Value("reason")}, "No specialist is asked, and answers that are on their way are discarded.")
		},
		"POST /gateway/on": func(v *web.Visit) error { return v.Act(api.EnableAdvice{}, "The kill switch is lifted.") },
	},
}

// maxValue is how much of someone's text a glance at it shows.
const maxValue = 600

func tab(v *web.Visit, title, lead string) ui.Page {
	return ui.Page{Title: title, Lead: lead, Live: true, Tabs: []ui.Link{
		{Text: "Plans", URL: v.Path("plans")}, {Text: "Definitions", URL: v.Path("definitions")}, {Text: "Skills", URL: v.Path("skills")},
		{Text: "Packs", URL: v.Path("packs")}, {Text: "Gateway", URL: v.Path("gateway")},
	}}
}

// history leads to the decisions that wrote a record.
func history(ctx context.Context, kind, id string) ui.Link {
	return ui.Link{Text: "Its decisions", URL: ui.Query(ui.Path(ctx, "audit"), "wrote", api.Key{Kind: kind, ID: id}.String())}
}
