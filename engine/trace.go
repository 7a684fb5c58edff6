package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/cedar-policy/cedar-go"
	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/fabric-intelligence/fabric/api"
)

// maxTraceLines bounds what is shown of one requirement.
const maxTraceLines = 60

// Trace words how a gate came to each requirement: the rules that it entered and, indented
// under each, the expressions that failed, with their places. It may quote any of the input.
func (b *Bundle) Trace(ctx context.Context, q *Question) (lines []string) {
	if b.Catalogue[q.Request.Action].DecidedBy == ByApp {
		return b.traceApp(ctx, q)
	}
	g := b.gate(q.Request.Action)
	if g == nil {
		return nil
	}
	for _, r := range g.requires {
		t := &tracer{depths: map[uint64]int{}}
		var value ast.Value
		// Each has an evaluation of its own, or a rule that two share would show under the first alone.
		err := b.consult(ctx, q, func(e *evaluation) error {
			met, err := g.compileMet(r.ID)
			if e.tracer, t.evaluation = t, e; err == nil {
				value, err = e.value(met)
			}
			return err
		})
		switch {
		case err != nil:
			lines = append(append(lines, fmt.Sprintf("%s: %v", r.ID, err)), t.lines...)
		case value == nil:
			lines = append(append(lines, r.ID+": unmet"), t.lines...)
		default:
			lines = append(lines, fmt.Sprintf("%s: met by %s", r.ID, t.last))
		}
	}
	return lines
}

// traceApp words how an app's Cedar and Rego came to their answers.
func (b *Bundle) traceApp(ctx context.Context, q *Question) (lines []string) {
	body, _ := parseObject(q.Request.Body) // without one there is no app
	app, input := b.Apps[textOf(body, "app")], member(body, "input")
	if app == nil || input == nil {
		return nil
	}
	if app.Cedar {
		lines = app.cedar.trace(input)
	}
	if app.Rego {
		lines = append(lines, app.traceRego(ctx, q.Time, input)...)
	}
	return lines
}

// trace gives Cedar's own cause of each error, which may quote the input and so is in no entry.
func (c *appCedar) trace(input ast.Object) (lines []string) {
	entities, request := c.translate(input)
	decision, diagnostic := cedar.Authorize(c.policies, entities, request)
	for _, e := range diagnostic.Errors {
		lines = append(lines, fmt.Sprintf("cedar: %s raised an error: %.300s", e.PolicyID, e.Message))
	}
	if lines == nil {
		for _, reason := range diagnostic.Reasons {
			lines = append(lines, fmt.Sprintf("cedar: %s by %s", decision, reason.PolicyID))
		}
	}
	if lines == nil {
		return []string{"cedar: no policy permits it"}
	}
	slices.Sort(lines)
	return lines[:min(len(lines), maxTraceLines)]
}

func (a *App) traceRego(ctx context.Context, now api.Time, input ast.Object) []string {
	e := a.rego.evaluate(ctx, ast.NewTerm(input))
	defer e.close()
	t := &tracer{evaluation: e, depths: map[uint64]int{}}
	e.now, e.tracer = now, t
	switch value, err := e.value(a.allow); {
	case err != nil:
		return append([]string{fmt.Sprintf("allow: %v", err)}, t.lines...)
	case value == ast.Boolean(true):
		return []string{"allow: true by " + t.last}
	default:
		return append([]string{"allow: not true"}, t.lines...)
	}
}

// A tracer keeps the failures of an evaluation, each under the rules that led to it.
type tracer struct {
	evaluation *evaluation
	depths     map[uint64]int // by query
	// open has the line of the rule at each depth, until a failure within it is shown.
	open  []string
	lines []string
	// last is where the latest rule to succeed is.
	last string
}

func (*tracer) Enabled() bool               { return true }
func (*tracer) Config() topdown.TraceConfig { return topdown.TraceConfig{PlugLocalVars: true} }

func (t *tracer) TraceEvent(event topdown.Event) {
	rule, isRule := event.Node.(*ast.Rule)
	depth, known := t.depths[event.QueryID]
	if !known {
		if depth = t.depths[event.ParentID]; isRule {
			depth++
		}
		t.depths[event.QueryID] = depth
	}
	switch {
	case isRule && event.Op == topdown.EnterOp:
		t.open = slices.Grow(t.open, depth)[:depth]
		t.open[depth-1] = fmt.Sprintf("%s%s  %s", indent(depth), at(rule.Location), source(rule.Head.Location))
	case isRule && event.Op == topdown.ExitOp && depth == 1:
		t.last = at(rule.Location)
	case event.Op == topdown.FailOp && depth > 0 && event.HasExpr() && event.Location != nil && event.Location.File != "":
		for i, line := range t.open[:min(depth, len(t.open))] {
			t.add(line)
			t.open[i] = ""
		}
		t.add(fmt.Sprintf("%s✗ %s  %s%s", indent(depth+1), at(event.Location), source(event.Location), t.values(event)))
	}
}

func (t *tracer) add(line string) {
	switch {
	case line == "" || slices.Contains(t.lines, line):
	case len(t.lines) < maxTraceLines:
		t.lines = append(t.lines, line)
	case len(t.lines) == maxTraceLines:
		t.lines = append(t.lines, indent(1)+"…")
	}
}

func indent(depth int) string { return strings.Repeat("  ", depth) }

// source returns the first line of the text at a place.
func source(l *ast.Location) string {
	if l == nil {
		return ""
	}
	line, _, _ := strings.Cut(string(l.Text), "\n")
	return line
}

// values shows what a failed call or comparison was given, unless all of that is written out in it.
func (t *tracer) values(event topdown.Event) string {
	var texts []string
	telling := false
	for _, operand := range event.Node.(*ast.Expr).Operands() {
		value := event.Plug(operand).Value
		if ref, ok := value.(ast.Ref); ok && ref.IsGround() {
			value = t.evaluation.known(ref)
		}
		switch {
		case value == nil:
			texts = append(texts, "undefined")
		case ast.IsConstant(value):
			texts = append(texts, fmt.Sprintf("%.60s", value))
		default:
			continue // it is for a result
		}
		telling = telling || !ast.IsConstant(operand.Value)
	}
	if !telling {
		return ""
	}
	return "  (" + strings.Join(texts, ", ") + ")"
}

// known returns what is at a place in the input, the data or a rule that has been evaluated, or nil.
func (e *evaluation) known(ref ast.Ref) ast.Value {
	within, path := ast.Value(e.gate.data), ref[1:]
	if ref.HasPrefix(ast.InputRootRef) {
		within = e.input.Value
	}
	for i := range ref {
		if rule, _ := e.cache.Get(ref[:i+1]); rule != nil {
			within, path = rule.Value, ref[i+1:]
		}
	}
	value, _ := within.Find(path)
	return value
}
