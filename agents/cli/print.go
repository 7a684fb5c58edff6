package cli

import (
	"maps"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
)

// printOutputs gives each output a line, and each item of a list one of its own.
func (a *app) printOutputs(outputs api.JSON) error {
	var all map[string]api.JSON
	if err := api.Unmarshal(outputs, &all); err != nil {
		return err
	}
	var rows [][]string
	for _, name := range slices.Sorted(maps.Keys(all)) {
		var items []api.JSON
		if api.Unmarshal(all[name], &items) != nil || len(items) == 0 {
			items = []api.JSON{all[name]}
		}
		for i, item := range items {
			rows = append(rows, append([]string{either(i == 0, name, "")}, cells(item)...))
		}
	}
	return a.Print(outputs, rows...)
}

func cells(value api.JSON) (row []string) {
	var fields map[string]api.JSON
	if api.Unmarshal(value, &fields) != nil || len(fields) == 0 {
		return []string{plain(value)}
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		row = append(row, name+"="+plain(fields[name]))
	}
	return row
}

func plain(value api.JSON) (text string) {
	if value.Kind() != '"' || api.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
