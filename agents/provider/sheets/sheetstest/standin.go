// Package sheetstest is a stand-in for Google Sheets and for Google's token service. It has the
// methods of version 4 that the provider and the plane use, as the API's discovery document gives
// them. It calculates nothing, and is no evidence of how the real service behaves.
package sheetstest

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"
)

// Those of the stand-in's one spreadsheet.
const (
	ID    = "1standIn-spreadsheet_id"
	Title = "Stand-in tracker"
)

// A Formula is a cell that is calculated.
type Formula struct {
	Text  string
	Value any
}

// A Date is a number of days that is shown as a date.
type Date struct {
	Serial float64
	Shown  string
}

// A Sheet has cells that are strings, float64s, bools, Formulas and Dates.
type Sheet struct {
	Title  string
	Hidden bool
	// Chart makes it a sheet that has no cells.
	Chart    bool
	Rows     [][]any
	Metadata []Metadata
}

// A Fault is what becomes of a request.
type Fault int

// The faults.
const (
	// LoseReply does the request, and drops the connection.
	LoseReply Fault = iota + 1
	// LoseRequest drops the connection, and does nothing.
	LoseRequest
	// Throttle answers 429, and Forbid 403.
	Throttle
	Forbid
)

// A StandIn serves on loopback until its test ends.
type StandIn struct {
	URL string
	// Host is what policy must name, and Address is the spreadsheet's as a source.
	Host, Address string

	mu      sync.Mutex
	sheets  []Sheet
	faults  []Fault
	writes  int
	made    int // the last id of metadata
	reading func([]Sheet)
	tokens
}

// New returns a stand-in whose spreadsheet has those sheets.
func New(t testing.TB, sheets ...Sheet) *StandIn {
	s := &StandIn{sheets: sheets}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /token", s.issue)
	mux.HandleFunc("GET /v4/spreadsheets/{id}", s.guard(s.describe))
	mux.HandleFunc("GET /v4/spreadsheets/{id}/values/{range}", s.guard(s.values))
	mux.HandleFunc("GET /v4/spreadsheets/{id}/values:batchGet", s.guard(s.batchGet))
	mux.HandleFunc("POST /v4/spreadsheets/{id}", s.guard(s.batchUpdate))
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s.URL, s.Host, s.Address = server.URL, server.Listener.Addr().String(), server.URL+"/v4/spreadsheets/"+ID
	return s
}

// Rows returns a copy of a sheet's, the header included.
func (s *StandIn) Rows(title string) (rows [][]any) {
	s.Edit(func(sheets []Sheet) {
		for _, row := range sheets[slices.IndexFunc(sheets, func(sheet Sheet) bool { return sheet.Title == title })].Rows {
			rows = append(rows, slices.Clone(row))
		}
	})
	return rows
}

// Edit changes the sheets, as a person would.
func (s *StandIn) Edit(change func([]Sheet)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(s.sheets)
}

// EditAfterRead is Edit, just after the next request for values.
func (s *StandIn) EditAfterRead(change func([]Sheet)) { s.Edit(func([]Sheet) { s.reading = change }) }

// FailWrites gives each of the next writes a fault.
func (s *StandIn) FailWrites(faults ...Fault) { s.Edit(func([]Sheet) { s.faults = faults }) }

// Writes returns how many have been applied.
func (s *StandIn) Writes() (n int) {
	s.Edit(func([]Sheet) { n = s.writes })
	return n
}

type object = map[string]any

// guard puts the token, the id and the faults before a method, which returns its reply or why the request is invalid.
func (s *StandIn) guard(method func(*http.Request) (object, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		id, writes := strings.CutSuffix(r.PathValue("id"), ":batchUpdate")
		var fault Fault
		if writes && len(s.faults) > 0 && s.authorized(r) {
			fault, s.faults = s.faults[0], s.faults[1:]
		}
		switch {
		case !s.authorized(r):
			fail(w, http.StatusUnauthorized, "Request had invalid authentication credentials.")
		case id != ID || writes != (r.Method == http.MethodPost):
			fail(w, http.StatusNotFound, "Requested entity was not found.")
		case fault == Throttle:
			fail(w, http.StatusTooManyRequests, "Quota exceeded for quota metric 'Write requests'.")
		case fault == Forbid || writes && s.grant(r).readOnly:
			fail(w, http.StatusForbidden, "The caller does not have permission")
		case fault == LoseRequest:
			panic(http.ErrAbortHandler)
		default:
			switch reply, err := method(r); {
			case fault == LoseReply:
				panic(http.ErrAbortHandler)
			case err != nil:
				fail(w, http.StatusBadRequest, err.Error())
			default:
				answer(w, http.StatusOK, reply)
			}
		}
	}
}

func fail(w http.ResponseWriter, status int, message string) {
	answer(w, status, object{"error": object{"code": status, "message": message}})
}

func answer(w http.ResponseWriter, status int, reply object) {
	w.Header().Set("Content-Type", "application/json; charset=UTF-8")
	w.WriteHeader(status)
	_ = json.MarshalWrite(w, reply) // The client may have gone.
}
