package policies_test

import (
	"iter"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
)

// An exemption excuses the mutants of one case, or of any, that match a pattern. A gate's
// tests list them as [case, mutant, reason], in one of two rules.
type exemption struct{ name, mutant, reason string }

const (
	// legitimate has the removals that turn a denied request into a different, sound one.
	legitimate = "legitimate"
	// planesWord has what is written that a gate cannot work out for itself.
	planesWord = "planes_word"
)

// Leaving a field out, or spoiling it, must never defeat a refusal.
func TestSpoiltInputIsDenied(t *testing.T) {
	t.Parallel()
	eachGate(t, func(t *testing.T, g *gate) {
		excused := excuses(t, g, legitimate)
		var sound []ast.Value
		for _, r := range g.distinct() {
			if r.Unmet == nil {
				sound = append(sound, ast.MustInterfaceToValue(r.Input))
			}
		}
		for _, r := range g.distinct() {
			if r.Unmet == nil {
				continue
			}
			sight := g.sight(r.Unmet[0])
			for name, input := range mutants("", ast.MustInterfaceToValue(r.Input), spoil, sight.sees) {
				// Taking away what a case added gives back an allowed one.
				restored := func(v ast.Value) bool { return v.Compare(input) == 0 }
				if g.allows(r, input) && !slices.ContainsFunc(sound, restored) && !excused(r.Name, name) {
					t.Errorf("%s, under %s: allowed with %s", r.Name, r.Profile, name)
				}
			}
		}
	})
}

// A sight is the parts of the input that a requirement can depend on, as "/records/key/".
// Whatever is done to another part, the requirement stays as it was.
type sight map[string]bool

// sight follows the rules that can meet a requirement to each mention of the input.
func (g *gate) sight(id string) sight {
	compiler := must(loadFolder())(g.t).compiler
	s, seen := sight{}, map[*ast.Rule]bool{}
	var follow func(*ast.Rule)
	follow = func(rule *ast.Rule) {
		if rule == nil || seen[rule] {
			return
		}
		seen[rule] = true
		follow(rule.Else)
		ast.WalkRefs(rule, func(ref ast.Ref) bool {
			switch {
			case ref.HasPrefix(ast.InputRootRef):
				names := []string{""}
				for _, name := range ref.StringPrefix()[1:] {
					names = append(names, string(name.Value.(ast.String)))
				}
				s[strings.Join(names, "/")+"/"] = true
			case ref.HasPrefix(ast.DefaultRootRef):
				for _, used := range compiler.GetRulesDynamicWithOpts(ref, ast.RulesOptions{}) {
					follow(used)
				}
			}
			return false
		})
	}
	for _, rule := range compiler.GetRules(ast.MustParseRef("data.fabric." + g.action + ".met")) {
		if key := rule.Head.Key; !key.IsGround() || key.Equal(ast.StringTerm(id)) {
			follow(rule)
		}
	}
	return s
}

func (s sight) sees(at string) bool {
	for read := range s {
		if strings.HasPrefix(at+"/", read) || strings.HasPrefix(read, at+"/") {
			return true
		}
	}
	return false
}

// spoil returns null, and a value of each other type: the empty one, which loops pass over.
func spoil(v ast.Value) []ast.Value {
	others := []ast.Value{ast.Null{}, ast.Boolean(false), ast.Number("0"), ast.String(""), ast.NewArray(), ast.NewObject()}
	return slices.DeleteFunc(others, func(other ast.Value) bool { return ast.ValueName(other) == ast.ValueName(v) })
}

// The plane proposes the writes, and the verifier has only the gates to judge them by.
func TestAlteredWriteIsDenied(t *testing.T) {
	t.Parallel()
	eachGate(t, func(t *testing.T, g *gate) {
		excused := excuses(t, g, planesWord)
		for _, r := range g.distinct() {
			if r.Unmet != nil {
				continue
			}
			input := ast.MustInterfaceToValue(r.Input).(ast.Object)
			for name, writes := range alterations(input, must(bundle())(t).Catalogue[g.action].Writes) {
				if g.allows(r, with(input, ast.StringTerm("writes"), writes)) && !excused(r.Name, name) {
					t.Errorf("%s, under %s: allowed with %s", r.Name, r.Profile, name)
				}
			}
		}
	})
}

// alterations yields an input's writes with one field changed, or with one more slot written.
func alterations[T any](input ast.Object, writable map[string]T) iter.Seq2[string, ast.Value] {
	return func(yield func(string, ast.Value) bool) {
		records, writes := input.Get(ast.StringTerm("records")).Value.(ast.Object), input.Get(ast.StringTerm("writes")).Value.(ast.Object)
		for _, slot := range slices.Sorted(maps.Keys(writable)) {
			key := ast.StringTerm(slot)
			if read := records.Get(key); read != nil && writes.Get(key) == nil {
				stray := with(read.Value.(ast.Object), ast.StringTerm("extra"), ast.Boolean(true))
				if !yield("/writes/"+slot+" added", with(writes, key, stray)) {
					return
				}
			}
		}
		// An empty list writes nothing, and neither does leaving it out.
		for name, altered := range mutants("/writes", writes, alter, func(string) bool { return true }) {
			if slot, removed := strings.CutSuffix(name, " removed"); removed && path.Dir(slot) == "/writes" &&
				writes.Get(ast.StringTerm(path.Base(slot))).Equal(ast.ArrayTerm()) {
				continue
			}
			// The engine gives a write the id and the version of the record that it replaces.
			if !matches("/writes/*/id[ =]*", name) && !matches("/writes/*/version[ =]*", name) && !yield(name, altered) {
				return
			}
		}
	}
}

