package sourcetest

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
)

var (
	orderBy = regexp.MustCompile(`(?i)\s*\border by\b.*`)
	and     = regexp.MustCompile(`(?i)\s+and\s+`)
	equals  = regexp.MustCompile(`^(\w+)\s*=\s*("[^"]*"|'[^']*'|[\w-]+)$`)
)

// parseJQL knows only FIELD = VALUE, joined by AND. It ignores ORDER BY.
func parseJQL(jql string) (matches func(*issue) bool, err error) {
	var clauses [][]string
	for _, clause := range and.Split(strings.TrimSpace(orderBy.ReplaceAllString(jql, "")), -1) {
		m := equals.FindStringSubmatch(clause)
		if m == nil {
			return nil, errors.New("the stand-in expects FIELD = VALUE, joined by AND")
		}
		clauses = append(clauses, m)
	}
	return func(i *issue) bool {
		return !slices.ContainsFunc(clauses, func(m []string) bool { return !i.has(m[1], strings.Trim(m[2], `"'`)) })
	}, nil
}

func (i *issue) has(field, want string) bool {
	switch field {
	case "project":
		return strings.HasPrefix(i.keys[0], strings.ToUpper(want)+"-")
	case "key":
		return slices.Contains(i.keys, strings.ToUpper(want))
	}
	// A string, an option and a list of either all have the value as a JSON string.
	value, _ := json.Marshal(i.fields[field])
	return strings.Contains(strings.ToLower(string(value)), `"`+strings.ToLower(want)+`"`)
}
