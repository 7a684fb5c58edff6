// Package roots is the agent's only way to a workstation's files.
//
// A [Root] is a folder that the workstation's user has named. A [Txn] is one
// operation's use of the roots: it hashes what is read, stages what is written, and
// publishes all of it or none. Everything goes through [os.Root].
//
// The errors of a Txn travel in receipts, so none shows where a root is.
package roots

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// A Root is a folder that operations may use, under a name.
type Root struct {
	Name     string `json:"name"`
	Dir      string `json:"dir"`
	ReadOnly bool   `json:"read_only,omitzero"`
	// Shared roots of one name are the same folder on every agent.
	Shared bool `json:"shared,omitzero"`
	// Pictures lets small likenesses of its files go to the plane, for those who approve work on them.
	Pictures bool `json:"pictures,omitzero"`

	// direct is set if others can replace the folder, so that it must not be a link when it is opened.
	direct bool
}

// Parse reads NAME=DIR[:ro][:shared][:pictures], and makes DIR absolute.
func Parse(s string) (Root, error) {
	var r Root
	r.Name, r.Dir, _ = strings.Cut(s, "=")
	for {
		if dir, ok := strings.CutSuffix(r.Dir, ":ro"); ok {
			r.Dir, r.ReadOnly = dir, true
		} else if dir, ok := strings.CutSuffix(r.Dir, ":shared"); ok {
			r.Dir, r.Shared = dir, true
		} else if dir, ok := strings.CutSuffix(r.Dir, ":pictures"); ok {
			r.Dir, r.Pictures = dir, true
		} else {
			break
		}
	}
	if r.Dir == "" {
		return Root{}, fmt.Errorf("%q is not a root: write NAME=DIR[:ro][:shared][:pictures], as in art=./pictures:ro", s)
	}
	if err := api.CheckName(r.Name); err != nil {
		return Root{}, fmt.Errorf("root %q: %w", s, err)
	}
	// Not every shell expands a tilde that follows "=".
	if home, err := os.UserHomeDir(); err == nil && (r.Dir == "~" || strings.HasPrefix(r.Dir, "~/")) {
		r.Dir = home + r.Dir[1:]
	}
	var err error
	r.Dir, err = filepath.Abs(r.Dir)
	return r, err
}

// Resolve returns the roots that can be used now, with their links resolved, and why
// each of the others cannot. It is an error for a root to overlap a writable one, or
// to reach anything that is guarded.
func Resolve(all []Root, guard Guard) (usable []Root, missing []error, err error) {
	named := map[string]bool{}
	for _, r := range all {
		if err := api.CheckName(r.Name); err != nil {
			return nil, nil, fmt.Errorf("root: %w", err)
		}
		if r.Name == api.HandoffRoot {
			return nil, nil, fmt.Errorf("root %s: that name is kept for files that are carried between a run's steps; choose another", r.Name)
		}
		if strings.HasPrefix(r.Name, record.RehearsalRoots) {
			return nil, nil, fmt.Errorf("root %s: names that start with %s are kept for sandboxes under live control; choose another", r.Name, record.RehearsalRoots)
		}
		if named[r.Name] {
			return nil, nil, fmt.Errorf("two roots are named %s; rename one", r.Name)
		}
		named[r.Name] = true
		if !filepath.IsAbs(r.Dir) {
			return nil, nil, fmt.Errorf("root %s: %q is not a full path; name the folder from the top of the disk", r.Name, r.Dir)
		}
		if r, err = r.resolve(); err != nil {
			missing = append(missing, err)
			continue
		}
		if dir := guard.exposed(r.Dir); dir != "" {
			return nil, nil, fmt.Errorf("root %s (%s) would expose %s, which holds Fabric's keys or data; choose another folder, or another --home", r.Name, r.Dir, dir)
		}
		for _, other := range usable {
			// The plane locks targets by root, so a second name for a file would dodge the lock.
			if (!r.ReadOnly || !other.ReadOnly) && overlap(r.Dir, other.Dir) {
				return nil, nil, fmt.Errorf("roots %s (%s) and %s (%s) overlap, so a write could reach one file under two names; choose separate folders, or make both read-only",
					other.Name, other.Dir, r.Name, r.Dir)
			}
		}
		usable = append(usable, r)
	}
	return usable, missing, nil
}

// Writable returns the folders of the roots that are not read-only.
func Writable(all []Root) (dirs []string) {
	for _, r := range all {
		if !r.ReadOnly {
			dirs = append(dirs, r.Dir)
		}
	}
	return dirs
}

func (r Root) resolve() (Root, error) {
	info, err := os.Stat(r.Dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return r, fmt.Errorf("root %s: %s does not exist; create the folder, or connect its disk", r.Name, r.Dir)
	case err != nil:
		return r, fmt.Errorf("root %s: %w", r.Name, err)
	case !info.IsDir():
		return r, fmt.Errorf("root %s: %s is not a folder; name the folder that holds it", r.Name, r.Dir)
	}
	r.Dir, err = filepath.EvalSymlinks(r.Dir)
	return r, err
}

// open takes the folder to be relative to within, if that is set.
func (r Root) open(within *os.Root) (*os.Root, error) {
	switch {
	case within != nil:
		return within.OpenRoot(r.Dir)
	case r.direct:
		return Enter(filepath.Dir(r.Dir), filepath.Base(r.Dir))
	}
	return os.OpenRoot(r.Dir)
}

// A Guard lists folders that no operation may reach. Those that do not exist are ignored.
type Guard struct {
	// Homes keep secrets in their own files. A root may lie below one, but not hold it.
	Homes []string
	// Private folders are secret all the way down.
	Private []string
}

// exposed returns a guarded folder that could be reached from dir, if there is one.
func (g Guard) exposed(dir string) string {
	for _, home := range g.Homes {
		if within(home, dir) {
			return home
		}
	}
	for _, private := range g.Private {
		if overlap(private, dir) {
			return private
		}
	}
	return ""
}

func overlap(a, b string) bool { return within(a, b) || within(b, a) }

// within reports whether inner is outer or lies below it. It compares folders, not
// their spellings, which links and case-insensitive disks make many.
func within(inner, outer string) bool {
	want, err := os.Stat(outer)
	if err != nil {
		return false
	}
	dir, err := filepath.EvalSymlinks(inner)
	if err != nil {
		return false
	}
	for below := ""; dir != below; below, dir = dir, filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && os.SameFile(info, want) {
			return true
		}
	}
	return false
}
