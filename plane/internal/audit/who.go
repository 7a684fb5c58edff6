package audit

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// KindDecision is what Cedar calls an entry that someone reads.
const KindDecision = engine.KindDecision

// Who asks Cedar, under the bundle and about the principals of a moment, who may ask for an action.
// Without an id in resource, it asks about a record that is nobody's, and then about each one's own.
func (x *Index) Who(ctx context.Context, at api.Moment, action, resource string, readable func(engine.Resource) bool) (api.Who, error) {
	who := api.Who{At: at, Action: action}
	bundle, err := x.workspace.BundleOf(ctx, at.Bundle)
	if err != nil {
		return who, err
	}
	key, err := x.subject(bundle, action, resource)
	if err != nil {
		return who, err
	}
	about := engine.Resource{Key: key}
	if key.ID != "" {
		if about, who.Absent, err = x.resourceAt(ctx, key, at.Index); err != nil {
			return who, err
		}
		if key.Kind == record.KindApp { // it is in the bundle, and has no record
			who.Absent = bundle.Apps[key.ID] == nil
		}
	}
	who.Resource = strings.TrimSuffix(about.String(), "/")
	for _, r := range bundle.Requirements(action) {
		who.Requires = append(who.Requires, api.Line{ID: r.ID, Says: r.Says, WaitsFor: r.WaitsFor})
	}
	for r, err := range x.workspace.Records(ctx, store.Query{Kind: record.KindPrincipal}) {
		if err == nil {
			r, err = x.AsOf(ctx, r, at.Index)
		}
		if err != nil {
			return who, err
		}
		if r.Version == 0 {
			continue
		}
		always := bundle.Permits(r, action, about)
		if !always && (key.ID != "" || !bundle.Permits(r, action, engine.Resource{Key: key, Owner: r.ID})) {
			continue
		}
		if !readable(r.Resource()) {
			who.Hidden++
			continue
		}
		p, err := transition.Decode[record.Principal](r)
		if err != nil {
			return who, err
		}
		who.Principals = append(who.Principals, api.Permitted{Name: p.ID, Type: p.Type, Person: p.Person, Grant: p.Grant, OwnOnly: !always})
	}
	return who, nil
}

// subject returns the key that resource means for an action. Its id may be empty.
func (x *Index) subject(bundle *engine.Bundle, action, resource string) (api.Key, error) {
	kind := bundle.ResourceKind(action)
	switch _, known := bundle.Catalogue[action]; {
	case action == engine.Read && resource == "":
		return api.Key{}, api.Invalidf("say what is read, as in: read operation, or read principal/ann")
	case action == engine.Read:
		return api.ParseKey(resource), nil
	case action == engine.Poll:
		kind = record.KindAgent
	case !known:
		return api.Key{}, api.Invalidf("the bundle then in force, %s, has no action %.80q; docs/actions.md lists today's", bundle.Blob.Digest.Short(), action)
	}
	key := api.Key{Kind: kind, ID: strings.TrimPrefix(resource, kind+"/")}
	if resource == kind {
		key.ID = ""
	}
	if other := api.ParseKey(resource); other.Kind != kind && other.ID != "" && slices.Contains(record.Kinds, other.Kind) {
		return key, api.Invalidf("%s is about a record of the kind %s, not %s", action, kind, other.Kind)
	}
	if key.ID == "" && kind == record.KindWorkspace {
		key.ID = x.workspace.Name
	}
	return key, nil
}

// resourceAt describes a record, or a decision, as Cedar would have seen it. The id may be a unique prefix of one that Fabric made up.
func (x *Index) resourceAt(ctx context.Context, key api.Key, index int64) (_ engine.Resource, absent bool, err error) {
	if key.Kind == KindDecision {
		n, err := strconv.ParseInt(key.ID, 10, 64)
		if err != nil || n < 0 || n > index {
			return engine.Resource{}, false, api.Invalidf("there was no decision %.40q then; the last was %d", key.ID, index)
		}
		leaf, err := x.workspace.Entry(ctx, n)
		if err != nil {
			return engine.Resource{}, false, err
		}
		return engine.Resource{Key: key, Owner: leaf.Principal}, false, nil
	}
	r, err := x.latest(ctx, key)
	if err == nil {
		r, err = x.AsOf(ctx, r, index)
	}
	if err != nil {
		return engine.Resource{}, false, err
	}
	return r.Resource(), r.Version == 0, nil
}

func (x *Index) latest(ctx context.Context, key api.Key) (*engine.Record, error) {
	r, err := x.workspace.Record(ctx, key)
	if err != nil || r.Version != 0 || !shortens(key) {
		return r, err
	}
	for longer, err := range x.workspace.Records(ctx, store.Query{Kind: key.Kind, Prefix: key.ID, Limit: 2}) {
		if err != nil {
			return nil, err
		}
		if r.Version != 0 {
			return nil, api.Invalidf("more than one %s starts with %q; give more of its id", key.Kind, key.ID)
		}
		r = longer
	}
	return r, nil
}
