package user

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/graph"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
)

// CheckFilters is for a query that matched nothing. It refuses one with a filter that names what neither the
// log nor the workspace knows. What the user may not read gets the benefit of the doubt.
func (u *User) CheckFilters(ctx context.Context, q api.Query) error {
	v := vocabulary{u, sync.OnceValues(func() (*engine.Bundle, error) {
		files, err := u.Policy(ctx, "")
		if err != nil {
			return nil, err
		}
		return engine.Load(ctx, files)
	})}
	for _, filter := range []struct {
		text  string
		alone api.Query
		check func(context.Context, string) error
	}{
		{q.Action, api.Query{Action: q.Action}, v.action},
		{q.Principal, api.Query{Principal: q.Principal}, v.principal},
		{q.Resource, api.Query{Resource: q.Resource}, v.resource},
		{q.Wrote, api.Query{Wrote: q.Wrote}, v.wrote},
		{q.Unmet, api.Query{Unmet: q.Unmet}, v.unmet},
	} {
		if filter.text == "" {
			continue
		}
		page, err := u.Search(ctx, filter.alone, "", 1)
		if err == nil && len(page.Items) == 0 {
			err = filter.check(ctx, filter.text)
		}
		if err != nil && api.StatusOf(err) != http.StatusForbidden {
			return err
		}
	}
	return nil
}

// A vocabulary is the names that a workspace knows now.
type vocabulary struct {
	user   *User
	bundle func() (*engine.Bundle, error)
}

// among refuses a name that is not known, and offers the nearest or else other advice.
func among(flag, what, name string, known []string, advice string) error {
	if slices.Contains(known, name) {
		return nil
	}
	if meant, ok := graph.Nearest(name, known); ok {
		advice = fmt.Sprintf("did you mean %q?", meant)
	}
	return api.Invalidf("--%s: this workspace has no %s %.80q; %s", flag, what, name, advice)
}

func (v vocabulary) action(_ context.Context, name string) error {
	bundle, err := v.bundle()
	if err != nil {
		return err
	}
	known := slices.Sorted(maps.Keys(bundle.Catalogue))
	start, wild := strings.CutSuffix(name, "*")
	begins := func(start string) bool {
		return slices.ContainsFunc(known, func(action string) bool { return strings.HasPrefix(action, start) })
	}
	switch {
	case wild && begins(start):
		return nil
	case strings.Contains(start, "*"):
		advice, end := "", start[strings.LastIndex(start, "*")+1:]
		if i := slices.IndexFunc(known, func(action string) bool { return end != "" && strings.HasSuffix(action, end) }); i >= 0 {
			advice = fmt.Sprintf("; did you mean %q?", known[i])
		}
		return api.Invalidf("--action: a * can only end a name, and %.80q has one earlier%s", name, advice)
	case begins(name + "."):
		return api.Invalidf("--action: %q is only the start of a name; did you mean '%[1]s.*'?", name)
	case wild:
		for i, action := range known {
			noun, _, _ := strings.Cut(action, ".")
			known[i] = noun + ".*"
		}
	}
	return among("action", "action", name, known, "--count-by action lists those in the log")
}

func (v vocabulary) principals(ctx context.Context) ([]string, error) {
	principals, err := All[record.Principal](ctx, v.user, "")
	names := []string{api.Plane, api.Recovery}
	for _, p := range principals {
		names = append(names, p.ID)
	}
	return names, err
}

func (v vocabulary) principal(ctx context.Context, name string) error {
	known, err := v.principals(ctx)
	if err != nil {
		return err
	}
	return among("principal", "principal that you can see called", name, known, "`fabric get principal` lists them")
}

// resource takes a word alone for an id, of which there are too many to list, unless it is near a kind.
func (v vocabulary) resource(ctx context.Context, text string) error {
	bundle, err := v.bundle()
	if err != nil {
		return err
	}
	kinds := slices.Clone(record.Kinds)
	for action := range bundle.Catalogue {
		kinds = append(kinds, bundle.ResourceKind(action))
	}
	kind, _, hasID := strings.Cut(text, "/")
	if !hasID {
		names, err := v.principals(ctx)
		if _, near := graph.Nearest(text, kinds); err != nil || !near || slices.Contains(names, text) {
			return err
		}
	}
	return among("resource", "kind of resource", kind, kinds, "--count-by kind lists those in the log")
}

func (vocabulary) wrote(_ context.Context, text string) error {
	kinds, _, _ := strings.Cut(text, "/")
	for kind := range strings.SplitSeq(kinds, ",") {
		if err := among("wrote", "kind of record", kind, record.Kinds, "choose from "+strings.Join(record.Kinds, ", ")); err != nil {
			return err
		}
	}
	return nil
}

func (v vocabulary) unmet(_ context.Context, id string) error {
	bundle, err := v.bundle()
	if err != nil {
		return err
	}
	return among("unmet", "requirement", id, bundle.UnmetIDs(), "--count-by unmet lists those in the log")
}
