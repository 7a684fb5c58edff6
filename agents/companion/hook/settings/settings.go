// Package settings adds fabric-code's hooks to a harness's settings, and takes them out again.
// Everything else in the file keeps its value, its place and its spelling.
package settings

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/fabric-intelligence/fabric/agents/companion/hook"
)

// Time-outs, in seconds.
const (
	// brief is for events at which nothing is waited for.
	brief = 10
	// gated is well above the gate's own patience, since a harness runs the tool when a hook times out.
	gated = 30
	// assessed is enough for the Foreman's one call of a model.
	assessed = 90
	// ending is the most that Codex allows at the end of a session.
	ending = 3
)

type event struct {
	name    string
	timeout int
}

var events = map[hook.Harness][]event{
	hook.Claude: {
		{"SessionStart", brief}, {"UserPromptSubmit", brief}, {"PreToolUse", gated}, {"PostToolUse", assessed},
		{"PostToolUseFailure", assessed}, {"PreCompact", brief}, {"Stop", assessed}, {"SessionEnd", ending},
	},
	hook.Codex: {
		{"SessionStart", brief}, {"UserPromptSubmit", brief}, {"PreToolUse", gated}, {"PostToolUse", assessed},
		{"PreCompact", brief}, {"Stop", assessed}, {"SessionEnd", ending},
	},
	// Cursor's failClosed is left off: a missing program would then block every tool, material or not.
	hook.Cursor: {
		{"sessionStart", brief}, {"beforeSubmitPrompt", brief}, {"preToolUse", gated}, {"postToolUse", assessed}, {"postToolUseFailure", assessed},
		{"afterAgentResponse", brief}, {"preCompact", brief}, {"stop", assessed}, {"sessionEnd", ending},
	},
}

// A File is a harness's settings, which need not exist.
type File struct {
	Harness hook.Harness
	Path    string
}

// Find returns the user's settings or, if project is not empty, that folder's. For Claude Code those are the
// ones that are not committed, since a hook names this machine's paths.
func Find(harness hook.Harness, project string) (File, error) {
	folder, name, variable := "."+string(harness), "hooks.json", ""
	switch {
	case harness == hook.Claude && project != "":
		name = "settings.local.json"
	case harness == hook.Claude:
		name, variable = "settings.json", "CLAUDE_CONFIG_DIR"
	case harness == hook.Codex:
		variable = "CODEX_HOME"
	}
	var err error
	if project != "" {
		if info, err := os.Stat(project); err != nil || !info.IsDir() {
			return File{}, fmt.Errorf("%s is no folder; name the project's top folder", project)
		}
		folder = filepath.Join(project, folder)
	} else if set := os.Getenv(variable); set != "" {
		folder = set
	} else if project, err = os.UserHomeDir(); err == nil {
		folder = filepath.Join(project, folder)
	} else {
		return File{}, err
	}
	folder, err = filepath.Abs(folder)
	return File{harness, filepath.Join(folder, name)}, err
}

// Install makes the file run a program with its arguments at each event, in place of fabric-code's earlier hooks.
func (f File) Install(words []string) (Change, error) {
	command, err := commandLine(words)
	if err != nil {
		return Change{}, err
	}
	return f.edit(func(root *node) error {
		if f.Harness == hook.Cursor && root.get("version") == nil {
			root.add("version", literal(1))
		}
		hooks, err := root.need("hooks", '{')
		if err != nil {
			return err
		}
		ours := func(c string) bool { return c == command || isOurs(c) }
		for _, e := range events[f.Harness] {
			list, err := hooks.need(e.name, '[')
			if err != nil {
				return err
			}
			// It takes the place of the old one, since Codex trusts a hook by its position too.
			entry, at := f.entry(command, e.timeout), slices.IndexFunc(list.open(), func(n *node) bool { return mentions(n, ours) })
			if at >= 0 && list.items[at].equal(entry) && !slices.ContainsFunc(list.items[at+1:], func(n *node) bool { return mentions(n, ours) }) {
				continue
			}
			if strip(list, ours); at < 0 {
				at = len(list.items)
			}
			list.insert(at, entry)
		}
		return nil
	})
}

// Uninstall takes out every hook that runs `fabric-code hook`, or the program under another name.
func (f File) Uninstall(program string) (Change, error) {
	prefix, _ := commandLine([]string{program, "hook"})
	return f.edit(func(root *node) error {
		hooks := root.get("hooks")
		if hooks == nil {
			return nil
		}
		ours := func(c string) bool { return prefix != "" && strings.HasPrefix(c, prefix+" ") || isOurs(c) }
		emptied := hooks.remove(func(list *node) bool { return strip(list, ours) })
		if emptied && f.Harness != hook.Cursor { // whose file must have the key
			root.remove(func(n *node) bool { return n == hooks })
		}
		return nil
	})
}

func (f File) entry(command string, timeout int) *node {
	handler := &node{kind: '{'}
	if f.Harness != hook.Cursor {
		handler.add("type", literal("command"))
	}
	handler.add("command", literal(command))
	handler.add("timeout", literal(timeout))
	if f.Harness == hook.Cursor {
		return handler
	}
	group := &node{kind: '{'}
	group.add("hooks", &node{kind: '[', items: []*node{handler}})
	return group
}

// mentions reports whether a handler, or one in a group, runs such a command.
func mentions(entry *node, ours func(string) bool) bool {
	return ours(entry.get("command").text()) || slices.ContainsFunc(entry.get("hooks").open(), func(n *node) bool { return mentions(n, ours) })
}

// strip takes handlers out of a list, with the groups that they leave empty. It reports whether it emptied the list.
func strip(list *node, ours func(string) bool) bool {
	return list.remove(func(entry *node) bool { return ours(entry.get("command").text()) || strip(entry.get("hooks"), ours) })
}

// isOurs knows `fabric-code hook` wherever the program was then. A line that does more is the user's.
func isOurs(command string) bool {
	file, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil || len(file.Stmts) != 1 {
		return false
	}
	call, simple := file.Stmts[0].Cmd.(*syntax.CallExpr)
	if !simple || len(call.Args) < 2 {
		return false
	}
	program := strings.Trim(command[call.Args[0].Pos().Offset():call.Args[0].End().Offset()], `"'`)
	return strings.TrimSuffix(path.Base(program), ".exe") == "fabric-code" && call.Args[1].Lit() == "hook"
}

// commandLine quotes for a POSIX shell. On Windows the harnesses use three shells, which agree only on bare words.
func commandLine(words []string) (string, error) {
	var line []string
	for _, word := range words {
		word = filepath.ToSlash(word)
		quoted, err := syntax.Quote(word, syntax.LangPOSIX)
		if err != nil || runtime.GOOS == "windows" && (quoted != word || strings.ContainsAny(word, "%^,")) {
			return "", fmt.Errorf("%q cannot be written safely in a hook's command; use a path of plain characters", word)
		}
		line = append(line, quoted)
	}
	return strings.Join(line, " "), nil
}
