package recording

import (
	"context"
	"crypto/rand"
	"maps"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

const (
	// maxApplications is twice what a consent can name, so that the gate has the last word.
	maxApplications = 32
	// maxBuilds bounds those of one segment that are looked up.
	maxBuilds = 32
)

// repositories are what a readiness check may be of.
var repositories = []string{"git", "perforce"}

// prepareSegment checks each observation again, and moves them all into a blob.
func (l *Library) prepareSegment(ctx context.Context, call transition.Call, r api.AppendRecording) (api.AppendRecording, error) {
	if r.Span, r.Content = nil, nil; !l.Workspace.MayAsk(ctx, call, r) {
		return r, nil
	}
	if len(r.Observations) == 0 {
		return r, api.Invalidf("send at least one observation")
	}
	segment := record.Segment{Salt: rand.Text(), Observations: make([]observe.Observation, len(r.Observations))}
	applications, sources, builds := map[string]bool{}, map[string]bool{}, map[api.Digest]bool{}
	var span api.Span
	for i, line := range r.Observations {
		o := &segment.Observations[i]
		if api.Unmarshal(line, o) != nil {
			return r, api.Invalidf("observation %d of the request is not of this version's shape", i+1)
		}
		if err := o.Verify(); err != nil {
			return r, api.Invalidf("observation %d is refused: %v", o.Sequence, err)
		}
		if span.First = segment.Observations[0].Sequence; o.Sequence != span.First+int64(i) {
			return r, api.Invalidf("observation %d is out of order", o.Sequence)
		}
		if o.State != nil {
			_ = o.State.Canonicalize() // it has a digest, so it can be; equal states are then equal bytes
		}
		span.Last, span.Latest, sources[string(o.Source)] = o.Sequence, max(span.Latest, o.At), true
		if o.Application != "" && (o.Source != observe.Readiness || !slices.Contains(repositories, o.Application)) {
			applications[o.Application] = true
		}
		if o.Change != nil && o.Change.Build != "" && len(builds) < maxBuilds {
			builds[o.Change.Build] = true
		}
	}
	if len(applications) > maxApplications {
		return r, api.Invalidf("the observations are of over %d applications", maxApplications)
	}
	span.Applications, span.Sources = slices.Sorted(maps.Keys(applications)), slices.Sorted(maps.Keys(sources))
	err := l.Workspace.Sync(ctx)
	for _, build := range slices.Sorted(maps.Keys(builds)) {
		var adapter record.Adapter
		if err == nil {
			adapter, err = transition.Get[record.Adapter](ctx, l.Workspace, string(build))
		}
		if adapter.Version != 0 {
			span.Builds = append(span.Builds, build)
		}
	}
	if r.Span = &span; err == nil {
		r.Kept, err = keep(segment)
	}
	return r, err
}
