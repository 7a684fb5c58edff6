package planning

import (
	"cmp"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
	"github.com/fabric-intelligence/fabric/plane/internal/user/wording"
)

// latestAdvice is how many requests for advice the gateway's page lists.
const latestAdvice = 20

func showGateway(v *web.Visit) error {
	var status record.AdviceStatus
	page, err := api.ListPage[record.Consultation](v.Ctx, v.Client, record.KindAdvice, api.Listing{Newest: true, Limit: latestAdvice})
	if err := cmp.Or(err, v.AdviceStatus(v.Ctx, &status)); err != nil {
		return err
	}
	// An art review's id begins with that of its request, which is older.
	slices.SortStableFunc(page.Items, func(a, b record.Consultation) int { return cmp.Compare(b.Since, a.Since) })
	head := tab(v, "Intelligence Gateway", "The one way in which a specialist is asked. It advises, and cannot run, approve or declare anything done.")
	head.Actions = killSwitch(v, status)
	return v.Page(head, gatewayPage(status, page.Items))
}

func showSpecialist(v *web.Visit) error {
	s, err := user.Named[record.SpecialistView](v.Ctx, v.User, v.ID())
	if err != nil {
		return err
	}
	return v.Page(ui.Page{
		Title: s.Model + " in " + s.Role, Lead: "Its latest result on that role's test set.", State: string(s.State),
		Above: ui.Link{Text: "Intelligence Gateway", URL: v.Path("gateway")},
	}, specialistPage(s))
}

// Specialist returns the model that would advise the visitor in a role, or why none would.
func Specialist(status record.AdviceStatus, role string) (model, why string) {
	i := slices.IndexFunc(status.Roles, func(r record.RoleStatus) bool { return r.Role == role })
	if !status.Enabled || i < 0 {
		return "", "advice is off"
	}
	return status.Roles[i].Model, status.Roles[i].Why
}

func allowance(a api.Allowance) string {
	return wording.Phrases(wording.When(a.Calls > 0, ui.Count(a.Calls, "call")), wording.When(a.Tokens > 0, ui.Count(a.Tokens, "token")),
		wording.When(a.Seconds > 0, ui.Number(a.Seconds)+" s"))
}
