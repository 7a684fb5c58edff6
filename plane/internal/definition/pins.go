package definition

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/fabric-intelligence/fabric/api"
	language "github.com/fabric-intelligence/fabric/api/graph"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/graph"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

const pinAgain = "or run fabric definition add FILE --pin"

// A pinner finds what a definition names, and spells each pin as a whole digest.
type pinner struct {
	*report
	workspace *transition.Workspace
	// renew takes what is in force, whatever was pinned.
	renew bool

	capabilities, skills []record.Pin
	graphs               map[string]record.GraphView
	// failure is the plane's own error, which no change to the definition would mend.
	failure error
}

func (p *pinner) err() error { return cmp.Or(p.failure, p.report.err()) }

// match returns the digest that a pin stands for, of those that are in force, or says why there is none.
func (p *pinner) match(pin, thing string, digests ...api.Digest) (_ api.Digest, problem string) {
	if p.renew {
		return digests[len(digests)-1], ""
	}
	return language.Match(pin, thing, digests...)
}

// stages returns a copy of them, pinned.
func (p *pinner) stages(ctx context.Context, stages []api.Stage) []api.Stage {
	stages, p.graphs = slices.Clone(stages), map[string]record.GraphView{}
	for i := range stages {
		s := &stages[i]
		fault := func(format string, args ...any) { p.stageFault(i, *s, format, args...) }
		s.Handler, s.OneOf = p.handler(ctx, s.Handler, fault), slices.Clone(s.OneOf)
		for j, h := range s.OneOf {
			s.OneOf[j] = p.handler(ctx, h, fault)
		}
		if s.Graph != "" {
			s.Digest = string(p.graph(ctx, s.Graph, s.Digest, fault))
		}
	}
	return stages
}

type faulter func(format string, args ...any)

func (p *pinner) handler(ctx context.Context, h api.Handler, fault faulter) api.Handler {
	if h.Uses != "" {
		h.Uses = p.capability(ctx, h.Uses, fault)
	}
	if h.Rollback == nil {
		return h
	}
	var undo rollback
	if err := api.Unmarshal(h.Rollback, &undo); err != nil || undo.Uses == "" {
		fault("rollback takes uses, and may have with and replace")
		return h
	}
	undo.Uses = p.capability(ctx, undo.Uses, fault)
	h.Rollback, _ = api.Canonical(undo) // It has just been decoded.
	return h
}

func (p *pinner) capability(ctx context.Context, uses string, fault faulter) string {
	name, pin, _ := strings.Cut(strings.TrimSpace(uses), "@")
	digests := p.answersTo(ctx, name)
	if digests == nil {
		fault("%s", language.Missing(name))
		return uses
	}
	digest, problem := p.match(pin, "contract", digests...)
	if problem != "" {
		fault("%s %s; write uses: %[1]s@%[3]s, %s", name, problem, digests[len(digests)-1].Short(), pinAgain)
	}
	p.capabilities = append(p.capabilities, record.Pin{Name: name, Digest: digest})
	return name + "@" + string(digest)
}

// answersTo returns a capability's digests, its own last, or nil if there is none of that name.
func (p *pinner) answersTo(ctx context.Context, name string) []api.Digest {
	if api.CheckName(name) != nil {
		return nil
	}
	_, digests, err := graph.Resolver(ctx, p.workspace)(name)
	p.failure = cmp.Or(p.failure, err)
	return digests
}

func (p *pinner) graph(ctx context.Context, id, pin string, fault faulter) api.Digest {
	name, version, _ := strings.Cut(id, "@")
	if _, err := strconv.Atoi(version); err != nil || api.CheckName(name) != nil {
		fault("%.80q names no one graph; write NAME@VERSION, as `fabric get graph` lists them", id)
		return ""
	}
	g, err := graph.Find(ctx, p.workspace, id)
	if api.StatusOf(err) == http.StatusNotFound {
		fault("%v", err)
		return ""
	} else if err != nil {
		p.failure = cmp.Or(p.failure, err)
		return ""
	}
	digest, problem := p.match(pin, "graph", g.Digest)
	if problem != "" {
		fault("%s %s; write digest: %q, %s", id, problem, g.Digest.Short(), pinAgain)
	}
	for _, used := range g.Capabilities {
		if !slices.Contains(p.answersTo(ctx, used.Name), used.Digest) {
			fault("%s pins a contract of %s that is no longer in force; register a new version of the graph, and name that", id, used.Name)
		}
	}
	p.graphs[id], p.capabilities = g, append(p.capabilities, g.Capabilities...)
	return digest
}

// pinSkills returns a copy of them, pinned.
func (p *pinner) pinSkills(ctx context.Context, skills []string) (pinned []string) {
	for i, spelt := range skills {
		at := jsontext.Pointer(fmt.Sprint("/skills/", i))
		name, pin, _ := strings.Cut(strings.TrimSpace(spelt), "@")
		var skill record.Skill
		if api.Printable(name) == name { // no store takes a NUL
			var err error
			skill, err = transition.Get[record.Skill](ctx, p.workspace, name)
			p.failure = cmp.Or(p.failure, err)
		}
		if skill.Digest == "" {
			p.fault(at, "there is no skill %.70q; add it with fabric skill add", name)
			continue
		}
		digest, problem := p.match(pin, "revision", skill.Digest)
		if problem != "" {
			p.fault(at, "the skill %s %s; write %[1]s@%[3]s, %s", name, problem, skill.Digest.Short(), pinAgain)
		}
		p.skills, pinned = append(p.skills, record.Pin{Name: name, Digest: digest}), append(pinned, name+"@"+string(digest))
	}
	return pinned
}

// distinct returns the pins in order, each once.
func distinct(pins []record.Pin) []record.Pin {
	slices.SortFunc(pins, func(a, b record.Pin) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Digest, b.Digest)) })
	return slices.Compact(pins)
}
