package recordings

import (
	"context"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
)

// The fields of the form that revises a step. Each argument has a value and an input, named with these before its own name.
const (
	fieldValue = "value of "
	fieldInput = "input for "
	// fieldNewName and fieldNewValue are of an argument that the step lacks.
	fieldNewName  = "other argument"
	fieldNewValue = "other value"
	// fieldDrawn has what each field held when it was drawn, and fieldStep the step's digest then.
	fieldDrawn = "_drawn"
	fieldStep  = "_step"
)

func revisable(s record.RecordedStep) bool { return s.Grade.Exact() && s.Review != record.Excluded }

// A draft is the form that revises a step.
type draft struct {
	arguments []record.StepArgument
	// drawn has each field as the step now stands, and shown what the form is to hold.
	drawn, shown url.Values
}

// draftOf keeps what was edited in a form that has just failed. The other fields are as the step now stands,
// so that sending it again does not undo someone else's revision.
func draftOf(ctx context.Context, s record.RecordedStep) draft {
	d := draft{arguments: slices.Clone(s.Arguments), drawn: url.Values{}}
	for _, a := range s.Arguments {
		if d.drawn.Set(fieldInput+a.Name, a.Input); a.File == nil {
			d.drawn.Set(fieldValue+a.Name, ui.Spelt(a.Value))
		}
	}
	d.shown = maps.Clone(d.drawn)
	earlier, _ := url.ParseQuery(ui.Typed(ctx, fieldDrawn, "")) // the page wrote it
	for _, field := range slices.Sorted(maps.Keys(earlier)) {
		typed := ui.Typed(ctx, field, "")
		if typed == earlier.Get(field) {
			continue
		}
		d.shown.Set(field, typed)
		name, isValue := strings.CutPrefix(field, fieldValue)
		if !isValue {
			name = strings.TrimPrefix(field, fieldInput)
		}
		if !slices.ContainsFunc(d.arguments, func(a record.StepArgument) bool { return a.Name == name }) { // it has been removed since
			d.arguments = append(d.arguments, record.StepArgument{Name: name, Label: record.Missing})
			d.drawn.Set(fieldValue+name, "")
			d.drawn.Set(fieldInput+name, "")
		}
	}
	return d
}

func revise(v *web.Visit) error {
	var w record.TaskWorkspace
	if err := v.TaskWorkspace(v.Ctx, v.ID(), api.StepQuery{Step: v.Request.PathValue("step")}, &w); err != nil {
		return err
	}
	if len(w.Steps) == 0 || string(w.Steps[0].Digest) != v.Value(fieldStep) {
		return errRevised
	}
	r, err := revisionOf(v, w.Steps[0])
	if err != nil {
		return err
	}
	err = v.Act(api.ReviewRecording{Recording: v.ID(), Steps: []api.StepReview{r}}, "Your revision is saved. What was recorded is kept beside it.")
	if api.StatusOf(err) == http.StatusConflict {
		return errRevised
	}
	return err
}

var errRevised = api.Problemf(http.StatusConflict, "nothing was saved, because someone changed this step after the page was drawn\n"+
	"It is now shown as it stands, and what you typed is still in the form. Check it, and save again")

// revisionOf has only what the form changes, so that a value that was left alone stays labelled as seen.
func revisionOf(v *web.Visit, s record.RecordedStep) (r api.StepReview, err error) {
	r = api.StepReview{Step: s.Digest, Verdict: api.Revise, Arguments: map[string]api.JSON{}, Inputs: map[string]string{}}
	arguments := map[string]record.StepArgument{}
	for _, a := range s.Arguments {
		arguments[a.Name] = a
	}
	for field := range v.Request.PostForm {
		if name, ok := strings.CutPrefix(field, fieldInput); ok && v.Value(field) != arguments[name].Input {
			r.Inputs[name] = v.Value(field)
		} else if name, ok := strings.CutPrefix(field, fieldValue); ok && v.Text(field) != ui.Spelt(arguments[name].Value) {
			if r.Arguments[name], err = parse(name, v.Text(field), arguments[name].Value); err != nil {
				return r, err
			}
		}
	}
	switch name, text := v.Value(fieldNewName), v.Value(fieldNewValue); {
	case (name == "") != (text == ""):
		return r, api.Invalidf("another argument needs both its name and its value")
	case name != "":
		r.Arguments[name], err = parse(name, text, arguments[name].Value)
	case len(r.Arguments)+len(r.Inputs) == 0:
		return r, api.Invalidf("there is nothing to save: change a value, or name an input")
	}
	return r, err
}

// examples shows how to type each kind of value that is not a text.
var examples = map[byte]string{
	'0': "a number, such as 1.5", '[': "a list, such as [0, 0, 1.5]", 't': "true or false", 'f': "true or false", '{': `an object, such as {"x": 1}`,
}

// parse reads what was typed as a value of the kind that the argument had. Nothing removes it.
func parse(name, text string, was api.JSON) (api.JSON, error) {
	value, want := api.JSON(strings.TrimSpace(text)), examples[byte(was.Kind())]
	switch {
	case len(value) == 0:
		return api.JSON("null"), nil
	case was.Kind() != '"' && value.IsValid() && (want == "" || want == examples[byte(value.Kind())]):
		return value, nil
	case want != "":
		return nil, api.Invalidf("the value of %s must be %s", name, want)
	}
	return api.Marshal(text)
}
