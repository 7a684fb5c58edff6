// Package recording turns one demonstration into a candidate graph, and grants nothing on the way.
//
// A recording's record holds only identifiers. What was seen, what people said of it and what an analysis found are
// blobs that no decision needs and no export holds, so deleting them leaves a log that still replays. Package task
// folds those into the Task Workspace, and package candidate makes a graph of its steps.
package recording

import (
	"context"
	"crypto/rand"
	"errors"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/audit"
	"github.com/fabric-intelligence/fabric/plane/internal/operation"
	"github.com/fabric-intelligence/fabric/plane/internal/sources"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// keptOpen is how many recordings stay decoded. An hour of 50,000 changes takes about 80 MB.
const keptOpen = 4

// Config is what a [Library] works with.
type Config struct {
	Workspace *transition.Workspace
	Sources   *sources.Reader
	Audit     *audit.Index
	Desk      *operation.Desk
}

// A Library holds one workspace's recordings.
type Library struct {
	Config
	opened *lru.Cache[string, *decoded]

	mu       sync.Mutex
	analyses map[string]*analysis
}

// New returns the library of a workspace whose ledger is not yet running.
func New(ctx context.Context, c Config) (*Library, error) {
	opened, _ := lru.New[string, *decoded](keptOpen) // fails only without a size
	l := &Library{Config: c, opened: opened, analyses: map[string]*analysis{}}
	transition.Prepare(c.Workspace, l.prepareStart)
	transition.Prepare(c.Workspace, l.prepareSegment)
	transition.Prepare(c.Workspace, l.prepareReview)
	transition.Prepare(c.Workspace, l.prepareAnalysis)
	transition.Prepare(c.Workspace, l.prepareRehearsal)
	return l, errors.Join(transition.Follow(ctx, c.Workspace, l.follow, record.Running, record.Stopped), transition.Follow(ctx, c.Workspace, l.halt))
}

// halt ends every recording's capture, when the workspace is under an emergency stop.
func (l *Library) halt(workspace record.Workspace) {
	w, key := l.Workspace, api.Key{Kind: record.KindRecording}
	if workspace.ID != w.Name {
		return
	}
	if w.Jobs.Drop(key); workspace.Stop == nil {
		return
	}
	w.Jobs.Set(key, 0, func(ctx context.Context) error {
		var errs []error
		for r, err := range transition.All[record.Recording](ctx, w, record.Running) {
			if err == nil {
				err = w.React(ctx, api.StopRecording{Recording: r.ID})
			}
			errs = append(errs, err)
		}
		return errors.Join(errs...)
	})
}

// follow gives a recording the job that its state calls for.
func (l *Library) follow(r record.Recording) {
	w, key := l.Workspace, api.Key{Kind: record.KindRecording, ID: r.ID}
	l.abandon(r)
	switch {
	case r.State == record.Running:
		w.Jobs.Set(key, r.Ends, func(ctx context.Context) error { return w.React(ctx, api.StopRecording{Recording: r.ID}) })
	case r.State != record.Stopped:
		w.Jobs.Drop(key)
		l.opened.Remove(r.ID)
	case r.Analysis != nil && r.Analysis.State == record.Running:
		w.Jobs.Set(key, 0, func(ctx context.Context) error { return l.analyse(ctx, r.ID, *r.Analysis) })
	default:
		w.Jobs.Drop(key)
	}
}

// prepareStart seals what the ticket of a consent turns out to be. The gate checks the consent itself.
func (l *Library) prepareStart(ctx context.Context, call transition.Call, r api.StartRecording) (api.StartRecording, error) {
	w := l.Workspace
	r.Seal = nil
	consent, ok := transition.Brought[record.Consent](ctx, w, r.Evidence)
	if !ok || !w.MayAsk(ctx, call, r) {
		return r, nil
	}
	if len(consent.Ticket) > maxTicketBytes || api.Printable(consent.Ticket) != consent.Ticket {
		return r, api.Invalidf("a ticket is one line of up to %d bytes", maxTicketBytes)
	}
	ticket, _, err := l.Sources.Ticket(ctx, consent.Ticket)
	if err == nil {
		r.PlaneSealed, err = w.Seal(record.Lookup{Scope: w.Scope(), Ticket: ticket, Salt: rand.Text()}, call.Principal, r.Evidence.Digest)
	}
	return r, err
}

// maxTicketBytes is an operation's limit, since the recording's rehearsals go under the same ticket.
const maxTicketBytes = 1000

// keep makes a blob of some content.
func keep(content any) (api.Kept, error) {
	data, err := api.Marshal(content)
	if len(data) > api.MaxBodyBytes {
		return api.Kept{}, api.Invalidf("it would take over %d MiB to keep; send less", api.MaxBodyBytes>>20)
	}
	return api.Kept{Content: new(api.NewBlob(data))}, err
}

// read undoes [keep]. No digest gives the zero value.
func read[T any](ctx context.Context, w *transition.Workspace, digest api.Digest) (content T, err error) {
	if digest == "" {
		return content, nil
	}
	data, err := w.Blob(ctx, digest)
	if err == nil {
		err = api.Unmarshal(data, &content)
	}
	return content, err
}
