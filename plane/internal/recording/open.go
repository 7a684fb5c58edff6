package recording

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/operation"
	"github.com/fabric-intelligence/fabric/plane/internal/recording/task"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// decoded is the first segments of one recording. A segment never changes, and they are only added.
type decoded struct {
	mu       sync.Mutex
	segments [][]observe.Observation
}

// An opened recording is its record, and the fold of all that it points at.
type opened struct {
	*task.Workspace
	recording record.Recording
	remarks   []record.Remark
	findings  record.Findings
}

// open folds a recording. If a review or a deletion overtakes it, it folds the record that came of that.
func (l *Library) open(ctx context.Context, r record.Recording) (opened, error) {
	for {
		o, err := l.fold(ctx, r)
		next, moved := transition.Successor(ctx, l.Workspace, r, err)
		if !moved {
			return o, err
		}
		r = next
	}
}

func (l *Library) fold(ctx context.Context, r record.Recording) (opened, error) {
	w, o := l.Workspace, opened{recording: r}
	facts := task.Facts{Recording: r, Void: map[api.Digest]bool{}}
	if r.State != record.Running && r.State != record.Stopped {
		o.Workspace = task.Fold(facts)
		return o, nil
	}
	bundle, bundleErr := w.Bundle(ctx)
	reviews, reviewsErr := read[record.Reviews](ctx, w, r.Reviews)
	findings, err := read[record.Findings](ctx, w, cmp.Or(r.Analysis, new(record.Analysis)).Content)
	if err := cmp.Or(bundleErr, reviewsErr, err); err != nil {
		return o, err
	}
	facts.Remarks, facts.Providers = reviews.Reviews, bundle.Settings.Recording.Providers
	if facts.Observations, err = l.observations(ctx, r); err != nil {
		return o, err
	}
	if facts.Operations, err = l.operations(ctx, r); err != nil {
		return o, err
	}
	for _, build := range r.Builds {
		facts.Void[build.Attestation] = true
	}
	for _, op := range facts.Operations {
		facts.Void[op.Receipt] = true
	}
	for digest := range facts.Void {
		if facts.Void[digest], err = l.void(ctx, digest); err != nil {
			return o, err
		}
	}
	required := map[string][]string{}
	facts.Required = func(name string) []string {
		if _, known := required[name]; !known && err == nil {
			_, required[name], err = l.required(ctx, name)
		}
		return required[name]
	}
	o.Workspace, o.remarks, o.findings = task.Fold(facts), reviews.Reviews, findings
	return o, err
}

func (l *Library) observations(ctx context.Context, r record.Recording) ([]*observe.Observation, error) {
	d := new(decoded)
	if earlier, known, _ := l.opened.PeekOrAdd(r.ID, d); known {
		d = earlier
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	fresh := r.Segments[min(len(d.segments), len(r.Segments)):]
	more := make([][]observe.Observation, len(fresh))
	group, reading := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, digest := range fresh {
		group.Go(func() error {
			segment, err := read[record.Segment](reading, l.Workspace, digest)
			more[i] = segment.Observations
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	d.segments = append(d.segments, more...)
	all := make([]*observe.Observation, 0, r.Count)
	for _, segment := range d.segments[:len(r.Segments)] {
		for i := range segment {
			all = append(all, &segment[i])
		}
	}
	return all, nil
}

// operations returns what the log has of the work that succeeded on a recording's workstation, for its ticket, while it ran.
func (l *Library) operations(ctx context.Context, r record.Recording) (found []task.Operation, err error) {
	q := api.Query{Action: api.Finish{}.Action(), Principal: r.Agent, Ticket: r.Ticket, Verdict: api.Allow, Since: r.Started, Until: r.Ends + 1}
	for entry, err := range l.Audit.Entries(ctx, q, nil, 0) {
		if err != nil {
			return nil, err
		}
		op, _ := transition.Written[record.Operation](entry)
		if op.State != record.Succeeded || op.Mode != record.Live || op.Requester != r.Requester {
			continue
		}
		made := task.Operation{At: entry.Time}
		if made.OperationView, err = l.Desk.View(ctx, op); err != nil && !errors.Is(err, store.ErrErased) {
			return nil, err
		}
		for _, pin := range op.Capabilities {
			contract, err := operation.Contract(ctx, l.Workspace, pin.Digest)
			if err != nil {
				return nil, err
			}
			made.Terms = append(made.Terms, contract.Terms)
		}
		found = append(found, made)
	}
	return found, nil
}

// void reports whether evidence has been revoked, by itself or with its key. It is for showing: a gate looks for itself.
func (l *Library) void(ctx context.Context, digest api.Digest) (bool, error) {
	admission, admissionErr := transition.Get[record.Evidence](ctx, l.Workspace, string(digest))
	key, err := transition.Get[record.Key](ctx, l.Workspace, admission.Key)
	return admission.State != record.Active || key.State == record.Revoked && admission.Version > key.VoidFrom, cmp.Or(admissionErr, err)
}
