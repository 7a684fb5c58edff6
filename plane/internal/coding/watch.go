package coding

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

type stopFacts struct {
	Watch transition.Row[record.Watch] `json:"watch"`
}

var stopWatch = transition.Action[api.StopWatch, stopFacts]{
	AsGateSays: true,
	Gather: func(d *transition.Draft, r api.StopWatch, f *stopFacts) error {
		if r.Principal != "" && api.CheckName(r.Principal) != nil {
			return api.Invalidf("%.40q is not a principal's name; `fabric get watch` lists those that have a watch", r.Principal)
		}
		f.Watch.Load(d, cmp.Or(r.Principal, d.Caller.ID()))
		return nil
	},
}

type watchFacts struct {
	stopFacts
	Model transition.Row[record.Model] `json:"model"`
}

var startWatch = transition.Action[api.StartWatch, watchFacts]{
	AsGateSays: true,
	Gather: func(d *transition.Draft, r api.StartWatch, f *watchFacts) error {
		if err := api.CheckModelName(r.Consent.Model); err != nil {
			return api.Invalidf("consent: %v", err)
		}
		f.Watch.Load(d, d.Caller.ID())
		f.Model.Load(d, r.Consent.Model)
		return nil
	},
}

var assessWatch = transition.Action[api.AssessWatch, watchFacts]{
	AsGateSays: true,
	Gather: func(d *transition.Draft, _ api.AssessWatch, f *watchFacts) error {
		if f.Watch.Load(d, d.Caller.ID()); f.Watch.Found() {
			f.Model.Load(d, f.Watch.Get().Consent.Model)
		}
		return nil
	},
}

func prepareStart(_ context.Context, _ transition.Call, r api.StartWatch) (_ api.StartWatch, err error) {
	r.Sizes, err = measure(r.Brief)
	return r, err
}

func measure(b *api.WatchBrief) (*api.BriefSizes, error) {
	if b == nil {
		return nil, api.Invalidf("the brief is missing; it goes with each request, since the plane does not keep it")
	}
	data, err := api.Canonical(b)
	sizes := &api.BriefSizes{Digest: api.DigestOf(data), Goal: characters(b.Goal), Checks: len(b.Checks), Instructions: characters(b.Instructions)}
	sizes.Shortest, sizes.Longest = extremes(b.Checks)
	return sizes, err
}

// characters is 0 for a text that is blank.
func characters(text string) int {
	if strings.TrimSpace(text) == "" {
		return 0
	}
	return utf8.RuneCountInString(text)
}

func extremes(texts []string) (shortest, longest int) {
	lengths := make([]int, max(len(texts), 1))
	for i, text := range texts {
		lengths[i] = characters(text)
	}
	return slices.Min(lengths), slices.Max(lengths)
}
