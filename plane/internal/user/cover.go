package user

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/passkey"
)

// maxErasedListed is how many of an erasure's decisions are spelt out.
const maxErasedListed = 20

// A Cover is what an approval would cover beyond the request's own text. Each part has
// been checked against the digest by which the request, or its subjects, name it.
type Cover struct {
	// Whole is set if the request's text only names what is here, and so need not be shown too.
	Whole bool
	// Run is the one that the request is a step of, or would start again. Place names the step.
	Run   *record.RunView
	Place string
	// Sheets are those that the step shows.
	Sheets []ContactSheet
	Graph  *record.GraphView
	// Scope is that of a commission, and Procedure the plane's sight of the text that it would follow.
	Scope     *api.Commission
	Procedure *record.Observation
	// Contract is that of a program or a tool which would gain authority.
	Contract *api.Contract
	// Settled is the write whose outcome would be decided.
	Settled   *record.OperationView
	Scorecard *Scorecard
	// Erased has the first of the decisions whose content would go. Unreplayed counts all that cite that content.
	Erased     []api.Decision
	Unreplayed int
	// Passkey is the id of the key that would be added.
	Passkey string
	// Causes are why what would be resumed is suspended.
	Causes []string
	// Stop is the one that would be lifted.
	Stop       *record.Stop
	StopReason string
	// Changes are sentences on what is no longer as it was.
	Changes []string
}

// Cover reads what a request rests on. With an error, it returns what it had read before that.
func (u *User) Cover(ctx context.Context, held Held) (Cover, error) {
	c := &covering{user: u, held: held}
	err := c.read(ctx)
	if err == nil {
		err = c.contract(ctx)
	}
	c.Whole = c.Whole || c.Run != nil || c.Graph != nil || c.Scope != nil
	if held.State != record.Held { // it was about another stop, and an earlier time
		c.Stop, c.Changes = nil, nil
	}
	return c.Cover, err
}

type covering struct {
	Cover
	user *User
	held Held
}

func (c *covering) read(ctx context.Context) error {
	u, held := c.user, c.held
	if step := held.Step(); step.Run != "" {
		return cmp.Or(c.run(ctx, step.Run), c.sheets(ctx, step.Run))
	}
	if r, ok := Asks[api.ResumeRun](held); ok {
		return c.run(ctx, r.Run)
	}
	if r, ok := Asks[api.PublishGraph](held); ok {
		return c.graph(ctx, r.Graph)
	}
	if r, ok := Asks[api.ResumeGraph](held); ok {
		return c.graph(ctx, r.Graph)
	}
	if r, ok := Asks[api.Rehearse](held); ok {
		return c.rehearsal(ctx, r.Check)
	}
	if r, ok := Asks[api.CreateCommission](held); ok {
		c.Scope = &r.Commission
		return cmp.Or(c.procedure(ctx), c.graph(ctx, r.Commission.Graph))
	}
	if r, ok := Asks[api.ResumeCommission](held); ok {
		return c.commission(ctx, r.Name)
	}
	if r, ok := Asks[api.PromoteCapability](held); ok {
		c.Whole = true
		return c.promotion(ctx, r.Name)
	}
	if r, ok := Asks[api.ResumeCapability](held); ok {
		capability, err := Named[record.Capability](ctx, u, r.Name)
		c.Whole, c.Causes = true, capability.Causes
		return err
	}
	if r, ok := Asks[api.Settle](held); ok {
		return c.settled(ctx, r.Operation)
	}
	if r, ok := Asks[api.EraseContent](held); ok {
		return c.erasure(ctx, r)
	}
	if r, ok := Asks[api.AddPasskey](held); ok {
		key, err := passkey.ParsePublicKey(r.Key)
		if err != nil {
			return fmt.Errorf("request %s has no fit key (%w); do not approve it, and tell an auditor", held.ID, err)
		}
		c.Passkey = key.ID()
	}
	if r, ok := Asks[api.ResumeAgent](held); ok {
		agent, err := Named[record.AgentView](ctx, u, r.Agent)
		c.Stop, c.StopReason = agent.Stop, agent.StopReason
		return err
	}
	if _, ok := Asks[api.ResumeWorkspace](held); ok {
		workspace, workspaceErr := Named[record.Workspace](ctx, u, u.Identity.Workspace)
		status, err := u.Status(ctx)
		c.Stop, c.StopReason = workspace.Stop, status.StopReason
		return cmp.Or(workspaceErr, err)
	}
	return nil
}

