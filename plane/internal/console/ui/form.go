package ui

import (
	"context"
	"crypto/rand"
	"io"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/a-h/templ"
)

// The fields that every form has. A name that starts with _ is of one that nobody types.
const (
	// FieldToken is the [View]'s.
	FieldToken = "_token"
	// FieldOnce is new each time that a form is drawn, so that sending it twice does one thing.
	FieldOnce = "_once"
	// FieldFrom is the page to show again if the form fails.
	FieldFrom = "_from"
)

type formKey struct{}

// A draft is the form that is being drawn.
type draft struct {
	id    string
	typed url.Values // if it has just failed
}

// Form posts its children to a path. If that fails, the page is shown again, and the controls
// among them have what was typed. A page tells its forms apart by their paths.
func Form(action string) templ.Component { return posting(action, false) }

// Upload is a [Form] with [Files], which must be its last controls: the plane reads them as they arrive.
func Upload(action string) templ.Component { return posting(action, true) }

func posting(action string, files bool) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		d := draft{id: action}
		if failed := view(ctx).Failed; failed != nil && failed.Action == action {
			d.typed, failed.redrawn = failed.Typed, true
		}
		return form(action, rand.Text(), files).Render(context.WithValue(ctx, formKey{}, d), w)
	})
}

func drawing(ctx context.Context) draft {
	d, _ := ctx.Value(formKey{}).(draft) // a control may be in a form that only reads
	return d
}

// A Field describes a control.
type Field struct {
	Name, Label string
	// Value is what it starts with, unless its form has just failed.
	Value       string
	Placeholder string
	Hint        string
	// Problem is what is wrong with its value.
	Problem  string
	Required bool
	// Type is that of an input, if it is not text.
	Type string
}

// Typed returns what a control of the form that is being drawn should hold: what was typed, or else value.
func Typed(ctx context.Context, name, value string) string {
	if typed := drawing(ctx).typed; typed != nil {
		return typed.Get(name)
	}
	return value
}

// Ticked is [Typed] for a checkbox or a radio button.
func Ticked(ctx context.Context, name, value string, ticked bool) bool {
	if typed := drawing(ctx).typed; typed != nil {
		return slices.Contains(typed[name], value)
	}
	return ticked
}

func (f Field) id(ctx context.Context) string {
	return "f" + url.QueryEscape(drawing(ctx).id+"/"+f.Name)
}

func (f Field) attributes(ctx context.Context) templ.Attributes {
	attributes := templ.Attributes{"id": f.id(ctx), "name": f.Name, "required": f.Required}
	if f.Placeholder != "" {
		attributes["placeholder"] = f.Placeholder
	}
	if f.Hint != "" || f.Problem != "" {
		attributes["aria-describedby"] = f.id(ctx) + "-hint"
	}
	if f.Problem != "" {
		attributes["aria-invalid"] = "true"
	}
	return attributes
}

// orphans names the fields of a failed form that its page no longer has.
func (f *Failure) orphans() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f.Typed)), func(name string) bool {
		return f.redrawn || strings.HasPrefix(name, "_") || strings.TrimSpace(f.Typed.Get(name)) == ""
	})
}

func failedAt(ctx context.Context, action string) bool {
	failed := view(ctx).Failed
	return failed != nil && failed.Action == action
}
