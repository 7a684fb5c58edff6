// Package readiness takes read-only snapshots of the repositories among an agent's roots.
// They say whether a workstation was ready for work. They are never steps, and name no file.
package readiness

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/agents/provider/git"
	"github.com/fabric-intelligence/fabric/agents/provider/perforce"
	"github.com/fabric-intelligence/fabric/agents/recorder/feed"
	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/agents/worker/setups"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/redact"
)

const (
	// limit bounds one round, since the end of a recording waits for it.
	limit = 10 * time.Second
	// maxRepositories is how many snapshots of one source a Task Workspace shows.
	maxRepositories = 20
)

// A Checker looks through the providers that the workstation has set up and allows.
type Checker struct {
	Home    string
	Options worker.Options
	Roots   []worker.Root
	Allows  func(provider string) bool
}

// state is all that is kept of a provider's outputs. The first group is Git's, and the second Perforce's.
type state struct {
	Branch     string `json:"branch,omitzero"`
	InProgress string `json:"in_progress,omitzero"`
	Upstream   *struct {
		Ahead  int `json:"ahead"`
		Behind int `json:"behind"`
	} `json:"upstream,omitzero"`

	Have   *int `json:"have,omitzero"`
	Behind *int `json:"behind,omitzero"`

	Head  api.JSON `json:"head"`
	Total int      `json:"total"`
	// When is start or stop.
	When string `json:"when"`
}

// Look puts a snapshot of each repository into q. Where there is none, it says nothing.
func (c Checker) Look(ctx context.Context, q *feed.Queue, when string) {
	names, _ := setups.Home(c.Home).Names() // what cannot be read is not set up
	var all []api.Path
	for _, root := range c.Roots {
		all = append(all, api.Path(root.Name+":."))
	}
	bounded, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	look := func(provider, argument string, folders []api.Path, more ...string) {
		seen, failed := false, api.Path("")
		for _, folder := range folders[:min(len(folders), maxRepositories)] {
			o, err := c.snapshot(bounded, provider, append(more, argument+"="+string(folder)), when)
			name, _ := redact.Likely(string(folder))
			o.Subject = observe.Subject{Type: "repository", ID: q.ID(provider, string(folder)), Name: name}
			switch {
			case ctx.Err() != nil:
				return
			case err == nil && o.Check() == nil:
				seen = true
				q.Put(o)
			case !errors.Is(err, perforce.ErrOutside):
				failed = folder
			}
		}
		if failed != "" {
			q.Put(observe.Reporting(provider, observe.Readiness, observe.Failed, fmt.Sprintf(
				"a readiness check in the root %s failed; see why with `fabric-agent check %s.status %s=ROOT:FOLDER --root ROOT=DIR`", failed.Root(), provider, argument)))
		} else if seen {
			q.Put(observe.Reporting(provider, observe.Readiness, observe.Ended, ""))
		}
	}
	switch repositories := c.repositories(); {
	case repositories == nil || !c.Allows(git.Name):
	case slices.Contains(names, git.Name):
		look(git.Name, "repo", repositories, "limit=1")
	default:
		q.Put(observe.Reporting(git.Name, observe.Readiness, observe.Waiting, "for readiness checks, run `fabric-agent provider add git --author AUTHOR`"))
	}
	if slices.Contains(names, perforce.Name) && c.Allows(perforce.Name) {
		look(perforce.Name, "folder", all)
	}
}

// repositories returns Git's, at or just below the top of each root.
func (c Checker) repositories() (all []api.Path) {
	for _, root := range c.Roots {
		for _, rel := range Shallow(root.Dir, func(dir string) bool { _, err := os.Lstat(filepath.Join(dir, ".git")); return err == nil }) {
			if path, err := api.ParsePath(root.Name + ":" + rel); err == nil {
				all = append(all, path)
			}
		}
	}
	return all
}

// Shallow returns "." if dir matches, and else the names of the folders in it that do.
func Shallow(dir string, match func(dir string) bool) (names []string) {
	if match(dir) {
		return []string{"."}
	}
	entries, _ := os.ReadDir(dir) // one that cannot be read has none
	for _, entry := range entries {
		if entry.IsDir() && match(filepath.Join(dir, entry.Name())) {
			names = append(names, entry.Name())
		}
	}
	return names
}

func (c Checker) snapshot(ctx context.Context, provider string, arguments []string, when string) (observe.Observation, error) {
	o := observe.Observation{Application: provider, Source: observe.Readiness, Kind: observe.Snapshot}
	outputs, err := worker.Check(ctx, func() (string, error) { return c.Home, nil }, c.Options, c.Roots, provider+".status", arguments)
	if err != nil {
		return o, err
	}
	s := state{When: when}
	if err := json.Unmarshal(outputs, &s); err != nil {
		return o, err
	}
	s.Branch, _ = redact.Likely(s.Branch)
	o.State, err = api.Marshal(s)
	return o, err
}