func (c *covering) another(kind, id string) error {
	return fmt.Errorf("request %s is for another %s than the plane shows as %s; do not approve it, and tell an auditor", c.held.ID, kind, id)
}

func (c *covering) run(ctx context.Context, id string) error {
	run, err := Named[record.RunView](ctx, c.user, id)
	c.Place = c.user.Places(ctx, run.Run).Of(c.held.Step())
	if signed := c.held.Subjects["inputs"]; err == nil && signed != "" {
		run.Given, err = Sealed[record.Inputs](ctx, c.user, api.Digest(signed))
	}
	if err == nil {
		c.Run, c.Stop, c.StopReason = &run, run.Stop, run.Cause
	}
	return err
}

func (c *covering) graph(ctx context.Context, id string) error {
	g, err := c.user.Graph(ctx, id)
	if err != nil {
		return err
	}
	if signed, ok := c.held.Subjects[id]; ok && signed != string(g.Digest) {
		return c.another("graph", id)
	}
	c.Graph, c.Causes = &g, g.Causes
	return nil
}

// rehearsal finds the dry run, whose inputs the rehearsal must have, and its graph.
func (c *covering) rehearsal(ctx context.Context, check string) error {
	run, err := Named[record.RunView](ctx, c.user, check)
	if err != nil {
		return err
	}
	c.Run = &run
	return c.graph(ctx, run.Graph.Name)
}

func (c *covering) commission(ctx context.Context, name string) error {
	commission, err := Named[record.Commission](ctx, c.user, name)
	if err != nil {
		return err
	}
	charter, err := Sealed[record.Charter](ctx, c.user, api.Digest(cmp.Or(c.held.Subjects[name], string(commission.Seal))))
	if err != nil {
		return err
	}
	c.Scope, c.Causes = &charter.Commission, commission.Causes
	if before, now := commission.Procedure, api.Digest(c.held.Subjects[c.Scope.Procedure]); before != nil && now != "" && now != before.Digest {
		c.Changes = append(c.Changes, fmt.Sprintf("the procedure's text changed from %s, which was approved before, to %s", before.Digest.Short(), now.Short()))
	}
	return c.procedure(ctx)
}

// procedure finds the revision that has the digest to be signed, if the plane's latest observation is of that text.
func (c *covering) procedure(ctx context.Context) error {
	address := c.Scope.Procedure
	signed := api.Digest(c.held.Subjects[address])
	if signed == "" {
		return nil
	}
	p, err := Named[record.Procedure](ctx, c.user, record.ProcedureID(address))
	if err != nil {
		return err
	}
	seen, err := Sealed[record.Observation](ctx, c.user, p.Seal)
	if err == nil && seen.Source == address && seen.Digest == signed {
		c.Procedure = seen
	} else if err == nil {
		c.Changes = append(c.Changes, "Its procedure has changed, or could not be read, since this was asked for.")
	}
	return err
}

// promotion finds the scorecard unless the results have moved on. Its main figures are among the subjects too.
func (c *covering) promotion(ctx context.Context, name string) error {
	r, err := c.user.Ready(ctx, record.KindCapability, name)
	if card, ok := Score(r.Output); ok && card.Report == c.held.Subjects["report"] {
		c.Scorecard = &card
	} else if err == nil {
		c.Changes = append(c.Changes, "Its results have changed since this was asked for. See them with: fabric why "+name)
	}
	return err
}

func (c *covering) settled(ctx context.Context, id string) error {
	op, err := Named[record.OperationView](ctx, c.user, id)
	if err != nil {
		return err
	}
	if signed, ok := c.held.Subjects[id]; ok && signed != string(op.Request) {
		return c.another("operation", id)
	}
	c.Settled = &op
	return nil
}

func (c *covering) erasure(ctx context.Context, r api.EraseContent) error {
	for _, index := range r.Decisions[:min(len(r.Decisions), maxErasedListed)] {
		e, err := c.user.Explain(ctx, index)
		if err != nil {
			return err
		}
		c.Erased = append(c.Erased, e.Decision)
	}
	for _, text := range c.held.Subjects {
		number, _, _ := strings.Cut(text, ", from decision ")
		n, _ := strconv.Atoi(number) // a bundle may have other subjects
		c.Unreplayed += n
	}
	return nil
}
