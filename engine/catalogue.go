package engine

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

const catalogueFile = "actions.yaml"

// New is the state, in a [Move], of a record that does not exist yet.
const New record.State = "new"

var (
	actionPattern = regexp.MustCompile(`^[a-z_]+\.[a-z_]+$`)
	movePattern   = regexp.MustCompile(`^\s*(\w+)\s*(?:->|→)\s*(\w+)\s*$`)
)

// A Catalogue lists the actions that a bundle knows, by name.
type Catalogue map[string]Listing

// Gated lists, in order, the actions that have a gate.
func (c Catalogue) Gated() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c)), func(action string) bool { return c[action].DecidedBy != "" })
}

// A Listing bounds what one action can do, whatever its gate says.
type Listing struct {
	Says string `json:"says"`
	// Resource is the slot of the record that the action is about.
	Resource string `json:"resource"`
	// OnBehalfOf, if set, is the slot of a principal for whom the caller asks. Whenever
	// that is read, Cedar must permit the action to both.
	OnBehalfOf string `json:"on_behalf_of"`
	// DecidedBy, if set, is [ByApp] or [ByReplay], and the action has no gate.
	DecidedBy string `json:"decided_by"`
	// Erasable lets the action's decisions lose their content, and so their replay.
	Erasable bool `json:"erasable"`
	// Erases lets the action erase the blobs that its gate's rule erases lists.
	Erases bool `json:"erases"`
	// Writes has the slots that may be written, with the moves of their state.
	// A kind of record that has no state has no moves.
	Writes map[string][]Move `json:"writes"`

	at place
}

// A Move is a change of state, written "from -> to".
type Move struct{ From, To record.State }

func (m Move) String() string { return fmt.Sprintf("%s → %s", m.From, m.To) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (m *Move) UnmarshalText(text []byte) error {
	match := movePattern.FindSubmatch(text)
	if match == nil {
		return fmt.Errorf("%q is not a move; write one as queued -> running", text)
	}
	*m = Move{record.State(match[1]), record.State(match[2])}
	return nil
}

// A place is where an action is listed. Its line is looked for only when an error needs it.
type place struct{ text, action string }

func (p place) String() string {
	return Fault{File: catalogueFile, Line: api.LineOf([]byte(p.text), pointer("actions", p.action))}.Place()
}

// Catalogue reads the catalogue alone.
func (f Files) Catalogue() (Catalogue, error) {
	var file struct {
		Actions Catalogue `json:"actions"`
	}
	if err := f.decode(catalogueFile, &file); err != nil {
		return nil, err
	}
	for name, listing := range file.Actions {
		listing.at = place{f[catalogueFile], name}
		if file.Actions[name] = listing; !actionPattern.MatchString(name) {
			return nil, fmt.Errorf("%s: %q is not the name of an action; write it as NOUN.VERB", listing.at, name)
		}
		if listing.DecidedBy != "" && gateless[listing.DecidedBy] == nil {
			return nil, fmt.Errorf("%s: decided_by of %s is %q; it takes %s or %s", listing.at, name, listing.DecidedBy, ByApp, ByReplay)
		}
	}
	return file.Actions, nil
}

// check refuses a write that is not listed.
func (l Listing) check(slot string, old, written *Record) error {
	moves, listed := l.Writes[slot]
	if !listed {
		return fmt.Errorf("the catalogue does not let this action write %s", slot)
	}
	move := Move{From: old.State(), To: written.State()}
	if move == (Move{}) && len(moves) == 0 {
		return nil
	}
	if old.Version == 0 {
		move.From = New
	}
	if !slices.Contains(moves, move) {
		return fmt.Errorf("the catalogue does not let this action move %s: %s", slot, move)
	}
	return nil
}
