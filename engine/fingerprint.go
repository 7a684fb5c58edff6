package engine

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/fabric-intelligence/fabric/api"
)

// Fingerprints stand for a gate's rules, with all the rules and data that they reach.
// Evaluation is pure, so equal fingerprints give equal results on any input.
type fingerprints struct {
	// met has one for each requirement. That of a [consequent] one is of its own rules alone, without their data.
	met map[string]api.Digest
	// results is that of what any decision evaluates besides, and holds that of what only a hold needs.
	results, holds api.Digest
	// frame is that of the gate's input and of its row in the catalogue.
	frame api.Digest
}

// A fingerprinter takes those of one bundle, and reads each rule once.
type fingerprinter map[*ast.Rule]reading

// A reading is the digest of a rule's text, and of that and the data that it names, with the rules that it names.
type reading struct {
	text, digest api.Digest
	uses         []*ast.Rule
}

// The compiler numbers its variables across the whole bundle.
var generated = regexp.MustCompile(`__local\d+__`)

func (p fingerprinter) of(g *gate, action string) fingerprints {
	rules := func(names ...string) (found []*ast.Rule) {
		for _, name := range names {
			found = append(found, g.compiler.GetRules(gatePackage(action).Append(key(name)))...)
		}
		return found
	}
	listing := g.listing
	listing.Says, listing.at = "", place{}
	digest := func(parts ...any) api.Digest { return api.DigestOf(fmt.Append(nil, parts...)) }
	f := fingerprints{
		met: map[string]api.Digest{}, frame: digest(listing, g.slots),
		// What follows from the requirements is left to their own.
		results: digest(p.reach(g, rules("output", "changes", "erases"), rules("met", "requires"))),
		holds:   digest(p.reach(g, append(rules("subjects", "detail"), g.compiler.GetRules(holdTerms)...), nil)),
	}
	for _, r := range g.requires {
		own := slices.DeleteFunc(rules("met"), func(rule *ast.Rule) bool {
			return rule.Head.Key != nil && rule.Head.Key.IsGround() && !rule.Head.Key.Equal(key(r.ID))
		})
		reached := p.reach(g, own, nil)
		if slices.Contains(consequent, r.ID) {
			reached = nil
			for _, rule := range own {
				reached = append(reached, p.read(g, rule).text)
			}
			slices.Sort(reached)
		}
		f.met[r.ID] = digest(reached, r.WaitsFor)
	}
	return f
}

// reach returns the digests of rules and of all that they use, but for those to leave out.
func (p fingerprinter) reach(g *gate, rules, leftOut []*ast.Rule) []api.Digest {
	digests, seen := map[api.Digest]bool{}, map[*ast.Rule]bool{}
	for _, rule := range leftOut {
		seen[rule] = true
	}
	for ; len(rules) > 0; rules = rules[1:] {
		if !seen[rules[0]] {
			r := p.read(g, rules[0])
			seen[rules[0]], digests[r.digest], rules = true, true, append(rules, r.uses...)
		}
	}
	return slices.Sorted(maps.Keys(digests))
}

func (p fingerprinter) read(g *gate, rule *ast.Rule) reading {
	r, ok := p[rule]
	if ok {
		return r
	}
	hash, numbers := sha256.New(), map[string]int{}
	fmt.Fprintln(hash, rule.Module.Package, generated.ReplaceAllStringFunc(rule.String(), func(name string) string {
		if numbers[name] == 0 {
			numbers[name] = len(numbers) + 1
		}
		return fmt.Sprint("$", numbers[name])
	}))
	r.text = api.DigestFromSum(hash.Sum(nil))
	ast.WalkRefs(rule, func(ref ast.Ref) bool {
		if ref.HasPrefix(ast.DefaultRootRef) {
			r.uses = append(r.uses, g.compiler.GetRules(ref.ConstantPrefix())...)
			value, _ := g.data.Find(ref.ConstantPrefix()[1:]) // nil for a rule
			fmt.Fprintln(hash, value)
		}
		return false
	})
	r.digest = api.DigestFromSum(hash.Sum(nil))
	p[rule] = r
	return r
}
