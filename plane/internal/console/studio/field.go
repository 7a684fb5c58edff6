package studio

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/graph"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
	"github.com/fabric-intelligence/fabric/plane/internal/user/wording"
)

// A field is one of a graph's inputs, with what a commission says of it.
type field struct {
	api.Input
	name  string
	fixed api.JSON
	bound api.Bound
}

// A fallback is where an input's value comes from if none is typed.
type fallback int

const (
	required fallback = iota
	fromTicket
	byDefault
	byCommission
)

func (in field) fallback() fallback {
	switch {
	case in.fixed != nil:
		return byCommission
	case in.Default != nil:
		return byDefault
	case in.Jira != "":
		return fromTicket
	default:
		return required
	}
}

func (in field) control() string { return "input." + in.name }

func typeOf(in api.Input) string { return wording.When(in.List, "list of ") + in.Type }

// choices returns all the values that it may take, if they are few.
func (in field) choices() []api.JSON {
	if in.Type == "boolean" && !in.List && len(in.bound.OneOf) == 0 {
		return []api.JSON{api.JSON("true"), api.JSON("false")}
	}
	return in.bound.OneOf
}

// read returns nothing for a field that was left empty.
func (in field) read(v *web.Visit) (api.JSON, error) {
	text := v.Text(in.control())
	switch {
	case in.fixed != nil || strings.TrimSpace(text) == "":
		return nil, nil
	case len(in.choices()) > 0: // each is sent as JSON
		if in.List {
			text = "[" + strings.Join(v.Request.PostForm[in.control()], ",") + "]"
		}
		return graph.CheckInput(in.Input, api.JSON(text))
	case in.List && (in.Type == "string" || in.Type == "path") && !strings.HasPrefix(v.Value(in.control()), "[") && !strings.Contains(v.Value(in.control()), "\n"):
		only, err := api.Marshal([]string{v.Value(in.control())}) // a line is one item, commas and all
		if err != nil {
			return nil, err
		}
		return graph.CheckInput(in.Input, only)
	default:
		return graph.ParseInput(in.Input, text)
	}
}

// placeholder is never empty, since the style sheet tells by it whether anything is typed.
func (in field) placeholder() string {
	switch {
	case in.Default != nil:
		return cmp.Or(ui.Brief(ui.Spelt(in.Default), 120), " ")
	case in.Jira != "":
		return "the ticket's " + in.Jira
	case in.Type == "path":
		return "root:folder/name"
	default:
		return " "
	}
}

func (in field) hint(roots []string) string {
	sentences := []string{in.Summary}
	if in.fixed != nil {
		return in.Summary
	}
	if bound := user.Bound(api.Bound{Minimum: in.bound.Minimum, Maximum: in.bound.Maximum}); bound != "" {
		sentences = append(sentences, "The commission allows "+bound+".")
	}
	switch {
	case len(in.bound.OneOf) > 0:
		sentences = append(sentences, "The commission allows only these.", wording.When(in.List && in.Default != nil, "With none ticked, it is "+in.placeholder()+"."))
	case in.List:
		sentences = append(sentences, "One on each line, or a JSON list.")
	case in.Type == "path" && len(roots) > 0:
		sentences = append(sentences, "It starts with a root, such as "+strings.Join(ui.First(roots, 6), " or "))
	}
	return strings.Join(strings.Fields(strings.Join(sentences, " ")), " ")
}

// attributes are those of its control, whichever that is.
func (in field) attributes(problem string) templ.Attributes {
	attributes := templ.Attributes{"id": in.control(), "name": in.control(), "aria-describedby": in.control() + "-hint"}
	if in.fallback() == required {
		attributes["aria-required"] = "true"
	}
	if problem != "" {
		attributes["aria-invalid"] = "true"
	}
	return attributes
}

// kind has the attributes of an input of one line.
func (in field) kind() templ.Attributes {
	switch in.Type {
	case "path":
		return templ.Attributes{"type": "text", "list": "roots", "spellcheck": "false"}
	case "integer", "number":
		// A step of 1 would count from a minimum that is not whole.
		attributes := templ.Attributes{"type": "number", "step": "any"}
		for name, limit := range map[string]*float64{"min": in.bound.Minimum, "max": in.bound.Maximum} {
			if limit != nil {
				attributes[name] = strconv.FormatFloat(*limit, 'f', -1, 64)
			}
		}
		return attributes
	default:
		return templ.Attributes{"type": "text"}
	}
}
