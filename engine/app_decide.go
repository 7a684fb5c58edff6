package engine

import (
	"context"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// What may decide an action in place of a gate, as a [Listing] names it.
const (
	// ByApp is the app that the action is about. The verdict is its answer.
	ByApp = "app"
	// ByReplay stores a decision that was made elsewhere, with what that app makes of it.
	ByReplay = "replay"
)

// UnmetApp is the id of the one requirement of an action that an app decides.
const UnmetApp = "app"

// gateless words the checklists of the actions that have no gate.
var gateless = map[string][]Requirement{
	ByApp:    {{ID: UnmetApp, Says: "the app allows it", Next: "read the app's policy, in apps/ of `fabric policy export DIR`"}},
	ByReplay: {{ID: "reported", Says: "the decision is only stored and replayed: it was made elsewhere"}},
}

// decideGateless follows Cedar's permit, as a gate would.
func (b *Bundle) decideGateless(ctx context.Context, q *Question, listing Listing, entry *api.Entry) error {
	about := q.slot(listing.Resource)
	body, err := parseObject(q.Request.Body)
	if err != nil || about.Kind != record.KindApp || textOf(body, "app") != about.ID {
		return fail(api.FailInput, "the app that was shown to Cedar is not the request's")
	}
	if listing.DecidedBy == ByReplay {
		return report(ctx, q, listing, entry)
	}
	app, input := b.Apps[about.ID], member(body, "input")
	refusal := "the policy has no such app"
	if input == nil {
		return fail(api.FailInput, "the request has no input for the app")
	}
	if app != nil {
		if refusal, err = app.decide(ctx, q.Time, input); err != nil {
			return err
		}
	}
	if refusal != "" {
		entry.Unmet = []api.Unmet{{ID: UnmetApp, Detail: refusal}}
		return nil
	}
	entry.Verdict = api.Allow
	return nil
}

// gatelessInput returns an app's input or, for a report, the request.
func gatelessInput(q *Question) (api.JSON, error) {
	body, err := parseObject(q.Request.Body)
	if input := member(body, "input"); input != nil {
		return toJSON(input)
	}
	return q.Request.Body, err
}

// decide returns why an app refuses, in words that quote nothing of the input, or nothing if it allows.
func (a *App) decide(ctx context.Context, now api.Time, input ast.Object) (refusal string, err error) {
	if a.Cedar {
		if refusal, err = a.cedar.ask(input); refusal != "" || err != nil || !a.Rego {
			return refusal, err
		}
	}
	e := a.rego.evaluate(ctx, ast.NewTerm(input))
	defer e.close()
	e.now = now
	value, err := e.value(a.allow)
	allow, isBoolean := value.(ast.Boolean)
	switch {
	case err != nil:
		return "", err
	case value != nil && !isBoolean:
		return "", fail(api.FailResult, "%s is neither true nor false", a.allow.rule)
	case !bool(allow):
		return "its rule allow is not true", nil
	default:
		return "", nil
	}
}

// member returns nil unless an object, which may be nil, has an object under a name.
func member(object ast.Object, name string) ast.Object {
	found, _ := valueOf(object, name).(ast.Object)
	return found
}

func textOf(object ast.Object, name string) string {
	text, _ := valueOf(object, name).(ast.String)
	return string(text)
}

func valueOf(object ast.Object, name string) ast.Value {
	if object != nil {
		if term := object.Get(key(name)); term != nil {
			return term.Value
		}
	}
	return nil
}
