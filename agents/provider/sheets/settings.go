package sheets

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/agents/provider/service"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/source/google"
)

// SmokeName is that of the one spreadsheet which a smoke may read and change.
const SmokeName = "smoke"

// Settings say which spreadsheets a workstation lets Fabric touch, and as whom.
type Settings struct {
	// Spreadsheets are by the short names that arguments give.
	Spreadsheets map[string]Spreadsheet `json:"spreadsheets"`
	// Credential is a service account's key or an authorised user's file, in JSON.
	Credential provider.Secret `json:"credential"`
	// URL is the API's, if it is not Google's own.
	URL string `json:"url,omitzero"`
}

// A Spreadsheet is one that is allowed.
type Spreadsheet struct {
	ID       string `json:"id"`
	ReadOnly bool   `json:"read_only,omitzero"`
}

var idPattern = regexp.MustCompile(`^[\w-]{1,200}$`)

// ID returns a spreadsheet's, from its address in a browser. Any other text comes back as it is.
func ID(address string) string { return cmp.Or(google.SpreadsheetID(address), address) }

func (s Settings) address() string { return cmp.Or(s.URL, "https://"+google.SheetsHost) }

func (s Settings) names() []string { return slices.Sorted(maps.Keys(s.Spreadsheets)) }

// Check refuses settings that could not work, whatever the credential.
func (s Settings) Check() error {
	if len(s.Spreadsheets) == 0 {
		return errors.New("no spreadsheet is allowed; name at least one")
	}
	for _, name := range s.names() {
		if err := api.CheckName(name); err != nil {
			return fmt.Errorf("a spreadsheet's short name: %w", err)
		}
		if !idPattern.MatchString(s.Spreadsheets[name].ID) {
			return fmt.Errorf("the spreadsheet %s has no id; copy it from its address in a browser, after /spreadsheets/d/", name)
		}
	}
	if _, err := service.Parse(s.address()); err != nil {
		return fmt.Errorf("url: %w", err)
	}
	return nil
}

// allowed returns the id of a spreadsheet that a call may use.
func (s Settings) allowed(name string, write bool) (string, error) {
	switch spreadsheet, ok := s.Spreadsheets[name]; {
	case !ok:
		return "", provider.Declined("this workstation allows no spreadsheet %.63q, only %s; there, list it with those for `fabric-agent provider add sheets`", name, strings.Join(s.names(), ", "))
	case write && spreadsheet.ReadOnly:
		return "", provider.Declined("the spreadsheet %s is read-only on this workstation; write in another", name)
	default:
		return spreadsheet.ID, nil
	}
}
