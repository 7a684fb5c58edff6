package specialist

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/graph"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge"
	"github.com/fabric-intelligence/fabric/plane/internal/operation"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
	"github.com/fabric-intelligence/fabric/plane/internal/world"
)

// ReviewArt has the specialist in art look at the sheets of a visual review. Its remarks are for whoever approves, and decide nothing.
func (g *Gateway) ReviewArt(ctx context.Context, reader knowledge.Reader, desk *operation.Desk, held record.Request, bounds api.Bounds) (record.Consulted, error) {
	state, err := world.Now(ctx, g.workspace)
	if err != nil {
		return record.Consulted{}, err
	}
	b, err := g.sheets(ctx, state, reader, desk, held.ID)
	if err != nil {
		return record.Consulted{}, err
	}
	ref, err := g.Refer(ctx, Request{Call: reader.Call, Role: api.RoleArt, Bounds: bounds, About: held.ID})
	if err != nil {
		return record.Consulted{}, err
	}
	b.World = state.World()
	advice, err := g.Consult(ctx, ref, b)
	return advice.Consulted, err
}

// sheets returns the brief of a held approval: its question, and the very sheets that an approver would sign.
func (g *Gateway) sheets(ctx context.Context, state *world.State, reader knowledge.Reader, desk *operation.Desk, id string) (b Brief, err error) {
	none := api.Problemf(http.StatusConflict, "request %s is no visual review that is waiting; `fabric get request --state held` lists what is", id)
	held, err := world.Get[record.Request](ctx, state, id)
	if err != nil || held.Action != (api.AdvanceRun{}).Action() || held.State != record.Held {
		return b, cmp.Or(err, none)
	}
	asked, askedErr := transition.Body[api.AdvanceRun](ctx, g.workspace, held.Digest)
	run, err := world.Get[record.Run](ctx, state, asked.Run)
	if err := cmp.Or(askedErr, err); err != nil {
		return b, err
	}
	workflow, err := graph.Find(ctx, g.workspace, run.Graph.Name)
	if err != nil {
		return b, err
	}
	i := slices.IndexFunc(workflow.Compiled.Nodes, func(n api.Node) bool { return n.Name == asked.Node })
	if b.Task = asked.Asks; i < 0 || len(workflow.Compiled.Nodes[i].Shows) == 0 {
		return b, none
	}
	for _, node := range workflow.Compiled.Nodes[i].Shows {
		step, stepErr := world.Get[record.Step](ctx, state, api.StepRef{Run: run.ID, Node: node}.ID())
		op, err := world.Get[record.Operation](ctx, state, step.Operation)
		if err := cmp.Or(stepErr, err); err != nil {
			return b, err
		}
		if !reader.May(engine.Resource{Key: api.Key{Kind: record.KindOperation, ID: op.ID}, Owner: op.Requester}) {
			return b, api.Problemf(http.StatusForbidden, "policy does not permit %s to read the sheet of %s", reader.Principal, node)
		}
		sheet, err := sheetOf(ctx, desk, op)
		if err != nil {
			return b, err
		}
		b.Sheets = append(b.Sheets, sheet)
	}
	return b, nil
}

func sheetOf(ctx context.Context, desk *operation.Desk, op record.Operation) (sheet Sheet, err error) {
	view, err := desk.View(ctx, op)
	if err != nil {
		return sheet, err
	}
	var outputs api.Sheet
	if len(view.Outputs) != 1 || len(op.Targets) != 1 || view.Result == nil || json.Unmarshal(view.Outputs[0], &outputs) != nil {
		return sheet, api.Problemf(http.StatusGone, "the contact sheet of operation %s was erased, or has no receipt", op.ID)
	}
	sheet.Pictured = record.Pictured{Path: op.Targets[0].Path, Digest: view.Result.Wrote[op.Targets[0].Path], Pictures: map[api.Path]api.Digest{}}
	for _, picture := range outputs.Pictures {
		sheet.Order, sheet.Pictures[picture.Path] = append(sheet.Order, picture.Path), picture.Digest
	}
	sheet.PNG, err = desk.Picture(ctx, op, sheet.Digest)
	return sheet, err
}
