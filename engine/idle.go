package engine

import (
	"errors"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/open-policy-agent/opa/v1/ast"
)

// askedRules are all that the engine asks a gate for.
var askedRules = []string{"requires", "met", "detail", "subjects", "output", "changes", "erases"}

// checkRulesUsed refuses a rule of a gate that would look like policy and decide nothing, such as deny.
func checkRulesUsed(files Files, compiler *ast.Compiler, actions []string) error {
	const depth = 5 // of data.fabric.NOUN.VERB.RULE
	used := map[string]bool{}
	for _, module := range compiler.Modules {
		for _, rule := range module.Rules {
			for _, ref := range dataRefs(rule) {
				used[ref[:min(len(ref), depth)].String()] = true
			}
		}
	}
	isUsed := func(rule ast.Ref) bool {
		for len(rule) > 0 && !used[rule.String()] {
			rule = rule[:len(rule)-1]
		}
		return len(rule) > 0
	}
	var errs []error
	for _, module := range compiler.Modules {
		if !slices.ContainsFunc(actions, func(action string) bool { return gatePackage(action).Equal(module.Package.Path) }) {
			continue
		}
		for _, rule := range module.Rules {
			name := ruleName(rule)
			ref := module.Package.Path.Append(key(name))
			if slices.Contains(askedRules, name) || isUsed(ref) || files.tested(ref) {
				continue
			}
			hint := `a gate refuses only by a requires["ID"] that no ` + "`met contains \"ID\" if ...` meets; write it so, or remove it"
			if meant := closest(name, askedRules); meant != "" {
				hint = "did you mean " + meant + "?"
			}
			errs = append(errs, Fault{rule.Location.File, rule.Location.Row, "the rule " + name + " decides nothing: no gate is asked for it, and nothing uses it", hint})
		}
	}
	return errors.Join(errs...)
}

// checkDataRead refuses data at the top that no rule, setting or test reads. It gives apart what is nearly
// the name of a setting, since the rules that miss that setting are then not at fault.
func (s *regoSource) checkDataRead(files Files) (misspelt, unread error) {
	var schema struct {
		Required []string `json:"required"`
	}
	_ = json.Unmarshal([]byte(files[dataSchemaFile]), &schema) // it is optional, and was checked with the data
	known := schema.Required
	for field := range reflect.TypeFor[Settings]().Fields() {
		known = append(known, field.Tag.Get("json"))
	}
	var read []ast.Ref
	for _, module := range s.modules {
		for _, imported := range module.Imports {
			read = append(read, dataRefs(imported.Path)...)
		}
		for _, rule := range module.Rules {
			read = append(read, dataRefs(rule)...)
		}
	}
	for _, term := range s.data.Keys() {
		name, ref := stringIn(term), ast.DefaultRootRef.Append(term)
		if slices.Contains(known, name) || overlaps(read, ref) || files.tested(ref) {
			continue
		}
		fault := files.placeOfTop(name)
		fault.Says = fmt.Sprintf("%.100s decides nothing: no rule and no setting reads it", ref)
		if meant := closest(name, known); meant != "" {
			fault.Hint = "did you mean " + meant + "?"
			misspelt = errors.Join(misspelt, fault)
		} else {
			fault.Hint = "a data file's folder is its name in data; rename it, have a rule read it, or remove it"
			unread = errors.Join(unread, fault)
		}
	}
	return misspelt, unread
}

// placeOfTop finds a name at the top of the data, which may be a folder's.
func (f Files) placeOfTop(name string) Fault {
	for _, file := range f.withExtension(".json", ".yaml", ".yml") {
		if strings.HasPrefix(file, name+"/") && strings.EqualFold(path.Base(file), "data"+extension(file)) {
			return Fault{File: file, Line: 1}
		}
	}
	return f.placeOf(name)
}

// tested reports whether a test names a rule or some data. One that goes through
// a whole package, as the checker of cases does, names nothing in it.
func (f Files) tested(target ast.Ref) (found bool) {
	for name, text := range f {
		if !IsTest(name) || !strings.Contains(text, stringIn(target[len(target)-1])) {
			continue
		}
		module, err := ast.ParseModule(name, text)
		if err != nil {
			continue // running the tests says why
		}
		imports := map[ast.Var]ast.Ref{ast.DefaultRootDocument.Value.(ast.Var): ast.DefaultRootRef}
		for _, imported := range module.Imports {
			imports[imported.Name()], _ = imported.Path.Value.(ast.Ref)
		}
		for _, rule := range module.Rules {
			ast.WalkTerms(rule, func(term *ast.Term) bool {
				ref, isRef := term.Value.(ast.Ref)
				if !isRef {
					ref = ast.Ref{term}
				}
				if head, ok := ref[0].Value.(ast.Var); ok {
					root, imported := imports[head]
					if !imported {
						root = module.Package.Path.Append(key(string(head)))
					}
					found = found || root.Concat(ref[1:]).HasPrefix(target)
				}
				return found
			})
		}
		if found {
			return true
		}
	}
	return false
}

// dataRefs returns the constant part of each reference to data.
func dataRefs(node any) (refs []ast.Ref) {
	ast.WalkRefs(node, func(ref ast.Ref) bool {
		if ref.HasPrefix(ast.DefaultRootRef) {
			refs = append(refs, ref.ConstantPrefix())
		}
		return false
	})
	return refs
}

// overlaps reports whether any of some references is to a document, a part of it or what holds it.
func overlaps(refs []ast.Ref, document ast.Ref) bool {
	return slices.ContainsFunc(refs, func(ref ast.Ref) bool { return overlap(ref, document) })
}

func overlap(a, b ast.Ref) bool { return a.HasPrefix(b) || b.HasPrefix(a) }

func ruleName(rule *ast.Rule) string { return rule.Head.Ref()[0].String() }

// checkMetIsSet refuses a rule met of another form than a gate's others. The compiler would blame the first of those.
func (s *regoSource) checkMetIsSet() error {
	sets, others := map[string]bool{}, map[*ast.Rule]string{}
	for _, module := range s.modules {
		for _, rule := range module.Rules {
			switch {
			case ruleName(rule) != "met":
			case rule.Head.RuleKind() == ast.MultiValue && len(rule.Head.Ref()) == 1:
				sets[module.Package.String()] = true
			default:
				others[rule] = module.Package.String()
			}
		}
	}
	var errs []error
	for rule, within := range others {
		if sets[within] {
			errs = append(errs, Fault{rule.Location.File, rule.Location.Row, "met is a set, and this rule does not add to it", "write `met contains \"ID\" if ...`"})
		}
	}
	return errors.Join(errs...)
}
