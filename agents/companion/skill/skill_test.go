package skill

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
)

func TestItIsAnAgentSkill(t *testing.T) {
	var front struct {
		Name        string `json:"name"`
		Description string `json:"description"`
	}
	parts := strings.SplitN(string(plain([]byte(Text))), "---\n", 3)
	if err := api.UnmarshalFile([]byte(parts[1]), &front); err != nil || parts[0] != "" {
		t.Fatalf("it does not start with front matter: %v", err)
	}
	if front.Name != Name || front.Description == "" || len(front.Description) > 1024 {
		t.Errorf("got %+v", front)
	}
}

func TestEachHarnessHasItsFolder(t *testing.T) {
	user := t.TempDir()
	t.Setenv("HOME", user)
	t.Setenv("USERPROFILE", user)
	for _, c := range []struct{ harness, moved, want string }{
		{"claude", "", ".claude"}, {"claude", filepath.Join(user, "work"), "work"}, {"codex", user, ".agents"}, {"cursor", user, ".cursor"},
	} {
		t.Setenv("CLAUDE_CONFIG_DIR", c.moved)
		if got, err := Path(c.harness); err != nil || got != filepath.Join(user, c.want, "skills", "fabric-code", "SKILL.md") {
			t.Errorf("%+v: got %s, %v", c, got, err)
		}
	}
}

func TestInstallKeepsAnEdit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "skills", Name, "SKILL.md")
	read := func(path string) string { data, _ := os.ReadFile(path); return string(data) }
	over := func(text string, force bool) (Installed, error) {
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		return Install(path, force)
	}
	if done, err := Install(path, false); err != nil || !done.Changed || read(path) != Text {
		t.Fatalf("a first install: %+v, %v", done, err)
	}
	if done, err := over("\ufeff"+strings.ReplaceAll(string(plain([]byte(Text))), "\n", "\r\n"), false); err != nil || done.Changed {
		t.Errorf("as Notepad saves it: %+v, %v", done, err)
	}
	edited := Text + "Run make first.\n"
	if _, err := over(edited, false); err == nil || !strings.Contains(err.Error(), "--force") || read(path) != edited {
		t.Errorf("an edited file: %v", err)
	}
	if done, err := over(edited, true); err != nil || read(path) != Text || read(done.Backup) != edited {
		t.Errorf("by force: %+v, %v", done, err)
	}
}
