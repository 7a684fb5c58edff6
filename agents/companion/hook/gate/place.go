package gate

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/worktree"
)

// maxBranch is as many characters as [api.AskCommand] takes.
const maxBranch = 255

var errTwoRepositories = errors.New("it acts in more than one repository; run one command for each")

// A place is the checkout that a call acts in.
type place struct {
	worktree.Tree
	worktree.Destination
}

// place finds the Git repository around the folder that the call acts in, or else that folder. Where neither
// exists yet, or the call only deletes outside any repository, it is found from the folder that the call starts in.
func (c call) place(ctx context.Context) (p place, err error) {
	var root string
	for _, dir := range c.Dirs {
		top := worktree.Enclosing(dir)
		if top == "" {
			top, _ = worktree.Root(ctx, dir)
		}
		if top != "" && root != "" && top != root && cmp.Or(worktree.Enclosing(top), worktree.Enclosing(root)) != "" {
			return p, errTwoRepositories
		}
		root = cmp.Or(root, top)
	}
	if len(c.Dirs) == 0 {
		root = worktree.Enclosing(c.DeleteDir)
	}
	if p.Tree, err = worktree.Look(ctx, cmp.Or(root, worktree.Enclosing(c.dir), c.dir)); err == nil {
		p.Destination, err = p.Tree.Destination(ctx)
	}
	return p, err
}

func (p place) checkout() api.Checkout {
	return api.Checkout{Repository: p.Name, Commit: p.Head, State: p.State}
}

// branch returns its name as the plane takes it.
func (p place) branch() string {
	name := []rune(strings.ToValidUTF8(p.Branch, "\uFFFD"))
	if len(name) > maxBranch {
		name = append(name[:maxBranch-1], '…')
	}
	return string(name)
}

// within returns a path from the top, with slashes.
func (p place) within(path string) string {
	if name, err := filepath.Rel(p.Root, worktree.Resolve(path)); err == nil {
		path = name
	}
	return filepath.ToSlash(path)
}
