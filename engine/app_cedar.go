package engine

import (
	stdjson "encoding/json" // OPA gives its numbers as this package's type
	"errors"
	"fmt"
	"maps"
	"path"

	"github.com/cedar-policy/cedar-go"
	"github.com/cedar-policy/cedar-go/types"
	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/fabric-intelligence/fabric/api"
)

// entitiesKey is where an app's data lists Cedar's entities, in Cedar's own JSON form.
const entitiesKey = "entities"

type appCedar struct {
	authoriser
	entities cedar.EntityMap
}

func (a *App) loadCedar(files Files) error {
	names := files.withExtension(".cedar")
	if len(names) == 0 {
		return nil
	}
	a.Cedar, a.cedar = true, &appCedar{authoriser: authoriser{policies: cedar.NewPolicySet()}}
	var errs []error
	for _, name := range names {
		list, err := cedar.NewPolicyListFromBytes(name, []byte(files[name]))
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", name, err))
		}
		for _, policy := range list {
			at := policy.Position()
			a.cedar.policies.Add(cedar.PolicyID(fmt.Sprintf("%s:%d:%d", name, at.Line, at.Column)), policy)
		}
	}
	for _, name := range files.withExtension(".json") {
		if path.Base(name) == entitiesKey+".json" {
			errs = append(errs, fmt.Errorf("%s would not be read; move it to %s/%s/data.json", name, a.folder(), entitiesKey))
		}
	}
	apps, _ := a.Data[AppsFolder].(map[string]any)
	own, _ := apps[a.Name].(map[string]any)
	listed, err := stdjson.Marshal(own[entitiesKey])
	if err == nil {
		err = a.cedar.entities.UnmarshalJSON(listed)
	}
	if err != nil {
		errs = append(errs, fmt.Errorf(`%s: its data's %q must list Cedar entities, each with "uid", "attrs" and "parents": %w`,
			a.folder(), entitiesKey, err))
	}
	return errors.Join(errs...)
}

// translate returns an AuthZEN request as Cedar takes it.
func (c *appCedar) translate(input ast.Object) (cedar.EntityGetter, cedar.Request) {
	known := overlay{stored: c.entities, asked: make(cedar.EntityMap, 3)}
	subject, action, resource := member(input, "subject"), member(input, "action"), member(input, "resource")
	request := cedar.Request{
		Principal: known.add(textOf(subject, "type"), textOf(subject, "id"), subject),
		Action:    known.add("Action", textOf(action, "name"), action),
		Resource:  known.add(textOf(resource, "type"), textOf(resource, "id"), resource),
		Context:   cedar.NewRecord(cedarFields(member(input, "context"))),
	}
	return known, request
}

// ask returns why Cedar does not permit an AuthZEN request, or nothing if it does.
func (c *appCedar) ask(input ast.Object) (refusal string, err error) {
	permitted, forbidden, err := c.authorise(c.translate(input))
	switch {
	case err != nil:
		return "", fail(api.FailCedar, "%v", err)
	case permitted || forbidden != "":
		return forbidden, nil
	default:
		return "none of its Cedar policies permits it", nil
	}
}

// An overlay is an app's entities, with what one request says of three of them.
type overlay struct{ stored, asked cedar.EntityMap }

// Get implements [cedar.EntityGetter].
func (o overlay) Get(uid cedar.EntityUID) (cedar.Entity, bool) {
	if entity, ok := o.asked[uid]; ok {
		return entity, true
	}
	return o.stored.Get(uid)
}

// add gives an entity its id and a party's properties as attributes, except those that it has
// already. So a caller can add to what the bundle says of someone, and never overrule it.
func (o overlay) add(kind, id string, party ast.Object) cedar.EntityUID {
	uid := cedar.NewEntityUID(cedar.EntityType(kind), cedar.String(id))
	attributes := cedarFields(member(party, "properties"))
	attributes["id"] = cedar.String(id)
	entity, _ := o.Get(uid)
	maps.Insert(attributes, entity.Attributes.All())
	entity.UID, entity.Attributes = uid, cedar.NewRecord(attributes)
	o.asked[uid] = entity
	return uid
}

// cedarFields converts an object, which may be nil. Cedar has no null, so such members are left out.
func cedarFields(object ast.Object) cedar.RecordMap {
	fields := cedar.RecordMap{}
	if object != nil {
		object.Foreach(func(name, member *ast.Term) {
			if value := cedarValue(member.Value); value != nil {
				fields[cedar.String(name.Value.(ast.String))] = value
			}
		})
	}
	return fields
}

func cedarValue(value ast.Value) cedar.Value {
	switch value := value.(type) {
	case ast.String:
		return cedar.String(value)
	case ast.Boolean:
		return cedar.Boolean(value)
	case ast.Number:
		if whole, ok := value.Int64(); ok {
			return cedar.Long(whole)
		}
		if decimal, err := types.ParseDecimal(string(value)); err == nil {
			return decimal
		}
		// Left out, it would slip past a forbid that asks whether it is there. As text, comparing it is an error.
		return cedar.String(value)
	case ast.Object:
		return cedar.NewRecord(cedarFields(value))
	case *ast.Array:
		var items []cedar.Value
		value.Foreach(func(item *ast.Term) {
			if converted := cedarValue(item.Value); converted != nil {
				items = append(items, converted)
			}
		})
		return cedar.NewSet(items...)
	default:
		return nil
	}
}
