// Package sheets reads and writes the rows of the Google spreadsheets that a workstation names.
//
// A write first reads its sheet, and does nothing if its own row is there. So its dry run can say
// whether an earlier one, whose reply was lost, took effect.
package sheets

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/agents/provider/service"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/rows"
)

// Name is the provider's.
const Name = "sheets"

// Family opens the provider from [Settings].
var Family = provider.Family{Name: Name, Open: open}

type sheets struct {
	Settings
	login  *login
	client service.Client
}

func open(setup provider.Setup) (provider.Provider, error) {
	s := new(sheets)
	if err := setup.Decode(&s.Settings); err != nil {
		return nil, err
	}
	base, err := service.Parse(s.address())
	if err := cmp.Or(s.Settings.Check(), err); err != nil {
		return nil, err
	}
	s.login = newLogin(setup, s.Credential)
	s.client = service.Client{Base: base, Authorize: s.login.authorize, Renew: renew, Explain: explain, Secrets: setup.Secrets}
	return s, nil
}

func (*sheets) Name() string { return Name }

func (s *sheets) Health(context.Context) (string, error) {
	_, err := s.login.credential()
	return api.Version + " for " + s.client.Base.Host, err
}

// A request is a call of any of the capabilities.
type request struct {
	Spreadsheet string `json:"spreadsheet"`
	rows.Request

	call provider.Call
	tab  *tab
	// handshake is set for a smoke that has no spreadsheet set aside for it.
	handshake bool
}

func (s *sheets) accept(call provider.Call) (*request, error) {
	if !slices.Contains([]string{"sheets.read", "sheets.append", "sheets.update"}, call.Capability) {
		return nil, provider.Declined("the sheets provider has no capability %s", call.Capability)
	}
	r, arguments := &request{call: call}, call.Arguments
	if call.Smoke { // Or an update would find the last smoke's values, and show nothing.
		arguments = bytes.ReplaceAll(arguments, []byte("{key}"), []byte(call.Key))
	}
	if err := json.Unmarshal(arguments, r); err != nil {
		return nil, provider.BadInput("%s: %w", call.Capability, err)
	}
	if _, aside := s.Spreadsheets[SmokeName]; call.Smoke && (!aside || r.Spreadsheet != SmokeName) {
		r.handshake, r.Spreadsheet, r.Sheet = true, s.names()[0], ""
	}
	id, err := s.allowed(r.Spreadsheet, call.Capability != "sheets.read" && !r.handshake)
	if err != nil {
		return nil, err
	}
	client := s.client
	if c, err := s.login.credential(); err == nil {
		client.Header = c.Header()
	}
	r.tab = &tab{client: &client, name: r.Spreadsheet, id: id}
	return r, nil
}

func (s *sheets) Perform(ctx context.Context, call provider.Call, files provider.Files) (outputs any, err error) {
	r, err := s.accept(call)
	if err != nil {
		return nil, err
	}
	if err := r.tab.choose(ctx, r.Sheet); err != nil {
		return nil, r.tab.about(err)
	}
	switch reads := call.Capability == "sheets.read"; {
	case r.handshake:
		files.Note("effect", "none")
		if outputs = (rows.Outcome{}); reads {
			outputs = rows.Page{}
		}
	case reads:
		outputs, err = r.read(ctx)
	default:
		outputs, err = r.write(ctx, files)
	}
	return outputs, r.tab.about(err)
}

func (r *request) read(ctx context.Context) (rows.Page, error) {
	_, table, err := r.tab.table(ctx, r.HeaderRow)
	if err != nil {
		return rows.Page{}, err
	}
	page, err := table.Read(r.Request)
	page.Sheet = r.tab.Title
	return page, refuse(err)
}

// Check allows for people who are at work in the sheet: rows may move, and those of a read may change.
func (s *sheets) Check(ctx context.Context, postcondition string, call provider.Call, outputs api.JSON, _ provider.Reader) error {
	var was struct {
		Sheet   string   `json:"sheet"`
		Columns []string `json:"columns"`
		Found   bool     `json:"found"`
	}
	r, err := s.accept(call)
	if err := cmp.Or(err, json.Unmarshal(outputs, &was)); err != nil {
		return err
	}
	switch r.tab.Title = was.Sheet; {
	case postcondition != "header_matches" && postcondition != "row_has_cells":
		return fmt.Errorf("the sheets provider has no postcondition %s", postcondition)
	case r.handshake:
		err = r.tab.choose(ctx, "")
	case postcondition == "row_has_cells":
		err = r.readBack(ctx, was.Found)
	default:
		var page rows.Page
		if page, err = r.read(ctx); err == nil && !slices.Equal(page.Columns, was.Columns) {
			err = errors.New("its columns changed while it was read; run it again")
		}
	}
	return r.tab.about(err)
}
