package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/fabric-intelligence/fabric/api"
)

// print writes v for a program, or the rows for a person.
func (a *app) print(v any, rows ...[]string) error {
	if a.json {
		return a.printJSON(v)
	}
	return a.printRows(rows...)
}

func (a *app) printJSON(v any) error {
	data, err := api.Marshal(v)
	if err == nil {
		_, err = fmt.Fprintf(a.stdout, "%s\n", data)
	}
	return err
}

func (a *app) printRows(rows ...[]string) error {
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = api.Printable(cell)
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	return table.Flush()
}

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
	return a.printRows(rows...)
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
