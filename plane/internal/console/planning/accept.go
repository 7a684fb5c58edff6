package planning

import (
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// accept takes a plan one step towards its run, and never waits for one: with no dry run to go on, it starts that if one is needed.
func accept(v *web.Visit) error {
	a := user.Acceptance{Agent: v.Value("agent"), Rehearsal: v.Value("rehearsal")}
	if err := v.Get(v.Ctx, record.KindPlan, v.ID(), &a.Plan); err != nil {
		return err
	}
	if err := user.Stopped(a.Plan); err != nil {
		return err
	}
	if a.Rehearsal == "" {
		decisions, dry, err := v.Rehearse(v.Ctx, a)
		if err != nil {
			return err
		}
		if n := len(decisions); n > 0 && (dry != "" || decisions[n-1].Verdict != api.Allow) {
			return v.Decided(decisions[n-1], v.Path("plans", a.Plan.ID), "A dry run comes first, and has started. It writes nothing.")
		}
	}
	decisions, err := v.Accept(v.Ctx, a)
	if err != nil {
		return err
	}
	last := decisions[len(decisions)-1]
	return v.Decided(last, v.Path("runs", api.ParseKey(last.Resource).ID), "The plan is accepted, and this is its run.")
}
