package desktop

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"slices"
	"strconv"

	"github.com/fabric-intelligence/fabric/agents/provider/desktop/atspi"
	"github.com/fabric-intelligence/fabric/api"
)

//go:embed scripts/observe.js
var observeJXA string

var errMacPermission = errors.New("macOS does not allow it; in System Settings, under Privacy & Security, " +
	"give this terminal Accessibility, and Automation of System Events")

// macRoles gives macOS's roles the names that they have on Linux. An application may make up others, which are not kept.
var macRoles = map[string]string{
	"AXWindow": "frame", "AXSheet": "dialog", "AXButton": "push button", "AXCheckBox": "check box", "AXRadioButton": "radio button",
	"AXPopUpButton": "combo box", "AXComboBox": "combo box", "AXMenuButton": "push button menu", "AXMenu": "menu", "AXMenuItem": "menu item",
	"AXTextField": "entry", "AXTextArea": "text", "AXStaticText": "label", "AXImage": "image", "AXLink": "link", "AXSlider": "slider",
	"AXIncrementor": "spin button", "AXTabGroup": "page tab list", "AXList": "list", "AXTable": "table", "AXOutline": "tree",
	"AXRow": "table row", "AXCell": "table cell", "AXGroup": "panel", "AXScrollArea": "scroll pane", "AXScrollBar": "scroll bar",
	"AXSplitGroup": "split pane", "AXToolbar": "tool bar", "AXWebArea": "document web", "AXProgressIndicator": "progress bar",
}

func macRole(role string) string { return cmp.Or(macRoles[role], atspi.UnknownRole) }

// A poll is a line of scripts/observe.js.
type poll struct {
	Denied    bool      `json:"denied"`
	Processes []process `json:"processes"`
}

// A process is a listed application's. Only the one in front is asked anything.
type process struct {
	Application string `json:"application"`
	PID         int    `json:"pid"`
	Front       bool   `json:"front"`
	Silent      bool   `json:"silent"`
	Focus       string `json:"focus"`
	Windows     int    `json:"windows"`
	Dialogs     int    `json:"dialogs"`
	Modal       bool   `json:"modal"`
	// Roles comes when it has just come to the front, or its dialogs have changed.
	Roles []string `json:"roles"`
}

// observe tells what differs from each poll to the next.
func (s script) observe(ctx context.Context, applications []string, saw func(Sight)) error {
	before := map[int]process{}
	stopped := errors.New("System Events could not be read any more; the other sources go on") //nolint:staticcheck // it is a name
	err := s.run(ctx, map[string]any{"applications": applications, "limit": maxOutline}, func(line string) error {
		var p poll
		if api.Unmarshal([]byte(line), &p) != nil {
			return stopped
		}
		if p.Denied {
			return errMacPermission
		}
		now := map[int]process{}
		for _, process := range p.Processes {
			if slices.Contains(applications, process.Application) {
				now[process.PID] = process.since(before[process.PID], saw)
			}
		}
		for pid, process := range before {
			if _, running := now[pid]; !running {
				saw(process.sight(Left, ""))
			}
		}
		before = now
		return nil
	})
	if errors.Is(err, errMacPermission) {
		return err
	}
	return stopped // A script's own error may name a window.
}

// since tells what is new, and returns what to compare the next poll with.
func (p process) since(was process, saw func(Sight)) process {
	if was.PID == 0 {
		saw(p.sight(Answering, ""))
	}
	if !p.Front || p.Silent {
		if p.Silent && !was.Silent {
			saw(p.sight(Silent, ""))
		}
		p.Dialogs, p.Silent = was.Dialogs, p.Silent || was.Silent
		return p
	}
	if was.Silent {
		saw(p.sight(Answering, ""))
	}
	if p.Dialogs > was.Dialogs {
		saw(p.sight(Used, "dialog"))
	}
	if len(p.Roles) > 0 {
		s := p.sight(Fronted, "frame")
		s.Outline = Outline{Windows: p.Windows, Dialogs: p.Dialogs, Modal: p.Modal, Controls: len(p.Roles), Roles: map[string]int{}}
		for _, role := range p.Roles {
			s.Outline.Roles[macRole(role)]++
		}
		saw(s)
	}
	if p.Focus != "" && p.Focus != was.Focus {
		saw(p.sight(Focused, macRole(p.Focus)))
	}
	return p
}

// sight has the role for a handle, since System Events knows a control only by its name or its place.
func (p process) sight(kind Kind, role string) Sight {
	return Sight{Application: p.Application, Instance: strconv.Itoa(p.PID), Kind: kind, Role: role, Object: role}
}
