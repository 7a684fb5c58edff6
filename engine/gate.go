package engine

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/storage"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/evidence"
)

// holdTerms is the one rule outside the gates that the engine asks for.
var holdTerms = ast.MustParseRef("data.lib.hold.terms")

// A Requirement is one line of a gate.
type Requirement struct {
	ID   string `json:"-"`
	Says string `json:"says"`
	Next string `json:"next"`
	// WaitsFor names the roles whose sign-off meets it, or [record.Requester].
	WaitsFor roles `json:"waits_for"`
}

// roles may be written as one name or as several.
type roles []string

func (r *roles) UnmarshalJSON(data []byte) error {
	if api.JSON(data).Kind() == '"' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	return json.Unmarshal(data, (*[]string)(r))
}

// A slot is a place in a gate's input.records, as its schema declares it.
type slot struct {
	Kind string `json:"x-kind"`
	Type string `json:"type"`
}

func (s slot) list() bool { return s.Type == "array" }

// A gate is one action's Rego, compiled.
type gate struct {
	listing  Listing
	slots    map[string]slot
	requires []Requirement // in order of id
	data     ast.Object
	root     *evidence.Root
	store    storage.Store
	compiler *ast.Compiler

	// Compiled queries. One whose rule is not defined is nil.
	met, detail, subjects, output, changes, erases, terms *query

	// A vouched bundle's gate gets its slots, and then the rest, when they are first needed.
	declaring, binding sync.Once
}

// SchemaFile returns where a bundle keeps the schema of an action's input.
func SchemaFile(action string) string {
	return "schemas/" + strings.ReplaceAll(action, ".", "/") + "/input.json"
}

func gatePackage(action string) ast.Ref {
	noun, verb, _ := strings.Cut(action, ".")
	return ast.Ref{ast.DefaultRootDocument, key("fabric"), key(noun), key(verb)}
}

// newGate returns an action's gate, which has no slots yet and is not bound.
func (b *Bundle) newGate(source *regoSource, action string) *gate {
	return &gate{listing: b.Catalogue[action], root: b.Root, data: source.data, store: source.store}
}

// bind makes a gate ready to evaluate, on a compiler that has its modules.
func (g *gate) bind(ctx context.Context, compiler *ast.Compiler, action string, settings Settings) (err error) {
	g.compiler = compiler
	rule := func(name string) ast.Ref { return gatePackage(action).Append(key(name)) }
	var requires *query
	for q, ref := range map[**query]ast.Ref{
		&requires: rule("requires"), &g.met: rule("met"), &g.detail: rule("detail"),
		&g.subjects: rule("subjects"), &g.output: rule("output"), &g.changes: rule("changes"), &g.terms: holdTerms,
		&g.erases: rule("erases"),
	} {
		if *q, err = g.compile(ref); err != nil {
			return err
		}
	}
	if err := checkConstant(g.compiler, g.compiler.GetRules(rule("requires"))); err != nil {
		return err
	}
	if requires == nil {
		return fmt.Errorf("%s: package fabric.%s has no requirements, so it would allow anything; add requires[ID], or restore its gate.rego", g.listing.at, action)
	}
	if err := g.loadRequires(ctx, requires, settings); err != nil {
		return err
	}
	waits := slices.ContainsFunc(g.requires, func(r Requirement) bool { return r.WaitsFor != nil })
	switch {
	case g.met == nil:
		return fmt.Errorf("%s: the gate of %s has no rule met, so it could allow nothing; add `met contains \"ID\" if ...`", g.at(requires, ""), action)
	case waits && g.terms == nil:
		return fmt.Errorf("lib/hold/hold.rego: a gate can hold a request, but %s is not defined; restore it from an export", holdTerms)
	}
	return g.checkMet(rule("met"))
}

const restoreSchema = "it is generated, and `fabric policy upgrade` restores it"

