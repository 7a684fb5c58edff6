package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// repeated refuses two rules for one requirement.
func (g *gate) repeated(q *query) error {
	first := map[string]*ast.Rule{}
	for _, rule := range g.rules(q) {
		name := rule.Head.Ref().String()
		if other := first[name]; other != nil && rule.Head.Ref().IsGround() {
			return fmt.Errorf("%s: %s is at %s too; give yours a new id", at(rule.Location), rule.Head.Ref(), at(other.Location))
		}
		first[name] = rule
	}
	return nil
}

// rules returns those of a query, by file and line.
func (g *gate) rules(q *query) []*ast.Rule {
	return slices.SortedFunc(slices.Values(g.compiler.GetRules(q.rule)), func(a, b *ast.Rule) int { return a.Location.Compare(b.Location) })
}

// at returns the place of the rule for one key of a query's value or, failing that, of any.
func (g *gate) at(q *query, id string) string {
	rules := g.rules(q)
	if i := slices.IndexFunc(rules, func(r *ast.Rule) bool { return r.Ref().Equal(q.rule.Append(key(id))) }); i >= 0 {
		return at(rules[i].Location)
	}
	// What an admin added is the likelier to be at fault.
	i := slices.IndexFunc(rules, func(r *ast.Rule) bool { return !strings.HasSuffix(r.Location.File, "/gate.rego") })
	return at(rules[max(i, 0)].Location)
}
