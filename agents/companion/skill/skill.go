// Package skill is the Agent Skill that tells a coding assistant when to use each of fabric-code's tools.
package skill

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/fabric-intelligence/fabric/api"
)

// Name is the skill's, and so its folder's.
const Name = "fabric-code"

// Text is its SKILL.md.
//
//go:embed SKILL.md
var Text string

// Path returns where a harness looks for the user's copy of the skill.
func Path(harness string) (string, error) {
	folder, known := map[string]string{"claude": ".claude", "codex": ".agents", "cursor": ".cursor"}[harness]
	if !known {
		return "", fmt.Errorf("%q is no harness; name claude, codex or cursor", harness)
	}
	user, err := os.UserHomeDir()
	dir := filepath.Join(user, folder)
	if moved := os.Getenv("CLAUDE_CONFIG_DIR"); harness == "claude" && moved != "" {
		dir, err = moved, nil
	}
	return filepath.Join(dir, "skills", Name, "SKILL.md"), err
}

// Installed is what [Install] did.
type Installed struct {
	Path    string `json:"path"`
	Changed bool   `json:"changed"`
	Backup  string `json:"backup,omitzero"`
}

// Install writes the skill. A file that says something else is replaced only by force, and is then kept beside it.
func Install(path string, force bool) (Installed, error) {
	done := Installed{Path: path}
	old, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = os.MkdirAll(filepath.Dir(path), 0o755)
	case err != nil:
	case bytes.Equal(plain(old), plain([]byte(Text))):
		return done, nil
	case !force:
		err = fmt.Errorf("%s was edited, or is another version's; compare it with `fabric-code skill`, or add --force, which keeps a backup", path)
	default:
		done.Backup = fmt.Sprintf("%s.%s.bak", path, api.DigestOf(old).Short())
		err = os.WriteFile(done.Backup, old, 0o600)
	}
	if err != nil {
		return done, err
	}
	done.Changed = true
	return done, os.WriteFile(path, []byte(Text), 0o644)
}

// plain undoes what an editor does in saving a text.
func plain(data []byte) []byte {
	text, _ := api.Text(data) // what is no text equals no skill
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
}
