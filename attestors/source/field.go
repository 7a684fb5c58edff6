package source

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
)

// Text returns a field as plain text: a string, number or boolean as it is, an option by
// its value or name, rich text flattened, and an array as a JSON list of such texts.
//
// ok is false if the field is absent, null or empty. Any other shape is an error.
func (i Issue) Text(field string) (text string, ok bool, err error) {
	if text, err = plain(i.Fields[field]); err != nil {
		return "", false, fmt.Errorf("field %s of %s cannot be read as text: %w; use a text, number or select field", field, i.Key, err)
	}
	if blank([]byte(text)) {
		return "", false, nil
	}
	return text, true, nil
}

// wholeNumber matches how Jira sends 512, as every number field is a float.
var wholeNumber = regexp.MustCompile(`^(-?\d+)\.0+$`)

var errShape = errors.New("it is not a value, an option or rich text")

func plain(value api.JSON) (text string, err error) {
	if len(value) == 0 {
		return "", nil
	}
	switch value.Kind() {
	case 'n', '"':
		err = json.Unmarshal(value, &text)
		return text, err
	case '0', 't', 'f':
		return wholeNumber.ReplaceAllString(strings.TrimSpace(string(value)), "$1"), nil
	case '[':
		return plainList(value)
	default:
		return plainObject(value)
	}
}

func plainList(value api.JSON) (string, error) {
	var items []api.JSON
	if err := json.Unmarshal(value, &items); err != nil || len(items) == 0 {
		return "", err
	}
	texts := make([]string, len(items))
	for n, item := range items {
		text, err := plain(item)
		if err != nil {
			return "", err
		}
		if item.Kind() == '[' || text == "" {
			return "", fmt.Errorf("its item %d is empty or a list", n+1)
		}
		texts[n] = text
	}
	list, err := api.Marshal(texts)
	return string(list), err
}

func plainObject(value api.JSON) (string, error) {
	var object struct {
		node
		Value *string `json:"value"`
		Name  *string `json:"name"`
		Child any     `json:"child"`
	}
	err := json.Unmarshal(value, &object)
	switch label := cmp.Or(object.Value, object.Name); {
	case err != nil:
		return "", errShape
	case object.Type == "doc":
		text, err := object.flatten()
		return strings.TrimSpace(text), err
	case object.Child != nil:
		return "", errors.New("it is a cascading select, with two values")
	case label == nil:
		return "", errShape
	default:
		return *label, nil
	}
}
