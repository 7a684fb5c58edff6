package graph

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/fabric-intelligence/fabric/api"
)

var inputKinds = map[string]kind{"string": text, "path": path, "integer": integer, "number": number, "boolean": boolean}

// CheckInput checks a value against an input's type. It returns the value's
// canonical form, in which paths are clean.
func CheckInput(in api.Input, value api.JSON) (api.JSON, error) {
	if len(value) > api.MaxBodyBytes {
		return nil, fmt.Errorf("it is over the limit of %d bytes", api.MaxBodyBytes)
	}
	if err := api.CheckValue(value); err != nil {
		return nil, err
	}
	var v any
	if err := api.Unmarshal(value, &v); err != nil {
		return nil, err
	}
	return checkInput(in, v)
}

func checkInput(in api.Input, v any) (api.JSON, error) {
	want, known := inputKinds[in.Type]
	if !known {
		return nil, fmt.Errorf("%.40q is not a type of input", in.Type)
	}
	if !in.List {
		v, err := checkScalar(want, v)
		if err != nil {
			return nil, err
		}
		return api.Canonical(v)
	}
	items, ok := v.([]any)
	if !ok {
		return nil, fmt.Errorf("it must be a list, not %s", kindOf(v))
	}
	if len(items) > api.MaxFanOut {
		return nil, fmt.Errorf("it has %d items, over the limit of %d", len(items), api.MaxFanOut)
	}
	for i := range items {
		var err error
		if items[i], err = checkScalar(want, items[i]); err != nil {
			return nil, fmt.Errorf("item %d: %w", i+1, err)
		}
	}
	return api.Canonical(items)
}

func checkScalar(want kind, v any) (any, error) {
	switch v := v.(type) {
	case string:
		if want == path {
			return parsePath(v)
		}
		if want != text {
			return nil, fmt.Errorf("it must be %s, not the text %.60q", want, v)
		}
	case float64:
		if want == integer && math.Abs(v) > 1<<53 {
			return nil, errors.New("it is too large to keep exactly")
		}
	}
	if !want.takes(kindOf(v)) {
		return nil, fmt.Errorf("it must be %s, not %s", want, kindOf(v))
	}
	return v, nil
}

// ParseInput reads a value from a command line or a Jira text field, and checks it as
// [CheckInput] does. A list is JSON, or has one item on each line, or, if it is on one
// line, has commas between its items.
func ParseInput(in api.Input, typed string) (api.JSON, error) {
	trimmed := strings.TrimSpace(typed)
	switch {
	case len(typed) > api.MaxBodyBytes:
		return nil, fmt.Errorf("it is over the limit of %d bytes", api.MaxBodyBytes)
	case !utf8.ValidString(typed):
		return nil, errors.New("it is not UTF-8")
	case !in.List && in.Type == "string":
		return checkInput(in, typed)
	case !in.List:
		return checkInput(in, parseScalar(in, trimmed))
	case strings.HasPrefix(trimmed, "["):
		if !api.JSON(trimmed).IsValid() {
			return nil, errors.New(`it starts with "[" but is not a JSON list; write ["a", "b"] or a, b`)
		}
		return CheckInput(in, api.JSON(trimmed))
	}
	separators := ","
	if strings.ContainsAny(trimmed, "\r\n") {
		separators = "\r\n"
	}
	items := []any{}
	for field := range strings.FieldsFuncSeq(trimmed, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		if field = strings.TrimSpace(field); field != "" {
			items = append(items, parseScalar(in, field))
		}
	}
	return checkInput(in, items)
}

// parseScalar leaves as text what does not fit the type, for the check to say what was wanted.
func parseScalar(in api.Input, typed string) any {
	if in.Type == "string" || in.Type == "path" {
		return typed
	}
	var v any
	if value := api.JSON(strings.ToLower(typed)); api.CheckValue(value) != nil || api.Unmarshal(value, &v) != nil {
		return typed
	}
	return v
}
