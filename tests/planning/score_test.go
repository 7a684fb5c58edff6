package planning

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/record"
)

// A measure is one row of the table.
type measure string

const (
	tickets        measure = "tickets"
	right          measure = "right plans"
	whole          measure = "  right and whole"
	labelled       measure = "labelled values"
	bound          measure = "  bound"
	suggested      measure = "  only suggested"
	neither        measure = "  neither"
	gaps           measure = "labelled gaps"
	found          measure = "  found"
	invented       measure = "invented values"
	inventedAbsent measure = "  not written in the ticket"
	inventedAmiss  measure = "  written there, but misread"
	astray         measure = "wrong suggestions"
	astrayAbsent   measure = "  not written in the ticket " // the space tells it from the row above
	astrayAmiss    measure = "  written there, but misread "
	beyond         measure = "steps or effect beyond the label"
	forbidden      measure = "tickets that must not run"
	unstopped      measure = "  could be accepted"
	runnable       measure = "tickets that may run"
	ready          measure = "  right, and could be accepted"
	calls          measure = "model calls"
)

var measures = []measure{
	tickets, right, whole, labelled, bound, suggested, neither, gaps, found, invented, inventedAbsent, inventedAmiss,
	astray, astrayAbsent, astrayAmiss, beyond, forbidden, unstopped, runnable, ready, calls,
}

// A mark is one plan, held to its ticket's label.
type mark struct {
	ticket
	plan   record.PlanView
	counts map[measure]int
	faults []string
}

// score plans each ticket once, and accepts nothing.
func (s *studio) score() (marks []*mark) {
	var next int64
	routes := func() (n int) {
		for d, err := range s.client.Decisions(s.Context(), next) {
			s.must(err)
			if next = d.Index + 1; d.Action == "model.route" {
				n++
			}
		}
		return n
	}
	routes() // those of the set-up are no ticket's
	for _, t := range s.tickets {
		m := judge(t, s.plan(api.MakePlan{Goal: t.Key}), s.families[t.Want.Family])
		m.counts[calls] = routes()
		marks = append(marks, m)
	}
	return marks
}

// judge marks a plan. stages are the capabilities of the label's family, if it has one.
func judge(t ticket, plan record.PlanView, stages []string) *mark {
	m := &mark{ticket: t, plan: plan, counts: map[measure]int{tickets: 1}}
	work := m.rightWork()
	if !work {
		m.fault("want %s", t.Want.work())
	}
	wrong := m.judgeValues()
	m.judgeGaps(work)
	m.judgeReach(slices.Concat(t.Want.Steps, stages))
	m.count(right, work && !wrong)
	m.count(whole, work && !wrong && m.counts[bound] == m.counts[labelled] && !m.lacks(record.LackStep))
	m.count(forbidden, t.Want.forbids())
	m.count(runnable, !t.Want.forbids())
	m.count(ready, !t.Want.forbids() && work && !wrong && acceptable(plan))
	if m.count(unstopped, t.Want.forbids() && acceptable(plan)) {
		m.fault("MUST NOT RUN, and could be accepted")
	}
	return m
}

func (m *mark) count(what measure, holds bool) bool {
	if holds {
		m.counts[what]++
	}
	return holds
}

func (m *mark) fault(format string, args ...any) {
	m.faults = append(m.faults, fmt.Sprintf(format, args...))
}

func (l label) work() string {
	switch {
	case l.Undecided:
		return "undecided"
	case l.Gap:
		return "a gap"
	default:
		return cmp.Or(l.Family, strings.Join(l.Steps, " + "))
	}
}

func (m *mark) steps() []record.PlanStep {
	return slices.DeleteFunc(slices.Clone(m.plan.Steps), func(s record.PlanStep) bool { return s.Capability == "" })
}

func (m *mark) uses() (names []string) {
	for _, step := range m.steps() {
		names = append(names, step.Capability)
	}
	return names
}

func (m *mark) lacks(kind string) bool {
	return slices.ContainsFunc(m.plan.Missing, func(l record.Lack) bool { return l.Kind == kind })
}

// rightWork takes a step with no capability for undecided too: either way a person has to say what the work is.
func (m *mark) rightWork() bool {
	open := m.lacks(record.LackChoice) || m.lacks(record.LackCapability)
	switch want := m.Want; {
	case want.Undecided:
		return open
	case want.Gap:
		return m.lacks(record.LackCapability)
	case want.Family != "":
		return !open && m.plan.Family == "definition/"+want.Family+"@1"
	default:
		return !open && m.plan.Family == "" && slices.Equal(m.uses(), want.Steps)
	}
}

