package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
)

var comments = regexp.MustCompile(`(?m)^#.*\n|^\n| +# .*`)

// shipped returns the files by which a gate's cases outlast an admin's edits: a copy of the data,
// the ids of each gate's requirements, and the Rego that puts that copy in the data's place.
func shipped(bundle *engine.Bundle) (map[string][]byte, error) {
	var data map[string]any
	if err := api.UnmarshalFile([]byte(bundle.Files["data.yaml"]), &data); err != nil {
		return nil, err
	}
	rego := []byte(`# Generated: do not edit it.
package lib.check

as_shipped(action, name) := value if {
	value := rule(action, name)`)
	space := " "
	for _, key := range slices.Sorted(maps.Keys(data)) {
		rego, space = fmt.Appendf(rego, "%swith data.%s as setting(%[2]q)", space, key), "\n\t\t"
	}
	known := []byte("# Generated: the requirements that were shipped, which are those that a gate's cases judge.\n")
	for _, action := range slices.Sorted(maps.Keys(bundle.Catalogue)) {
		var ids []string
		for _, r := range bundle.Requirements(action) {
			ids = append(ids, fmt.Sprintf("%q", r.ID))
		}
		known = fmt.Appendf(known, "%s: [%s]\n", action, strings.Join(ids, ", "))
	}
	return map[string][]byte{
		"policies/lib/check/shipped_test.rego": append(rego, "\n}\n"...),
		"policies/lib/fixture/known/data.yaml": known,
		"policies/lib/fixture/shipped/data.yaml": []byte("# Generated: the data as it was shipped, for tests only. Edit the data.yaml at the top.\n" +
			comments.ReplaceAllString(bundle.Files["data.yaml"], "")),
	}, nil
}
