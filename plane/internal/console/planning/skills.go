package planning

import (
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func listSkills(v *web.Visit) error {
	page, err := api.ListPage[record.SkillView](v.Ctx, v.Client, record.KindSkill, v.Listing())
	if err != nil {
		return err
	}
	page.Items = slices.DeleteFunc(page.Items, func(s record.SkillView) bool { return s.State == record.Removed })
	return v.Page(tab(v, "Skills", "A skill is only knowledge, until a reviewed contract binds its steps to capabilities."), skillList(page))
}

func showSkill(v *web.Visit) error {
	s, err := user.Named[record.SkillView](v.Ctx, v.User, v.ID())
	if err != nil {
		return err
	}
	return v.Page(ui.Page{
		Title: s.ID, Lead: s.Description, State: user.SkillStatus(s), Live: true,
		Above: ui.Link{Text: "Skills", URL: v.Path("skills")}, Actions: skillMoves(v, s),
	}, skillPage(s))
}