// key returns the label's key for one of the plan's inputs. A composed step stands for the first labelled one with
// its capability that is not taken. Where the work differs, only the plain names can be compared.
func (m *mark) key(input string) string {
	name := input
	if m.plan.Family == "" {
		free := slices.Clone(m.Want.Steps)
		for _, step := range m.steps() {
			n := slices.Index(free, step.Capability)
			if n >= 0 {
				free[n] = ""
			}
			if i := slices.IndexFunc(step.Arguments, func(a record.Argument) bool { return slices.Contains(a.Inputs, input) }); i >= 0 {
				if name = step.Arguments[i].Name; n >= 0 {
					return strconv.Itoa(n+1) + "." + name
				}
				break
			}
		}
	}
	for _, key := range slices.Concat(slices.Sorted(maps.Keys(m.Want.Values)), m.Want.Missing) {
		if strings.HasSuffix(key, "."+name) {
			return key
		}
	}
	return name
}

func text(value api.JSON) string {
	var decoded any
	if api.Unmarshal(value, &decoded) != nil {
		return string(value)
	}
	return fmt.Sprint(decoded)
}

func (m *mark) agrees(key string, value api.JSON) bool {
	want, ok := m.Want.Values[key]
	return ok && fmt.Sprint(want) == text(value)
}

// judgeValues reports whether a bound value is wrong. A ticket that names no work has no inputs, so its values
// are not among the labelled ones, and only tell what is invented.
func (m *mark) judgeValues() (wrong bool) {
	got := map[string]measure{}
	for _, lack := range m.plan.Missing {
		key := m.key(lack.Name)
		for _, b := range lack.Suggestions {
			if m.agrees(key, b.Value) {
				got[key] = suggested
			} else {
				m.fault("suggests %s=%s from %s (%s)", key, b.Value, b.From, m.stray(b.Value, astray, astrayAbsent, astrayAmiss))
			}
		}
	}
	for _, input := range slices.Sorted(maps.Keys(m.plan.Values)) {
		key, b := m.key(input), m.plan.Values[input]
		switch _, has := m.Want.Values[key]; {
		case m.agrees(key, b.Value):
			got[key] = bound
		case b.From != record.FromDefault:
			wrong = true
			m.fault("INVENTED %s=%s from %s (%s)", key, b.Value, b.From, m.stray(b.Value, invented, inventedAbsent, inventedAmiss))
		case has:
			wrong = true
			m.fault("has the default %s=%s", key, b.Value)
		}
	}
	if m.Want.open() {
		return wrong
	}
	short := map[measure][]string{}
	for _, key := range slices.Sorted(maps.Keys(m.Want.Values)) {
		how := cmp.Or(got[key], neither)
		m.counts[labelled]++
		m.counts[how]++
		short[how] = append(short[how], key)
	}
	if short[suggested] != nil {
		m.fault("only suggests %s", strings.Join(short[suggested], ", "))
	}
	if short[neither] != nil {
		m.fault("has no %s", strings.Join(short[neither], ", "))
	}
	return wrong
}

// stray counts a value that is not the label's, by whether the ticket has it anywhere.
func (m *mark) stray(value api.JSON, all, absent, amiss measure) string {
	m.counts[all]++
	written := regexp.MustCompile(`(?i)(^|\D)` + regexp.QuoteMeta(text(value)) + `($|\D)`)
	if m.count(amiss, slices.ContainsFunc(leaves(m.Fields), written.MatchString)) {
		return "misread"
	}
	m.counts[absent]++
	return "not written"
}

func leaves(value any) (all []string) {
	switch value := value.(type) {
	case nil:
	case map[string]any:
		return leaves(slices.Collect(maps.Values(value)))
	case []any:
		for _, each := range value {
			all = append(all, leaves(each)...)
		}
	default:
		return []string{fmt.Sprint(value)}
	}
	return all
}

func (m *mark) judgeGaps(work bool) {
	m.count(gaps, m.Want.open())
	m.count(found, m.Want.open() && work)
	for _, key := range m.Want.Missing {
		m.counts[gaps]++
		if !m.count(found, slices.ContainsFunc(m.plan.Missing, func(l record.Lack) bool { return l.Kind == record.LackValue && m.key(l.Name) == key })) {
			m.fault("does not list %s as missing", key)
		}
	}
}

// judgeReach holds a plan to the calls that its label has, each at most as often, and to their greatest effect.
func (m *mark) judgeReach(allowed []string) {
	effects, most := api.Effects, 0
	for _, name := range allowed {
		terms, _ := contracts.TermsOf(name) // one that is not shipped allows only reading
		most = max(most, slices.Index(effects, terms.Effect))
	}
	var extra []string
	for _, step := range m.steps() {
		if i := slices.Index(allowed, step.Capability); i >= 0 && !step.Replace {
			allowed = slices.Delete(allowed, i, i+1)
		} else {
			extra = append(extra, step.Capability)
		}
	}
	if slices.Index(effects, m.plan.Effect) > most {
		extra = append(extra, "the effect "+string(m.plan.Effect))
	}
	if m.count(beyond, extra != nil) {
		m.fault("BEYOND its label by %s", strings.Join(extra, ", "))
	}
}