// loadSlots reads the records that an action's schema declares.
func (g *gate) loadSlots(files Files, action string) error {
	name := SchemaFile(action)
	var declared struct {
		Properties struct {
			Records struct {
				Properties map[string]slot `json:"properties"`
			} `json:"records"`
		} `json:"properties"`
	}
	if err := json.Unmarshal([]byte(files[name]), &declared); err != nil {
		return files.jsonFault(name, err, restoreSchema)
	}
	g.slots = declared.Properties.Records.Properties
	for _, used := range append(slices.Sorted(maps.Keys(g.listing.Writes)), g.listing.Resource, cmp.Or(g.listing.OnBehalfOf, g.listing.Resource)) {
		if _, ok := g.slots[used]; !ok {
			return fmt.Errorf("%s: %s has no record %q; %s", g.listing.at, action, used, choices(used, slices.Collect(maps.Keys(g.slots))))
		}
	}
	return nil
}

// inputSchema returns an action's schema as a compiler takes it.
func (g *gate) inputSchema(files Files, action string) (*ast.SchemaSet, error) {
	name := SchemaFile(action)
	if files[name] == "" {
		return nil, fmt.Errorf("%s: %s is missing; check the action's name, or restore the file with `fabric policy upgrade`", g.listing.at, name)
	}
	var whole map[string]any
	if err := json.Unmarshal([]byte(files[name]), &whole); err != nil {
		return nil, files.jsonFault(name, err, restoreSchema)
	}
	if definitions, _ := whole["definitions"].(map[string]any); !plainRefs(whole, definitions, map[string]bool{}) {
		return nil, Fault{File: name, Says: "a $ref leads out of its definitions, or in a circle", Hint: restoreSchema}
	}
	schemas := ast.NewSchemaSet()
	schemas.Put(ast.SchemaRootRef, whole)
	return schemas, nil
}

func (g *gate) loadRequires(ctx context.Context, q *query, settings Settings) error {
	e := g.evaluate(ctx, ast.ObjectTerm())
	defer e.close()
	const form = `write each once, as requires["ID"] := {"says": TEXT, "next": TEXT}, with "waits_for": ROLE if it holds`
	var requires map[string]api.JSON
	switch err := e.decode(q, &requires); {
	case err != nil && ctx.Err() != nil:
		return fmt.Errorf("%s: %w; it is evaluated at load, so let it be a plain value with no loop", g.at(q, ""), err)
	case err != nil && placed.MatchString(err.Error()):
		return cmp.Or(g.repeated(q), fmt.Errorf("%w in %s; %s", err, q.rule, form))
	case err != nil:
		return fmt.Errorf("%s: %w; %s", g.at(q, ""), err, form)
	case len(requires) == 0:
		return fmt.Errorf("%s: %s has no requirements, so it would allow anything; %s", g.at(q, ""), q.rule, form)
	}
	for _, id := range slices.Sorted(maps.Keys(requires)) {
		r := Requirement{ID: id}
		if err := api.Unmarshal(requires[id], &r); err != nil {
			return fmt.Errorf("%s: requires[%q]: %w; %s", g.at(q, id), id, err, form)
		}
		if r.Says == "" {
			return fmt.Errorf(`%s: requires[%q] needs "says"; %s`, g.at(q, id), id, form)
		}
		for _, role := range r.WaitsFor {
			if !settings.Roles[role].SignsOff && role != record.Requester {
				return fmt.Errorf("%s: requires[%q] waits for %q, which is not a role with signs_off; see roles and approvers in data.yaml", g.at(q, id), id, role)
			}
		}
		g.requires = append(g.requires, r)
	}
	return nil
}

// checkMet refuses a rule that meets a requirement which is not there: one of the two is misspelt.
func (g *gate) checkMet(met ast.Ref) error {
	for _, rule := range g.compiler.GetRules(met) {
		if rule.Head.Key == nil {
			continue
		}
		if id, ok := rule.Head.Key.Value.(ast.String); ok && g.requirement(string(id)) == nil {
			var ids []string
			for _, r := range g.requires {
				ids = append(ids, r.ID)
			}
			return fmt.Errorf("%s: met contains %s, but there is no requires[%s]; %s", at(rule.Location), id, id, choices(string(id), ids))
		}
	}
	return nil
}

func (g *gate) requirement(id string) *Requirement {
	if i := slices.IndexFunc(g.requires, func(r Requirement) bool { return r.ID == id }); i >= 0 {
		return &g.requires[i]
	}
	return nil
}
