package specialist

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	language "github.com/fabric-intelligence/fabric/api/graph"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge/extract"
)

const (
	// None is the choice of no option.
	None = "none"

	maxConcerns, maxConcernLength, maxValueLength = 3, 300, 1000
)

// An Answer is advice that has passed its checks. It has no place for a score, a verdict or a step of its own.
type Answer struct {
	// Choices has, by question, one of its options or [None].
	Choices map[string]string
	// Quotes are values that are written in what they cite.
	Quotes   []Quote
	Concerns []record.Concern
}

// A Quote is a value for an input, and where it is written.
type Quote struct {
	Input string
	Value api.JSON
	From  string
}

// said is an answer as a model gives it.
type said struct {
	Choices map[string]string `json:"choices"`
	Values  []struct {
		Input string `json:"input"`
		Value string `json:"value"`
		Cites int    `json:"written_in"` // it sorts last, so a model gives the value first
	} `json:"values"`
	Concerns []struct {
		Cites int    `json:"cites"`
		Says  string `json:"says"`
	} `json:"concerns"`
}

type schema = map[string]any

func object(properties schema) schema {
	return schema{"type": "object", "properties": properties, "required": slices.Sorted(maps.Keys(properties)), "additionalProperties": false}
}

func (q Question) allowed() (names []string) {
	for _, option := range q.Options {
		names = append(names, option.Name)
	}
	return append(names, None)
}

// answerSchema names the very options, inputs and items. The gateway holds each answer to it.
func (p *prompt) answerSchema() (api.JSON, error) {
	cites := schema{"type": "integer", "minimum": 1, "maximum": len(p.items)}
	if p.role == api.RoleVerification || p.role == api.RoleArt {
		concern := object(schema{"cites": cites, "says": schema{"type": "string", "minLength": 1, "maxLength": maxConcernLength}})
		return api.Marshal(object(schema{"concerns": schema{"type": "array", "maxItems": maxConcerns, "items": concern}}))
	}
	whole, choices, inputs := schema{}, schema{}, []string{}
	for _, q := range p.brief.Questions {
		choices[q.Name] = schema{"type": "string", "enum": q.allowed()}
	}
	if len(choices) > 0 {
		whole["choices"] = object(choices)
	}
	for _, w := range p.brief.Wanted {
		inputs = append(inputs, w.Name)
	}
	if len(inputs) > 0 {
		value := object(schema{"input": schema{"type": "string", "enum": inputs}, "value": schema{"type": "string", "maxLength": maxValueLength}, "written_in": cites})
		whole["values"] = schema{"type": "array", "maxItems": len(inputs), "items": value}
	}
	return api.Marshal(object(whole))
}

// read checks what no schema can. Its errors quote nothing that the model said.
func (p *prompt) read(text string) (a Answer, err error) {
	var s said
	if api.Unmarshal([]byte(text), &s) != nil {
		return a, errors.New("it is not the JSON that was asked for")
	}
	a.Choices = s.Choices
	for _, v := range s.Values {
		i := slices.IndexFunc(p.brief.Wanted, func(w Wanted) bool { return w.Name == v.Input })
		if i < 0 || v.Cites < 1 || v.Cites > len(p.items) {
			return Answer{}, errors.New("it cites nothing real")
		}
		cited := p.items[v.Cites-1]
		value, err := language.ParseInput(p.brief.Wanted[i].Input, strings.TrimSpace(v.Value))
		if err != nil || !written(value, cited.text) {
			return Answer{}, fmt.Errorf("its value for %s is no %s that is written in what it cites", v.Input, TypeOf(p.brief.Wanted[i].Input))
		}
		a.Quotes = append(a.Quotes, Quote{v.Input, value, cited.from})
	}
	for _, c := range s.Concerns {
		says, _ := extract.Redact(strings.TrimSpace(c.Says))
		if c.Cites < 1 || c.Cites > len(p.items) || says == "" {
			return Answer{}, errors.New("it cites nothing real")
		}
		a.Concerns = append(a.Concerns, record.Concern{Says: says, About: p.items[c.Cites-1].from})
	}
	return a, nil
}

// written reports whether a value, or each item of a list, stands whole in a text. 12 is not written in "128", "12.5" or "-12".
func written(value api.JSON, text string) bool {
	var items []api.JSON
	if value.Kind() != '[' {
		items = []api.JSON{value}
	} else if api.Unmarshal(value, &items) != nil || len(items) == 0 {
		return false
	}
	return !slices.ContainsFunc(items, func(item api.JSON) bool {
		word, before, after := string(item), `[^\d.,-]|\D,`, `[.,]?($|[^\d.,])`
		if item.Kind() == '"' {
			_ = api.Unmarshal(item, &word) // it is text
			before, after = `[^\pL\pN_/]`, `[.:]?($|[^\pL\pN_./:-])`
		}
		return word == "" || !regexp.MustCompile(`(^|`+before+`)`+regexp.QuoteMeta(word)+after).MatchString(text)
	})
}
