package audit

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine/replay"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui/dag"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// These keep a page light. The proof has all.
const (
	maxSteps = 100
	maxFiles = 3
)

func showAuthority(v *web.Visit) error {
	var op record.OperationView
	var chain record.Chain
	if err := v.Get(v.Ctx, record.KindOperation, v.ID(), &op); err != nil {
		return err
	}
	if err := v.Authority(v.Ctx, op.ID, &chain); err != nil {
		return err
	}
	omitted := max(len(chain.Steps)-maxSteps, 0)
	chain.Steps = chain.Steps[omitted:]
	lead := "Behind " + user.Calls(op.Operation) + " on " + op.Agent
	if op.Ticket != "" {
		lead += ", for " + ui.Brief(op.Ticket, 60)
	}
	return v.Page(ui.Page{
		Title: "Chain of authority", State: string(op.State), Lead: lead + ".",
		Above: ui.Link{Text: "Operation " + op.ID, URL: v.Path("operations", op.ID)},
	}, authorityPage(v, op, chain, omitted, draw(v.Ctx, op, chain.Steps)))
}

// A drawing is made of threads. The operation is the main one, with its dry run, and each other joins it at its next step.
type drawing struct {
	ctx   context.Context
	steps []record.ChainStep
	Nodes []dag.Node
	Edges []dag.Edge
	// tips has each thread's latest node, and loose the threads that have yet to join.
	tips  map[string]string
	loose []string
	// approvals has, by request, the nodes of those that await its decision.
	approvals map[string][]string
}

var approving = api.Approve{}.Action()

const mainThread = string(replay.PartOperation)

func draw(ctx context.Context, op record.OperationView, steps []record.ChainStep) *drawing {
	d := &drawing{ctx: ctx, steps: steps, tips: map[string]string{}, approvals: map[string][]string{}}
	for i, s := range steps {
		if d.shows(i) {
			d.add(s)
		}
	}
	wrote := op.Wrote(op.Result)
	for i, path := range ui.First(slices.Sorted(maps.Keys(wrote)), maxFiles) {
		file := dag.Node{ID: string(path), Title: string(path), Subtitle: "SHA-256 " + wrote[path].Short(), URL: ui.Path(ctx, "evidence", string(op.Receipt))}
		if i == maxFiles-1 && len(wrote) > maxFiles {
			file.Title, file.Subtitle = ui.Count(len(wrote)-i, "more file"), "The receipt lists them"
		}
		d.Nodes, d.Edges = append(d.Nodes, file), append(d.Edges, dag.Edge{From: d.tips[mainThread], To: file.ID, Label: "wrote"})
	}
	return d
}

// shows leaves out what only leads up to a step that is shown: holds, but for the
// operation's first, and all but the end of a smoke, a dry run or an inspection.
func (d *drawing) shows(i int) bool {
	s := d.steps[i]
	switch replay.Part(s.Part) {
	case replay.PartSmoke, replay.PartDryRun, replay.PartInspection:
		return s.Action != approving && !slices.ContainsFunc(d.steps[i+1:], func(later record.ChainStep) bool { return later.Resource == s.Resource && later.Part == s.Part })
	default:
		return s.Verdict != api.Hold || s.Part == mainThread && !slices.ContainsFunc(d.steps[:i], func(earlier record.ChainStep) bool { return earlier.Part == s.Part })
	}
}

func (d *drawing) thread(s record.ChainStep) string {
	switch replay.Part(s.Part) {
	case replay.PartDryRun, replay.PartInspection:
		return mainThread
	case replay.PartPlan, replay.PartGraph, replay.PartCommission:
		return string(replay.PartRun)
	case replay.PartCapability, replay.PartSmoke:
		for _, grant := range d.steps {
			leads := grant.Index == s.Index || s.Request != "" && grant.Request == s.Request || s.Part != grant.Part && slices.Contains(grant.After, s.Index)
			if leads && strings.HasPrefix(grant.Resource, record.KindCapability+"/") {
				return grant.Resource
			}
		}
	default:
	}
	return s.Part
}

func (d *drawing) add(s record.ChainStep) {
	node, thread := d.node(s), d.thread(s)
	from := []string{d.tips[thread]}
	if s.Action == approving {
		d.approvals[s.Request] = append(d.approvals[s.Request], node.ID)
	} else if d.tips[thread] = node.ID; d.approvals[s.Request] != nil {
		from = d.approvals[s.Request]
	}
	if thread == mainThread {
		for _, other := range d.loose {
			from = append(from, d.tips[other])
		}
		d.loose = nil
	} else if s.Action != approving && !slices.Contains(d.loose, thread) {
		d.loose = append(d.loose, thread)
	}
	d.Nodes = append(d.Nodes, node)
	for _, id := range from {
		d.Edges = append(d.Edges, dag.Edge{From: id, To: node.ID}) // one from nothing is not drawn
	}
}

// titles name the steps that need more than the kind of record that they are about.
var titles = map[string]string{
	api.Submit{}.Action(): "Allowed", api.Start{}.Action(): "Start", api.Finish{}.Action(): "Receipt",
	api.AdvanceRun{}.Action(): "Approval node", api.OpenOverride{}.Action(): "Break-glass",
}

func (d *drawing) node(s record.ChainStep) dag.Node {
	key := api.ParseKey(s.Resource)
	n := dag.Node{
		ID: strconv.FormatInt(s.Index, 10), Title: cmp.Or(titles[s.Action], s.Action), State: string(s.State),
		Subtitle: "asked by " + s.Principal, URL: decisionPath(d.ctx, s.Index),
	}
	n.Notes = []string{s.Time.Std().Format("2006-01-02 15:04") + ", decision " + n.ID}
	switch part := replay.Part(s.Part); {
	case s.Action == approving:
		n.Title, n.Subtitle, n.State, n.Tone, n.Icon, n.Round = s.Principal, "signed", "approved", ui.Good, "person", true
		if s.Override {
			n.State, n.Tone = "break-glass", ui.Warning
		}
	case s.Verdict == api.Hold:
		n.Title, n.State = "Request", string(record.Held)
	case key.Kind == record.KindOperation && part != replay.PartOperation, key.Kind == record.KindRun && titles[s.Action] == "":
		n.Title = strings.TrimSuffix(ui.Sentence(s.Part), ".")
	case part == replay.PartCapability, part == replay.PartGraph, part == replay.PartCommission:
		n.Title, n.Subtitle = key.ID, s.Action+" by "+s.Principal
	case s.Action == api.AdvanceRun{}.Action():
		n.State = "passed"
	}
	for _, e := range s.Admitted {
		if e.Signer == s.Principal && s.Action == approving {
			n.Subtitle = "signed with " + signedWith(e)
		} else if e.Signer == s.Principal && s.Action == (api.Finish{}).Action() {
			n.Subtitle = "signed by " + e.Signer
		}
	}
	return n
}
