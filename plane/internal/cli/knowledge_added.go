package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

func (s *adding) report(ctx context.Context) (err error) {
	s.all = slices.DeleteFunc(s.all, func(a *addition) bool { return a.Outcome == "" })
	counts, usable, code := map[string]int{}, 0, error(nil)
	for _, a := range s.all {
		counts[a.Outcome]++
		s.sayAddition(a, counts[a.Outcome] == 1)
		switch {
		case a.Decision != nil && a.Decision.Verdict != api.Allow:
			code = worst(code, exitOf(*a.Decision))
		case a.Cause != "" && a.typed:
			code = worst(code, exitError)
		case a.Cause == "" && a.Outcome != missing:
			usable++
		}
	}
	s.saySkipped()
	var summary []string
	for _, outcome := range []string{added, revised, unchanged, string(record.Removed), string(record.Degraded), string(record.Unavailable), skipped, "held", "denied"} {
		summary = append(summary, when(counts[outcome] > 0, fmt.Sprint(counts[outcome], " ", outcome)))
	}
	if len(s.all) == 1 && usable == 1 {
		s.say("%s: source %s, %s, in %s", s.all[0].Outcome, s.all[0].ID, s.all[0].Source, count(s.all[0].Passages, "passage"))
	} else if len(s.all) > 1 {
		s.say("Sources: %s.", phrases(summary...))
	}
	if counts[missing] > 0 {
		s.say("Still searched, though gone from the folder or now ignored: %s. --prune removes what is so.", count(counts[missing], "source"))
	}
	result := struct {
		Sources []*addition       `json:"sources"`
		Index   *record.IndexView `json:"index,omitzero"`
	}{Sources: s.all}
	if usable == 0 {
		code = cmp.Or(code, error(exitError))
	} else if s.wait {
		view, err := s.awaitIndex(ctx, s.user, settled)
		result.Index = &view.Index
		if err != nil {
			return err
		}
		s.say("Indexed: %s. Search is %s.", count(view.Index.Chunks, "passage"), modeText(view.Index.Mode, view.Index.Why))
	}
	return cmp.Or(s.emit(result), code)
}

func (s *adding) sayAddition(a *addition, first bool) {
	switch {
	case a.Decision != nil && a.Decision.Verdict != api.Allow:
		if first || a.file == "" || a.Decision.Verdict == api.Hold {
			s.say("%s: %s (decision %d)", a.Outcome, a.name, a.Decision.Index)
			s.sayUnmet(a.Decision.Causes())
		}
	case a.Cause != "" && a.Outcome != skipped:
		s.say("%s: %s: %s", a.Outcome, a.name, a.Cause)
	case a.Outcome == missing || a.Outcome == string(record.Removed):
		s.say("%s: %s", a.Outcome, a.name)
	}
	if len(a.Secrets) > 0 {
		s.say("secrets left out: %s: %s", a.name, strings.Join(a.Secrets[:min(len(a.Secrets), 10)], ", ")+when(len(a.Secrets) > 10, fmt.Sprintf(" and %d more", len(a.Secrets)-10)))
	}
	for _, note := range a.Notes {
		s.say("note: %s: %s", a.name, note)
	}
}

// saySkipped gives a cause that several files share once.
func (s *adding) saySkipped() {
	var causes []string
	names := map[string][]string{}
	for _, a := range s.all {
		if a.Outcome != skipped {
			continue
		}
		if names[a.Cause] == nil {
			causes = append(causes, a.Cause)
		}
		names[a.Cause] = append(names[a.Cause], a.name+when(s.known[a.Source].Content != "", " (its last revision is still searched)"))
	}
	for _, cause := range causes {
		if len(names[cause]) < 3 {
			for _, name := range names[cause] {
				s.say("skipped: %s: %s", name, cause)
			}
			continue
		}
		s.say("skipped, each of these %d: %s", len(names[cause]), cause)
		for _, name := range names[cause] {
			s.say("  %s", name)
		}
	}
}
