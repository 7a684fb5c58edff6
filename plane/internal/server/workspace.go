package server

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/activation"
	"github.com/fabric-intelligence/fabric/plane/internal/advice"
	"github.com/fabric-intelligence/fabric/plane/internal/app"
	"github.com/fabric-intelligence/fabric/plane/internal/approval"
	"github.com/fabric-intelligence/fabric/plane/internal/audit"
	"github.com/fabric-intelligence/fabric/plane/internal/capability"
	"github.com/fabric-intelligence/fabric/plane/internal/coding"
	"github.com/fabric-intelligence/fabric/plane/internal/commission"
	"github.com/fabric-intelligence/fabric/plane/internal/connector"
	"github.com/fabric-intelligence/fabric/plane/internal/definition"
	"github.com/fabric-intelligence/fabric/plane/internal/erasure"
	"github.com/fabric-intelligence/fabric/plane/internal/graph"
	"github.com/fabric-intelligence/fabric/plane/internal/httpapi"
	"github.com/fabric-intelligence/fabric/plane/internal/identity"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge"
	"github.com/fabric-intelligence/fabric/plane/internal/ledger"
	"github.com/fabric-intelligence/fabric/plane/internal/lineage"
	"github.com/fabric-intelligence/fabric/plane/internal/memory"
	"github.com/fabric-intelligence/fabric/plane/internal/model/gateway"
	"github.com/fabric-intelligence/fabric/plane/internal/notify"
	"github.com/fabric-intelligence/fabric/plane/internal/operation"
	"github.com/fabric-intelligence/fabric/plane/internal/planner"
	"github.com/fabric-intelligence/fabric/plane/internal/policy"
	"github.com/fabric-intelligence/fabric/plane/internal/recommission"
	"github.com/fabric-intelligence/fabric/plane/internal/recording"
	"github.com/fabric-intelligence/fabric/plane/internal/run"
	"github.com/fabric-intelligence/fabric/plane/internal/search/keeper"
	"github.com/fabric-intelligence/fabric/plane/internal/skill"
	"github.com/fabric-intelligence/fabric/plane/internal/sources"
	"github.com/fabric-intelligence/fabric/plane/internal/specialist"
	"github.com/fabric-intelligence/fabric/plane/internal/standing"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/toolsmith"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
	"github.com/fabric-intelligence/fabric/plane/internal/weave"
)

// A founding is what a workspace's first entry pins.
type founding struct {
	record.Workspace
	bundle *engine.Bundle
}

func (p *Plane) openAll(ctx context.Context) error {
	system, err := p.open(ctx, api.System, func() (founding, error) {
		return founding{}, fmt.Errorf("the %s database has no log of this plane; check --database, or restore it from a backup", p.config.storeName())
	})
	if err != nil {
		return err
	}
	for r, err := range system.Records(ctx, store.Query{Kind: record.KindWorkspace}) {
		if err != nil {
			return err
		}
		if _, err := p.Workspace(ctx, r.ID); err != nil {
			return fmt.Errorf("workspace %s: %w", r.ID, err)
		}
	}
	return nil
}

// open runs a log, which it knows by its [stored] name. It calls found only if the log is empty.
func (p *Plane) open(ctx context.Context, name string, found func() (founding, error)) (*httpapi.Workspace, error) {
	p.opening.Lock()
	defer p.opening.Unlock()
	if w := p.opened(name); w != nil {
		return w, nil
	}
	w, err := p.assemble(ctx, name)
	if err != nil {
		return nil, err
	}
	running, stop := context.WithCancel(p.running)
	p.work.Go(func() { w.Run(running); stop() })
	if w.Head().Size == 0 {
		err = p.found(ctx, w.Workspace, found)
	}
	if err == nil {
		_, err = w.Bundle(ctx)
	}
	if err == nil && name != api.System && !w.Closed() {
		err = p.models.Start.Apply(ctx, w.Workspace)
	}
	if err != nil {
		stop()
		return nil, err
	}
	if ahead := w.Now().Sub(api.At(p.Clock())); ahead > time.Minute {
		p.Log.Warn("the log's time is ahead of this machine's clock, and never goes back", "workspace", name, "by", ahead)
	}
	p.workspaces.Store(name, w)
	// What asks for transitions ends with the log. What serves its readers goes on.
	asking, done := w.WhileOpen(running)
	context.AfterFunc(running, done)
	for _, work := range []func(context.Context){w.Jobs.Run, w.Desk.Run, w.Commissions.Run, w.Runs.Run, w.Gateway.Run, w.Knowledge.Run, w.Memories.Index.Run, w.Skills.Index.Run} {
		p.work.Go(func() { work(asking) })
	}
	for _, work := range []func(context.Context){w.Index.Run, w.Witnesses.Run} {
		p.work.Go(func() { work(running) })
	}
	p.work.Go(func() {
		select {
		case <-p.listening:
			w.Notifier.Run(running, p.origin)
		case <-running.Done():
		}
	})
	return w, nil
}

