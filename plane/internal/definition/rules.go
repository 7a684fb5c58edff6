package definition

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/fabric-intelligence/fabric/api"
	language "github.com/fabric-intelligence/fabric/api/graph"
)

// given returns, in order, the keys that are set.
func given(keys map[string]bool) []string {
	maps.DeleteFunc(keys, func(_ string, set bool) bool { return !set })
	return slices.Sorted(maps.Keys(keys))
}

// kinds returns the keys that say what a stage is. It has none if it is work with no typed handler.
func kinds(s api.Stage) []string {
	return given(map[string]bool{
		"uses": s.Uses != "", "one_of": len(s.OneOf) > 0, "graph": s.Graph != "", "approval": s.Approval != "", "notify": s.Notify != "",
	})
}

// companions are the keys that go with each kind of stage. One with no handler may have those of a call, ready for it.
var companions = map[string][]string{
	"":         {"with", "rollback", "for_each", "replace", "hold", "retries"},
	"uses":     {"with", "rollback", "for_each", "replace", "hold", "retries"},
	"one_of":   {"for_each", "replace", "hold", "retries"},
	"graph":    {"digest"},
	"approval": {"shows"},
}

// check applies the rules between fields, which the schema leaves out.
func (r *report) check(def api.Definition) {
	for _, name := range slices.Sorted(maps.Keys(def.Inputs)) {
		r.checkInput(name, def.Inputs[name])
	}
	names := make([]string, len(def.Stages))
	for i, s := range def.Stages {
		names[i] = s.Name
	}
	for i, s := range def.Stages {
		if slices.Index(names, s.Name) < i {
			r.stageFault(i, s, "an earlier stage has that name; give each its own")
		}
		if len(s.OneOf) > 0 && def.Planning != api.Agentic {
			r.stageFault(i, s, "one_of leaves a choice to the planner; set planning: agentic, or keep one handler as uses")
		}
		if slices.ContainsFunc(s.OneOf, func(h api.Handler) bool { return h.Uses == "" }) {
			r.stageFault(i, s, "a handler in one_of has no uses; name the capability to call")
		}
		if len(s.After) > 0 && def.Flow != api.DAG {
			r.stageFault(i, s, "in a linear flow each stage comes after the one before; remove after, or set flow: dag")
		}
		for _, name := range s.After {
			if !slices.Contains(names, name) {
				r.stageFault(i, s, "after: there is no stage %.60q; %s", name, suggest(name, names))
			}
		}
		r.checkKind(i, s)
	}
}

func (r *report) checkKind(i int, s api.Stage) {
	all := kinds(s)
	if len(all) > 1 {
		r.stageFault(i, s, "it has %s; keep one, and give the rest stages of their own", strings.Join(all, " and "))
		return
	}
	kind := strings.Join(all, "")
	for _, key := range given(map[string]bool{
		"with": len(s.With) > 0, "rollback": s.Rollback != nil, "for_each": s.ForEach != "", "replace": s.Replace, "hold": s.Hold,
		"retries": s.Retries != 0, "digest": s.Digest != "", "shows": len(s.Shows) > 0,
	}) {
		switch {
		case slices.Contains(companions[kind], key):
		case kind == "one_of" && slices.Contains(companions["uses"], key):
			r.stageFault(i, s, "each handler in one_of has its own %s; move it there", key)
		case kind == "":
			r.stageFault(i, s, "%s does not go with a stage that has no handler; remove it", key)
		default:
			r.stageFault(i, s, "%s does not go with %s; remove it", key, kind)
		}
	}
}

func (r *report) checkInput(name string, p api.Parameter) {
	at := jsontext.Pointer("/inputs").AppendToken(name)
	if origins := given(map[string]bool{"default": p.Default != nil, "jira": p.Jira != "", "source": p.Source != ""}); len(origins) > 1 {
		r.fault(at, "input %s: it has %s; keep one, since a value that is missing is never guessed", name, strings.Join(origins, " and "))
	}
	if p.Default == nil {
		return
	}
	if _, err := language.CheckInput(inputOf(p), p.Default); err != nil {
		r.fault(at, "input %s: default: %v", name, err)
	}
}

// inputOf leaves out a parameter's source, which is only for the planner.
func inputOf(p api.Parameter) api.Input {
	return api.Input{Type: p.Type, List: p.List, Summary: p.Summary, Default: p.Default, Jira: p.Jira}
}
