// Package table reads and writes the rows of CSV and XLSX files. A write edits its file: it reads
// the target as it is, and the agent puts the result in its place only if it is still so.
package table

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/api/rows"
	"github.com/fabric-intelligence/fabric/api/rows/csvfile"
	"github.com/fabric-intelligence/fabric/api/rows/workbook"
)

// maxFileBytes bounds a file, which is held in memory.
const maxFileBytes = 32 << 20

type tables struct{}

// New returns the provider.
func New() provider.Provider { return tables{} }

func (tables) Name() string { return "table" }

func (tables) Health(context.Context) (string, error) { return api.Version, nil }

type arguments struct {
	File api.Path `json:"file"`
	rows.Request
}

// A format is a file that has been read.
type format interface {
	Grid() rows.Grid
	Apply(rows.Change) ([]byte, error)
}

// A document is the sheet that a call names.
type document struct {
	arguments
	*rows.Table
	format format
	grid   rows.Grid
	data   []byte
	// sheet and label are set for a workbook's.
	sheet, label string
}

func (d *document) refuse(err error) error {
	if d.sheet != "" {
		return provider.BadInput("%s, %s: %w", d.File, d.label, err)
	}
	return provider.BadInput("%s: %w", d.File, err)
}

// open returns as much as it could read, even with an error.
func open(call provider.Call, files provider.Reader) (*document, error) {
	d := new(document)
	if err := json.Unmarshal(call.Arguments, &d.arguments); err != nil {
		return d, provider.BadInput("%s: %w", call.Capability, err)
	}
	file, err := files.Open(d.File)
	if err != nil {
		return d, err
	}
	if file.Size() > maxFileBytes {
		return d, d.refuse(fmt.Errorf("it is over %d MiB; move old rows to another file", maxFileBytes>>20))
	}
	d.data = make([]byte, file.Size())
	if _, err := io.ReadFull(file, d.data); err != nil {
		return d, err
	}
	if err = d.parse(); err == nil {
		d.grid = d.format.Grid()
		d.Table, err = rows.Find(d.grid, d.HeaderRow)
	}
	if err != nil {
		return d, d.refuse(err)
	}
	return d, nil
}

func (d *document) parse() (err error) {
	switch extension := strings.ToLower(path.Ext(d.File.Rel())); extension {
	case ".xlsx", ".xlsm":
		sheet, err := workbook.Open(d.data, d.Sheet)
		if err == nil {
			d.format, d.sheet, d.label = sheet, sheet.Name, sheet.Label
		}
		return err
	case ".csv", ".tsv", ".txt":
		if bytes.HasPrefix(d.data, []byte("PK\x03\x04")) {
			return errors.New("it is a workbook, not text; name it .xlsx")
		}
		if d.Sheet != "" {
			return errors.New("a CSV file has no sheets; leave sheet out")
		}
		d.format, err = csvfile.Open(d.data, extension == ".tsv")
		return err
	}
	return errors.New("only .csv, .tsv, .txt, .xlsx and .xlsm files have rows; save it as one of those")
}

func (tables) Perform(_ context.Context, call provider.Call, files provider.Files) (any, error) {
	switch call.Capability {
	case "table.read":
		return read(call, files)
	case "table.append", "table.update":
		return write(call, files)
	}
	return nil, fmt.Errorf("the table provider has no capability %s", call.Capability)
}

func read(call provider.Call, files provider.Reader) (rows.Page, error) {
	d, err := open(call, files)
	if err != nil {
		return rows.Page{}, err
	}
	page, err := d.Read(d.Request)
	if err != nil {
		return page, d.refuse(err)
	}
	page.Sheet = d.sheet
	return page, nil
}

func write(call provider.Call, files provider.Files) (outcome rows.Outcome, err error) {
	d, err := open(call, files)
	if err == nil {
		outcome, err = d.change(call, files.DryRun())
	}
	// An earlier step may make the file, or the row.
	awaited := call.Step && files.DryRun() && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, rows.ErrNoRow))
	if err != nil && !awaited {
		return outcome, err
	}
	files.Note(record.NoteFound, strconv.FormatBool(outcome.Found))
	w, err := files.Create(d.File)
	if err == nil {
		_, err = w.Write(d.data)
	}
	return outcome, err
}

// change leaves the file's new content in d.data.
func (d *document) change(call provider.Call, dryRun bool) (rows.Outcome, error) {
	change, err := d.Plan(call.Capability, d.Request)
	if err != nil {
		return rows.Outcome{}, d.refuse(err)
	}
	outcome := change.Outcome(d.sheet)
	h, err := d.recall(call)
	if err != nil || outcome.Found {
		return outcome, err
	}
	if row := h.own(call.Key, change.Alike); row > 0 {
		return rows.Outcome{Sheet: d.sheet, Row: row, Found: true}, nil
	}
	if d.data, err = d.format.Apply(change); err != nil {
		return outcome, d.refuse(err)
	}
	if !dryRun {
		err = d.enter(call, h, change)
	}
	return outcome, err
}

func (tables) Check(_ context.Context, postcondition string, call provider.Call, outputs api.JSON, files provider.Reader) error {
	switch postcondition {
	case "page_matches":
		page, err := read(call, files)
		again, encodeErr := api.Canonical(page)
		if err := cmp.Or(err, encodeErr); err != nil || bytes.Equal(again, outputs) {
			return err
		}
		return errors.New("reading the file again gives other rows")
	case "row_has_cells":
		var outcome rows.Outcome
		d, err := open(call, files)
		if err := cmp.Or(err, api.Unmarshal(outputs, &outcome)); err != nil {
			return err
		}
		if !slices.Contains(d.Alike(d.Request), outcome.Row) {
			return fmt.Errorf("%s, row %d: %w", d.File, outcome.Row, rows.ErrNotThere)
		}
		return nil
	}
	return fmt.Errorf("the table provider has no postcondition %s", postcondition)
}
