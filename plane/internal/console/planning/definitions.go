package planning

import (
	"cmp"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func listDefinitions(v *web.Visit) error {
	page, err := api.ListPage[record.DefinitionView](v.Ctx, v.Client, record.KindDefinition, v.Listing())
	if err != nil {
		return err
	}
	return v.Page(tab(v, "Definitions", "Typed inputs, and stages that are bound to exact capabilities. The planner may pick one that is active."), definitionList(page))
}

func showDefinition(v *web.Visit) error {
	d, err := user.Named[record.DefinitionView](v.Ctx, v.User, v.ID())
	if err != nil {
		return err
	}
	return v.Page(ui.Page{
		Title: d.ID, Lead: cmp.Or(d.Content, new(api.Definition)).Summary, State: string(d.State), Live: true,
		Above: ui.Link{Text: "Definitions", URL: v.Path("definitions")}, Actions: definitionMoves(v, d),
	}, definitionPage(d))
}

// enableDefinition enables only what the page showed, since a draft can be added again with changes.
func enableDefinition(v *web.Visit) error {
	d, err := user.Named[record.Definition](v.Ctx, v.User, v.ID())
	if err := cmp.Or(err, v.Unchanged(d.Digest)); err != nil {
		return err
	}
	return v.Act(api.EnableDefinition{Definition: d.ID}, "The planner may now pick it.")
}
