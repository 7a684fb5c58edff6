package worker

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/fabric-intelligence/fabric/agents/worker/roots"
	"github.com/fabric-intelligence/fabric/agents/worker/setups"
	"github.com/fabric-intelligence/fabric/attestors/credential"
)

// ErrNotEnrolled means that a home holds no agent.
var ErrNotEnrolled = errors.New("no agent is enrolled")

// A home is the agent's own folder, as an absolute path. It may be a fabric home too,
// so its files have names that fabric does not use.
type home string

func homeAt(dir string) (home, error) {
	abs, err := filepath.Abs(dir)
	return home(abs), err
}

func (h home) file(name string) string { return filepath.Join(string(h), name) }
func (h home) parent() string          { return filepath.Dir(string(h)) }
func (h home) credentialFile() string  { return h.file("agent-credential.json") }
func (h home) configFile() string      { return h.file("agent.yaml") }
func (h home) journalFile() string     { return h.file("agent-journal.db") }
func (h home) noteFile() string        { return h.file("agent-status.json") }
func (h home) pauseFile() string       { return h.file("agent-paused") }
func (h home) scratch() string         { return h.file("agent-scratch") }
func (h home) memory() string          { return h.file("agent-memory") }

// enrolled returns the home at dir, and its credential.
func enrolled(dir string) (home, *credential.Credential, error) {
	h, err := homeAt(dir)
	if err != nil {
		return h, nil, err
	}
	c, err := credential.Load(h.credentialFile())
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w in %s; run `fabric-agent enroll URL INVITATION --root NAME=DIR`, or name another --home", ErrNotEnrolled, h)
	}
	return h, c, err
}

// HomeIn returns dir, unless no agent is enrolled there and one is in its folder "agent", where a quickstart puts it.
func HomeIn(dir string) string {
	inner := filepath.Join(dir, "agent")
	if _, err := os.Stat(home(dir).credentialFile()); errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(home(inner).credentialFile()); err == nil {
			return inner
		}
	}
	return dir
}

// guard lists the agent's secrets, and those of a fabric home that is this one, the one
// around it, or the user's own.
func (h home) guard() roots.Guard {
	g := roots.Guard{Homes: []string{string(h), h.parent()}, Private: append(setups.Home(h).Folders(), h.scratch(), h.memory(), h.file(RecordingFolder))}
	fabrics := []string{string(h), h.parent()}
	if dir, err := credential.DefaultHome("fabric"); err == nil {
		fabrics = append(fabrics, dir)
	}
	for _, dir := range fabrics {
		g.Private = append(g.Private, filepath.Join(dir, "identities"), filepath.Join(dir, "plane"))
	}
	return g
}

// locate returns c at the server given or, without one, wherever its plane serves now.
func (h home) locate(c credential.Credential, server string) *credential.Credential {
	if server != "" {
		c.Server = server
	} else {
		c.Locate(h.parent())
		c.Locate(string(h))
	}
	return &c
}

func (h home) paused() bool {
	_, err := os.Lstat(h.pauseFile())
	return err == nil
}

// SetPaused stops the agent in home from taking work, or lets it again. It holds whether
// or not the agent is running, and running work finishes.
func SetPaused(home string, paused bool) error {
	h, _, err := enrolled(home)
	switch {
	case err != nil:
		return err
	case paused:
		return os.WriteFile(h.pauseFile(), nil, 0o600)
	default:
		return os.RemoveAll(h.pauseFile())
	}
}