func (p *Plane) assemble(ctx context.Context, name string) (*httpapi.Workspace, error) {
	signer, err := p.config.signer(name)
	if err != nil {
		return nil, err
	}
	l, err := ledger.Open(ctx, p.store, name, signer, p.Clock)
	if err != nil {
		return nil, err
	}
	l.Follow(func(e *api.Entry) { p.entries.WithLabelValues(e.Action, string(e.Verdict), string(e.Failure)).Inc() })
	workspace, _ := api.SplitLog(name)
	w := transition.NewWorkspace(workspace, l, Actions, p.config.SealKey, p.Log)
	p.alarm(w)
	all, reader := &httpapi.Workspace{Workspace: w, Auth: identity.NewAuthenticator(w), Index: audit.NewIndex(w)}, sources.New(w, p.Home)
	all.Witnesses, all.Notifier = audit.NewWitnesses(w), notify.New(w, p.Home, p.webhooks)
	all.Door = identity.NewDoor(all.Auth, p.config.LogKey[:], p.Issuer)
	if all.Cursors, err = httpapi.NewCursors(p.config.LogKey[:], name); err != nil {
		return nil, err
	}
	if all.Publisher, err = app.NewPublisher(p.config.LogKey[:], name); err != nil {
		return nil, err
	}
	if all.Desk, err = operation.NewDesk(ctx, w); err != nil {
		return nil, err
	}
	if all.Connectors, err = connector.NewDirectory(ctx, w, all.Desk); err != nil {
		return nil, err
	}
	if all.Commissions, err = commission.NewMonitor(ctx, w, reader); err != nil {
		return nil, err
	}
	if all.Runs, err = run.NewSupervisor(ctx, w, all.Desk, all.Commissions, reader); err != nil {
		return nil, err
	}
	if all.Smith, err = toolsmith.New(ctx, w, all.Desk, all.Connectors, p.config.LogKey[:]); err != nil {
		return nil, err
	}
	if all.Gateway, err = gateway.New(ctx, w, p.models); err != nil {
		return nil, err
	}
	if err := p.ground(ctx, all, name, reader); err != nil {
		return nil, err
	}
	all.Specialists = specialist.New(w, all.Gateway, p.models.Start)
	if all.Planner, err = planner.New(planner.Config{
		Workspace: w, Sources: reader, Desk: all.Desk, Runs: all.Runs, Smith: all.Smith,
		Knowledge: all.Knowledge, Memories: all.Memories, Skills: all.Skills, Specialists: all.Specialists,
	}, p.config.LogKey[:]); err != nil {
		return nil, err
	}
	if all.Recordings, err = recording.New(ctx, recording.Config{Workspace: w, Sources: reader, Audit: all.Index, Desk: all.Desk}); err != nil {
		return nil, err
	}
	all.Fractal, all.Foreman = coding.NewFractal(w, all.Knowledge, all.Memories), coding.NewForeman(w, all.Gateway)
	coding.PrepareCommands(w)
	all.Bench = activation.NewBench(w, all.Index, standing.NewGrants(w, all.Index))
	capability.Prepare(w, all.Desk, reader)
	all.Eraser = erasure.New(w, all.Index)
	graph.Prepare(w)
	definition.Prepare(w)
	app.Prepare(w)
	return all, errors.Join(approval.Follow(ctx, w), standing.Follow(ctx, w), recommission.Attach(ctx, w, p.logs()), capability.Monitor(ctx, w, all.Desk))
}

// ground gives a workspace its knowledge and memory.
func (p *Plane) ground(ctx context.Context, all *httpapi.Workspace, name string, reader *sources.Reader) (err error) {
	w := all.Workspace
	indexes := keeper.Config{Store: p.store, Log: name, Plane: keeper.Embedder{Workspace: w, Gateway: all.Gateway, Caller: gateway.Caller{Call: transition.AsPlane}}}
	if all.Memories, err = memory.New(ctx, indexes); err != nil {
		return err
	}
	if all.Skills, err = skill.New(ctx, indexes); err != nil {
		return err
	}
	if all.Knowledge, err = knowledge.New(ctx, indexes, reader, all.Memories.Index, all.Skills.Index); err != nil {
		return err
	}
	all.Weave, err = weave.New(ctx, w, all.Gateway)
	all.Lineage = &lineage.Graph{Workspace: w, Audit: all.Index, Knowledge: all.Knowledge}
	all.Adviser = &advice.Adviser{Workspace: w, Gateway: all.Gateway, Knowledge: all.Knowledge, Memories: all.Memories, Skills: all.Skills, Weave: all.Weave, Lineage: all.Lineage}
	return err
}

// found makes the first entry and, where work is done, adds the shipped contracts as candidates.
func (p *Plane) found(ctx context.Context, w *transition.Workspace, found func() (founding, error)) error {
	f, err := found()
	if err != nil {
		return err
	}
	err = w.Found(ctx, p.firstEntry(w, f), f.bundle, policy.Defaults())
	if errors.Is(err, transition.ErrMoot) {
		return nil
	}
	if err != nil || w.Name == api.System {
		return err
	}
	for _, contract := range contracts.Founding() {
		// A policy may refuse them: that is in the log, and is no fault.
		if _, err := w.Do(ctx, transition.AsPlane, api.AddCapability{Contract: contract}); err != nil {
			return err
		}
	}
	return nil
}
