package settings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/shell"

	"github.com/fabric-intelligence/fabric/agents/companion/hook"
	"github.com/fabric-intelligence/fabric/api"
)

// Options are what a hook's flags turn on.
type Options struct {
	Log         string `json:"log,omitzero"`
	Gate        bool   `json:"gate"`
	SendCommand bool   `json:"send_command"`
}

// OptionsOf reads the words of a hook's command.
func OptionsOf(words []string) (o Options) {
	for i, word := range words {
		switch name, value, _ := strings.Cut(word, "="); {
		case name == "--gate":
			o.Gate = value == "" || value == "true"
		case name == "--send-command":
			o.SendCommand = value == "" || value == "true"
		case word == "--log" && i+1 < len(words):
			o.Log = words[i+1]
		case name == "--log":
			o.Log = value
		}
	}
	return o
}

func (o Options) String() string {
	state := map[bool]string{true: "on", false: "off"}
	return fmt.Sprintf("gate %s, sending commands %s, log %s", state[o.Gate], state[o.Gate && o.SendCommand], cmp.Or(o.Log, "off"))
}

// Without names what o has on, and next has not.
func (o Options) Without(next Options) (lost []string) {
	if o.Gate && !next.Gate {
		lost = append(lost, "the gate")
	}
	if o.SendCommand && !next.SendCommand {
		lost = append(lost, "sending commands")
	}
	if o.Log != "" && next.Log == "" {
		lost = append(lost, "the log")
	}
	return lost
}

// Hooks are fabric-code's in one file.
type Hooks struct {
	Harness hook.Harness `json:"harness"`
	Path    string       `json:"path"`
	Options
	// Disabled says that the file itself turns all hooks off.
	Disabled bool `json:"disabled,omitzero"`
}

// Installed reports whether the user's settings of any harness, or a project's, run `fabric-code hook`.
func Installed(project string) bool { return All(project) != nil }

// All returns the hooks in the user's settings and in the projects'. It looks only where [Find] does.
func All(projects ...string) (all []Hooks) {
	for _, harness := range hook.Harnesses {
		for _, project := range append([]string{""}, projects...) {
			f, err := Find(harness, project)
			if err != nil || slices.ContainsFunc(all, func(h Hooks) bool { return h.Path == f.Path }) {
				continue
			}
			if h, ok := f.Hooks(); ok {
				all = append(all, h)
			}
		}
	}
	return all
}

// Hooks returns the file's, if it can be read and has any. The gate counts only at the event before a tool.
func (f File) Hooks() (h Hooks, ok bool) {
	_, data, _, _ := read(f.Path)
	text, _ := api.Text(data)
	root, err := parse(text)
	if err != nil {
		return h, false
	}
	off := root.get("disableAllHooks")
	h = Hooks{Harness: f.Harness, Path: f.Path, Disabled: off != nil && off.kind == 't'}
	for _, list := range root.get("hooks").open() {
		gating := strings.EqualFold(parsed(list.name).text(), "PreToolUse")
		for _, entry := range list.open() {
			for _, handler := range append([]*node{entry}, entry.get("hooks").open()...) {
				if command := handler.get("command").text(); isOurs(command) {
					words, _ := shell.Fields(command, nil)
					o := OptionsOf(words)
					ok, h.Log = true, cmp.Or(h.Log, o.Log)
					h.Gate, h.SendCommand = h.Gate || gating && o.Gate, h.SendCommand || gating && o.SendCommand
				}
			}
		}
	}
	return h, ok
}