// alter returns another value of the same type.
func alter(v ast.Value) []ast.Value {
	switch v := v.(type) {
	case ast.Boolean:
		return []ast.Value{!v}
	case ast.Number:
		n, _ := v.Int()
		return []ast.Value{ast.IntNumberTerm(n + 1).Value}
	case ast.String:
		if moment, err := time.Parse(time.RFC3339, string(v)); err == nil {
			return []ast.Value{ast.String(moment.Add(time.Second).Format(time.RFC3339))}
		}
		return []ast.Value{v + "x"}
	case *ast.Array:
		if v.Len() > 0 {
			return []ast.Value{v.Copy().Append(v.Elem(0))}
		}
		return []ast.Value{ast.NewArray(ast.StringTerm("x"))}
	case ast.Object:
		return []ast.Value{with(v, ast.StringTerm("extra"), ast.Boolean(true))}
	default:
		return nil
	}
}

// mutants yields a value with each field and element that is within bounds in turn removed, and
// replaced by each of its changes. They are named as "/records/key/state removed" and "/now=null".
func mutants(at string, v ast.Value, changes func(ast.Value) []ast.Value, within func(string) bool) iter.Seq2[string, ast.Value] {
	return func(yield func(string, ast.Value) bool) {
		for _, p := range parts(v) {
			here := at + "/" + p.name
			if !within(here) {
				continue
			}
			if !yield(here+" removed", p.put(nil)) {
				return
			}
			for _, changed := range changes(p.value) {
				if !yield(here+"="+ast.ValueName(changed), p.put(changed)) {
					return
				}
			}
			for name, changed := range mutants(here, p.value, changes, within) {
				if !yield(name, p.put(changed)) {
					return
				}
			}
		}
	}
}

// A part is a field or an element. put returns the whole with it replaced or, given nil, removed.
type part struct {
	name  string
	value ast.Value
	put   func(ast.Value) ast.Value
}

// longList is how many elements of a list are mutated. Only those that fill a limit have more, all alike.
const longList = 4

func parts(v ast.Value) (all []part) {
	switch whole := v.(type) {
	case ast.Object:
		whole.Foreach(func(key, value *ast.Term) {
			all = append(all, part{string(key.Value.(ast.String)), value.Value, func(v ast.Value) ast.Value { return with(whole, key, v) }})
		})
	case *ast.Array:
		for i := range min(whole.Len(), longList) {
			all = append(all, part{strconv.Itoa(i), whole.Elem(i).Value, func(v ast.Value) ast.Value {
				var elements []*ast.Term
				whole.Foreach(func(element *ast.Term) { elements = append(elements, element) })
				if v == nil {
					return ast.NewArray(slices.Delete(elements, i, i+1)...)
				}
				elements[i] = ast.NewTerm(v)
				return ast.NewArray(elements...)
			}})
		}
	}
	return all
}

// with returns a copy of an object with one field set or, given nil, removed.
func with(object ast.Object, key *ast.Term, value ast.Value) ast.Object {
	changed := ast.NewObjectWithCapacity(object.Len() + 1)
	object.Foreach(func(k, v *ast.Term) {
		if !k.Equal(key) {
			changed.Insert(k, v)
		}
	})
	if value != nil {
		changed.Insert(key, ast.NewTerm(value))
	}
	return changed
}

// excuses returns the test of whether a mutant is exempt. An exemption that excuses nothing is an error.
func excuses(t *testing.T, g *gate, rule string) func(name, mutant string) bool {
	var all []exemption
	listed, _ := must(g.eval("team", "data.fabric."+g.action+"_test."+rule, ast.NewObject()))(t).([]any)
	for _, item := range listed {
		fields := item.([]any)
		all = append(all, exemption{fields[0].(string), fields[1].(string), fields[2].(string)})
	}
	used := map[exemption]bool{}
	t.Cleanup(func() {
		for _, e := range all {
			if !used[e] {
				t.Errorf("the exemption of %q in %q is not needed, though: %s", e.mutant, e.name, e.reason)
			}
		}
	})
	return func(name, mutant string) bool {
		i := slices.IndexFunc(all, func(e exemption) bool {
			return matches(e.name, name) && matches(e.mutant, mutant)
		})
		if i >= 0 {
			used[all[i]] = true
		}
		return i >= 0
	}
}

func matches(pattern, name string) bool {
	matched, _ := path.Match(pattern, name)
	return matched
}
