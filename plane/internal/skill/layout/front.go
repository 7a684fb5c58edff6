package layout

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/fabric-intelligence/fabric/api"
)

const (
	// The specification's limits, in characters.
	maxName, maxDescription = 64, 1024
	// maxFront bounds what is parsed as YAML.
	maxFront = 64 << 10
)

var (
	fenced = regexp.MustCompile(`\A(\s*---[ \t]*\n(?s:.*?\n)??)---[ \t]*(?:\n|\z)`)
	name   = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)
)

// Front is what Fabric takes from SKILL.md. Other keys of its front matter are for other products, and are passed over.
type Front struct {
	Name, Description string
	// AsksForTools is set if it has allowed-tools, which grants nothing.
	AsksForTools bool
	// Body has blank lines in the front matter's place, so that its lines keep their numbers.
	Body string
}

func readFront(file []byte) (f Front, err error) {
	text, err := api.Text(file)
	if err != nil {
		return f, err
	}
	found := fenced.FindSubmatch(text[:min(len(text), maxFront)])
	if found == nil {
		return f, errors.New("it does not start with front matter; put name and description between two lines of ---")
	}
	var keys map[string]api.JSON
	if err := api.UnmarshalFile(found[1], &keys); err != nil {
		return f, fmt.Errorf("its front matter is not YAML with a key on each line (%w); put a value in quotes if it has a colon", err)
	}
	var nameErr error
	f.Name, nameErr = field(keys, "name", maxName)
	f.Description, err = field(keys, "description", maxDescription)
	if nameErr == nil && !name.MatchString(f.Name) {
		nameErr = fmt.Errorf("the name %q is not a-z and 0-9 with single hyphens between; rename it, as in export-sprites", f.Name)
	}
	_, f.AsksForTools = keys["allowed-tools"]
	f.Body = strings.Repeat("\n", strings.Count(string(found[0]), "\n")) + string(text[len(found[0]):])
	return f, cmp.Or(nameErr, err)
}

func field(keys map[string]api.JSON, key string, limit int) (value string, err error) {
	if given, ok := keys[key]; ok && api.Unmarshal(given, &value) != nil {
		return "", fmt.Errorf("its %s is not text; put it in quotes", key)
	}
	switch value = strings.TrimSpace(value); {
	case value == "":
		return "", fmt.Errorf("its front matter has no %s; add a line such as `%[1]s: ...`", key)
	case utf8.RuneCountInString(value) > limit:
		return "", fmt.Errorf("its %s has over %d characters; shorten it", key, limit)
	}
	return value, nil
}
