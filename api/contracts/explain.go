package contracts

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/fabric-intelligence/fabric/api"
)

// explain restates a failed validation of an object whose members are called
// noun. It gives one cause: an unknown name before a missing one, since a
// misspelling is both, and either before a wrong value.
func explain(err error, object *jsonschema.Schema, noun string) error {
	failure, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return err
	}
	var unknown, missing, wrong []string
	for _, cause := range causes(failure) {
		at := cause.InstanceLocation
		extra, _ := cause.ErrorKind.(*kind.AdditionalProperties)
		required, _ := cause.ErrorKind.(*kind.Required)
		switch {
		case len(at) > 0:
			wrong = append(wrong, fmt.Sprintf("%s %.60q %s%s", noun, strings.Join(at, "/"), complaint(cause.ErrorKind), hint(object, at[0])))
		case extra != nil:
			unknown = append(unknown, extra.Properties...)
		case required != nil:
			for _, name := range required.Missing {
				missing = append(missing, fmt.Sprintf("%s %q is missing%s", noun, name, hint(object, name)))
			}
		default:
			wrong = append(wrong, fmt.Sprintf("the set of %ss %s", noun, complaint(cause.ErrorKind)))
		}
	}
	switch {
	case len(unknown) > 0:
		name := slices.Min(unknown)
		return fmt.Errorf("unknown %s %.60q; %s", noun, name, choices(object, noun, name))
	case len(missing) > 0:
		return errors.New(api.Printable(strings.Join(missing, "; ")))
	default:
		return errors.New(api.Printable(slices.Min(wrong)))
	}
}

// causes flattens a failure. It stops at anyOf and the like, where no one
// branch is the reason.
func causes(failure *jsonschema.ValidationError) []*jsonschema.ValidationError {
	var all []*jsonschema.ValidationError
	switch failure.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		for _, cause := range failure.Causes {
			all = append(all, causes(cause)...)
		}
	}
	if len(all) == 0 {
		all = append(all, failure)
	}
	return all
}

var typeNames = strings.NewReplacer(
	"string", "text", "integer", "a whole number", "number", "a number",
	"boolean", "true or false", "array", "a JSON list", "object", "a JSON object",
)

// complaint says what is wrong with a value, without repeating text that a user gave.
func complaint(problem jsonschema.ErrorKind) string {
	switch p := problem.(type) {
	case *kind.Type:
		return "must be " + typeNames.Replace(strings.Join(p.Want, " or "))
	case *kind.Minimum:
		return "must be at least " + decimal(p.Want)
	case *kind.Maximum:
		return "must be at most " + decimal(p.Want)
	case *kind.Pattern:
		return "must match " + p.Want
	case *kind.Format:
		return "must have the format " + p.Want
	default:
		return fmt.Sprintf("is not valid: %.200s", p.LocalizedString(message.NewPrinter(language.English)))
	}
}

func decimal(r *big.Rat) string {
	digits, _ := r.FloatPrec()
	return r.FloatString(digits)
}

// hint returns a member's description, to follow a complaint about it.
func hint(object *jsonschema.Schema, name string) string {
	s := property(object, name)
	if s == nil {
		return ""
	}
	description := cmp.Or(s.Description, resolve(s).Description)
	if description == "" {
		return ""
	}
	return " (" + strings.TrimSuffix(description, ".") + ")"
}

// choices lists an object's members, after the one that typed may be a slip for.
func choices(object *jsonschema.Schema, noun, typed string) string {
	names := slices.Sorted(maps.Keys(resolve(object).Properties))
	if len(names) == 0 {
		return fmt.Sprintf("the contract names no %ss", noun)
	}
	list := api.Printable(fmt.Sprintf("the %ss are %s", noun, strings.Join(names, ", ")))
	typed = strings.ToLower(fmt.Sprintf("%.60s", typed))
	distance := func(name string) int {
		if min(len(name), len(typed)) >= 3 && (strings.HasPrefix(typed, name) || strings.HasPrefix(name, typed)) {
			return 1
		}
		return levenshtein.ComputeDistance(name, typed)
	}
	nearest := slices.MinFunc(names, func(a, b string) int { return distance(a) - distance(b) })
	if typed == "" || typed == nearest || distance(nearest) > (len(nearest)+1)/2 {
		return list
	}
	return fmt.Sprintf("did you mean %q? (%s)", nearest, list)
}
