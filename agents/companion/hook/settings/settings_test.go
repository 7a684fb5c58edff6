package settings

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/agents/companion/hook"
	"github.com/fabric-intelligence/fabric/agents/companion/hook/gate"
)

const theirs = `{
    "zebra": [1.0,   "\u00e9<"],
    "hooks": {
        "Stop": [
            {"matcher": "", "hooks": [{"type": "command", "command": "say done && fabric-code hook claude"}]}
        ],
        "Notification": []
    },
    "apple": 12345678901234567890
}
`

var words = []string{"/opt/bin/fabric-code", "hook", "claude"}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func saved(t *testing.T, harness hook.Harness, text string) File {
	f := File{harness, filepath.Join(t.TempDir(), "settings.json")}
	if err := os.WriteFile(f.Path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return f
}

func text(path string) string { return string(must(os.ReadFile(path))) }

func TestInstallingAndUninstallingLeaveTheRestAlone(t *testing.T) {
	windows := func(s string) string { return bom + strings.ReplaceAll(s, "\n", "\r\n") }
	plain := saved(t, hook.Claude, theirs)
	must(plain.Install(words))
	for _, as := range []func(string) string{strings.Clone, windows} {
		f := saved(t, hook.Claude, as(theirs))
		first := must(f.Install(words))
		if got := text(f.Path); got != as(text(plain.Path)) || strings.Count(got, `"/opt/bin/fabric-code hook claude"`) != len(events[hook.Claude]) {
			t.Errorf("it installed:\n%s", got)
		}
		if again := must(f.Install(words)); again.Changed || again.Backup != "" {
			t.Errorf("a second run did %+v", again)
		}
		moved := must(f.Install([]string{"/new place/fabric-code", "hook", "claude", "--gate"}))
		if got := text(f.Path); strings.Contains(got, "/opt/bin") || strings.Count(got, "--gate") != len(events[hook.Claude]) {
			t.Errorf("it installed over the old:\n%s", got)
		}
		must(f.Uninstall("/elsewhere/fabric-code"))
		if text(f.Path) != as(theirs) || text(first.Backup) != as(theirs) || moved.Backup == first.Backup {
			t.Errorf("it left:\n%s\nand in %s:\n%s", text(f.Path), first.Backup, text(first.Backup))
		}
		if must(f.Uninstall(words[0])).Changed {
			t.Error("a second uninstall changed the file")
		}
	}
}

func TestAHookInTheUsersOwnGroupIsTakenOutAlone(t *testing.T) {
	f := saved(t, hook.Codex, `{"hooks":{"Stop":[{"hooks":[{"command":"fabric-code hook codex"},{"command":"say"}]},7]}}`)
	must(f.Uninstall(words[0]))
	if got := strings.Join(strings.Fields(text(f.Path)), ""); got != `{"hooks":{"Stop":[{"hooks":[{"command":"say"}]},7]}}` {
		t.Error(got)
	}
}

func TestEachHarnessHasItsFileAndShape(t *testing.T) {
	home, project := t.TempDir(), t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("CLAUDE_CONFIG_DIR", "")
	t.Setenv("CODEX_HOME", filepath.Join(home, "moved"))
	const nested = `"Stop":[{"hooks":[{"type":"command","command":"/opt/bin/fabric-codehookclaude","timeout":90}]}]`
	for _, c := range []struct {
		harness                  hook.Harness
		project, path, has, then string
	}{
		{hook.Claude, "", home + "/.claude/settings.json", nested, `{}`},
		{hook.Claude, project, project + "/.claude/settings.local.json", nested, `{}`},
		{hook.Codex, "", home + "/moved/hooks.json", nested, `{}`},
		{hook.Cursor, project, project + "/.cursor/hooks.json", `"stop":[{"command":"/opt/bin/fabric-codehookclaude","timeout":90}]`, `{"version":1,"hooks":{}}`},
	} {
		f := must(Find(c.harness, c.project))
		if must(f.Uninstall(words[0])).Changed {
			t.Errorf("uninstalling made %s", f.Path)
		}
		must(f.Install(words))
		squeezed := func() string { return strings.Join(strings.Fields(text(c.path)), "") }
		if !strings.Contains(squeezed(), c.has) {
			t.Errorf("%s has %s", c.path, squeezed())
		}
		if must(f.Uninstall(words[0])); squeezed() != c.then {
			t.Errorf("%s is left as %s", c.path, squeezed())
		}
	}
	if gated*time.Second < 2*gate.Patience {
		t.Error("the harness may give up before the gate does, and run the tool")
	}
}

func TestAFileThatIsNotUnderstoodIsRefusedUntouched(t *testing.T) {
	for content, cause := range map[string]string{
		"{\n  // mine\n}":         "line 2 is not plain JSON",
		"{\"a\": 1,\n\"a\": 2}":   "line 2 is not plain JSON: duplicate",
		`{"a": 1} x`:              "line 1",
		`{"a": `:                  "line 1",
		`[]`:                      "not a JSON object",
		`{"hooks": []}`:           `"hooks" should start with {`,
		`{"hooks": {"Stop": {}}}`: `"Stop" should start with [`,
		"{\"a\": \"\xe9\"}":       "save it as UTF-8",
	} {
		f := saved(t, hook.Claude, content)
		_, err := f.Install(words)
		if err == nil || !strings.Contains(err.Error(), cause) || text(f.Path) != content || len(must(os.ReadDir(filepath.Dir(f.Path)))) != 1 {
			t.Errorf("%q: %v", content, err)
		}
	}
}

func TestLinksAndModesSurvive(t *testing.T) {
	target, link := saved(t, hook.Claude, theirs), File{hook.Claude, filepath.Join(t.TempDir(), "link.json")}
	if os.Chmod(target.Path, 0o640) != nil || os.Symlink(target.Path, link.Path) != nil {
		t.Fatal("cannot prepare")
	}
	change := must(link.Install(words))
	if must(os.Readlink(link.Path)) != target.Path || text(target.Path) == theirs || must(os.Stat(target.Path)).Mode() != 0o640 ||
		must(os.Stat(change.Backup)).Mode() != 0o600 || len(must(os.ReadDir(filepath.Dir(target.Path)))) != 1 {
		t.Errorf("it did %+v", change)
	}
}

func TestTheShellGetsEachWordAsItIs(t *testing.T) {
	const odd = `/a b/it's "$(echo x)" ;&*\é`
	f := saved(t, hook.Cursor, "")
	must(f.Install([]string{"printf", "%s", odd}))
	var file struct {
		Hooks map[string][]struct {
			Command string `json:"command"`
		} `json:"hooks"`
	}
	if err := json.Unmarshal([]byte(text(f.Path)), &file); err != nil {
		t.Fatal(err)
	}
	if got := string(must(exec.CommandContext(t.Context(), "sh", "-c", file.Hooks["stop"][0].Command).Output())); got != odd {
		t.Errorf("the shell saw %s", got)
	}
	if _, err := f.Install([]string{"/a\nb/fabric-code"}); err == nil {
		t.Error("a path with a line break was taken")
	}
}
