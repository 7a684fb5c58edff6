package settings

import (
	"slices"

	"github.com/fabric-intelligence/fabric/agents/companion/hook"
	"github.com/fabric-intelligence/fabric/api"
)

// Installed reports whether the user's settings of any harness, or a project's, run `fabric-code hook`.
// It looks only where [Find] does, and a file that cannot be read has none.
func Installed(project string) bool {
	return slices.ContainsFunc(hook.Harnesses, func(h hook.Harness) bool { return installed(h, "") || installed(h, project) })
}

func installed(harness hook.Harness, project string) bool {
	f, err := Find(harness, project)
	if err != nil {
		return false
	}
	_, data, _, _ := read(f.Path)
	text, _ := api.Text(data)
	root, err := parse(text)
	return err == nil && slices.ContainsFunc(root.get("hooks").open(), func(list *node) bool {
		return slices.ContainsFunc(list.open(), func(entry *node) bool { return mentions(entry, isOurs) })
	})
}
