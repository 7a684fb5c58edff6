package sheets

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/agents/provider/service"
	"github.com/fabric-intelligence/fabric/api/rows"
	"github.com/fabric-intelligence/fabric/attestors/source/google"
)

// A tab is one sheet of a spreadsheet, in version 4 of the API.
type tab struct {
	client *service.Client
	// name is the spreadsheet's in the settings, and id its own.
	name, id string
	// label names the sheet, once it is chosen.
	label string
	properties
	metadata []metadata
}

type properties struct {
	SheetID int    `json:"sheetId"`
	Title   string `json:"title"`
	Hidden  bool   `json:"hidden"`
	Type    string `json:"sheetType"`
}

func explain(body []byte) string {
	var reply struct {
		Error struct {
			Message string `json:"message"`
		} `json:"error"`
	}
	_ = json.Unmarshal(body, &reply) // A gateway's page explains nothing.
	return reply.Error.Message
}

// about names the tab in an error, if any.
func (t *tab) about(err error) error {
	switch status := service.Status(err); {
	case err == nil:
		return nil
	case status == http.StatusForbidden || status == http.StatusNotFound:
		return fmt.Errorf("spreadsheet %s: %w, by sharing it with the credential's address", t.name, err)
	case t.label == "":
		return fmt.Errorf("spreadsheet %s: %w", t.name, err)
	}
	return fmt.Errorf("spreadsheet %s, %s: %w", t.name, t.label, err)
}

func refuse(err error) error {
	if err == nil {
		return nil
	}
	return provider.BadInput("%w", err)
}

// choose takes the sheet of that name, or else the first that is visible.
func (t *tab) choose(ctx context.Context, name string) error {
	var reply struct {
		Sheets []struct {
			Properties properties `json:"properties"`
			Metadata   []metadata `json:"developerMetadata"`
		} `json:"sheets"`
	}
	query := url.Values{"fields": {"sheets(properties(sheetId,title,hidden,sheetType),developerMetadata(metadataId,metadataKey,metadataValue))"}}
	if err := t.client.Read(ctx, service.Request{Path: "v4/spreadsheets/" + t.id, Query: query}, &reply); err != nil {
		return err
	}
	var grids []properties
	var titles []string
	var data [][]metadata
	for _, sheet := range reply.Sheets {
		if p := sheet.Properties; p.Type == "GRID" {
			grids, titles, data = append(grids, p), append(titles, p.Title), append(data, sheet.Metadata)
		}
	}
	i := slices.IndexFunc(grids, func(p properties) bool { return !p.Hidden })
	if name != "" || i < 0 {
		var err error
		if i, err = rows.Choose(name, titles); err != nil {
			return refuse(err)
		}
	}
	t.properties, t.metadata, t.label = grids[i], data[i], rows.Label(titles[i], name, len(titles))
	return nil
}

// values reads the tab or, after an exclamation mark, a part of it. Empty cells at the end of a row are left out.
func (t *tab) values(ctx context.Context, part, render string) (rows.Grid, error) {
	return t.rendered(ctx, part, render, "FORMATTED_STRING")
}

func (t *tab) rendered(ctx context.Context, part, render, dates string) (rows.Grid, error) {
	var reply struct {
		Values rows.Grid `json:"values"`
	}
	a1 := google.Range(t.Title) + part
	query := url.Values{"valueRenderOption": {render}, "dateTimeRenderOption": {dates}, "prettyPrint": {"false"}}
	err := t.client.Read(ctx, service.Request{Path: "v4/spreadsheets/" + t.id + "/values/" + url.PathEscape(a1), Query: query}, &reply)
	return reply.Values, err
}

func (t *tab) table(ctx context.Context, headerRow int) (rows.Grid, *rows.Table, error) {
	grid, err := t.values(ctx, "", "UNFORMATTED_VALUE")
	if err != nil {
		return nil, nil, err
	}
	table, err := rows.Find(grid, headerRow)
	return grid, table, refuse(err)
}

// changeable looks at the row of an update once more, as it was entered. The API has no
// conditional write, so this is the last moment at which to see that it has moved.
func (t *tab) changeable(ctx context.Context, grid rows.Grid, c rows.Change) error {
	part, key := fmt.Sprintf("!%d:%[1]d", c.Row+1), grid.At(c.Row, c.Key)
	entered, err := t.values(ctx, part, "FORMULA")
	now := entered
	if err == nil && !rows.Equal(key, now.At(0, c.Key)) { // The key may be calculated.
		now, err = t.values(ctx, part, "UNFORMATTED_VALUE")
	}
	if err != nil {
		return err
	}
	if !rows.Equal(key, now.At(0, c.Key)) {
		return provider.Declined("row %d moved or changed while it was read; run it again", c.Row+1)
	}
	for _, column := range c.Columns() {
		if text := rows.Spell(entered.At(0, column)); strings.HasPrefix(text, "=") && text != rows.Spell(grid.At(c.Row, column)) {
			return refuse(rows.HoldsFormula(c.Row, column))
		}
	}
	return t.sparesDates(ctx, part, grid, c)
}

// sparesDates refuses to put the text of a date where a real one is, which would look the same and no longer sort or add up.
func (t *tab) sparesDates(ctx context.Context, part string, grid rows.Grid, c rows.Change) error {
	dated := slices.DeleteFunc(c.Columns(), func(column int) bool {
		_, date := rows.Date(rows.Spell(c.Cells[column]))
		_, text := grid.At(c.Row, column).(string)
		return !date || !text
	})
	if len(dated) == 0 {
		return nil
	}
	serials, err := t.rendered(ctx, part, "UNFORMATTED_VALUE", "SERIAL_NUMBER")
	for _, column := range dated {
		if _, date := serials.At(0, column).(float64); date {
			return provider.BadInput("%s%d holds a date, and only text could be put there; change it by hand, or format its column as plain text", rows.Letters(column), c.Row+1)
		}
	}
	return err
}

type object = map[string]any

// write makes a change, and what goes with it, in one request, which Google applies whole or not at
// all. Each value is sent with its type, so none is parsed. It does not use values.append, which
// guesses where a table is, and starts at the wrong row or column if that has gaps.
func (t *tab) write(ctx context.Context, c rows.Change, with []object) error {
	var requests []object
	columns := c.Columns()
	if c.New {
		cells := make([]object, slices.Max(columns)+1)
		for column := range cells {
			cells[column] = cellData(c.Cells[column])
		}
		requests = []object{{"appendCells": object{"sheetId": t.SheetID, "rows": []object{{"values": cells}}, "fields": "userEnteredValue"}}}
	} else {
		for _, column := range columns {
			requests = append(requests, object{"updateCells": object{
				"start": object{"sheetId": t.SheetID, "rowIndex": c.Row, "columnIndex": column},
				"rows":  []object{{"values": []object{cellData(c.Cells[column])}}}, "fields": "userEnteredValue",
			}})
		}
	}
	return t.client.Write(ctx, service.Request{Path: "v4/spreadsheets/" + t.id + ":batchUpdate", Body: object{"requests": append(requests, with...)}}, nil)
}

func cellData(value any) object {
	kind := "stringValue"
	switch value.(type) {
	case float64:
		kind = "numberValue"
	case bool:
		kind = "boolValue"
	}
	if rows.Spell(value) == "" {
		return object{}
	}
	return object{"userEnteredValue": object{kind: value}}
}
