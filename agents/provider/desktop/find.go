package desktop

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/agents/provider/desktop/atspi"
)

const (
	// maxSearched bounds a search, at some seconds of an application's time.
	maxSearched = 5000
	// nameTimeout is how long applications have to say their names, so that one that hangs stops no search.
	nameTimeout = 3 * time.Second
)

var (
	windows = []string{"frame", "dialog"}
	items   = []string{"page tab", "list item", "tree item"}
	// closed has the roles that are never looked into, since to select something there is to operate it.
	closed = []string{"menu bar", "menu", "popup menu", "combo box"}

	errAbsent    = errors.New("nothing matches the selector")
	errAmbiguous = errors.New("more than one thing matches the selector; add a name, or a step for its window")
)

// A selector names something by its role and name, after those of any of its ancestors.
type selector []struct {
	Role string `json:"role"`
	Name string `json:"name"`
}

func (s selector) role() string { return s[len(s)-1].Role }

func (s selector) check() error {
	if all := slices.Concat(windows, items); len(s) == 0 || !slices.Contains(all, s.role()) {
		return provider.BadInput("a selector ends in one of %s; navigation operates no other control", strings.Join(all, ", "))
	}
	return nil
}

// find returns the one thing that matches. It searches everything, since a first match proves nothing of a second.
func find(ctx context.Context, bus *atspi.Bus, r request) (target, error) {
	roots, err := instances(ctx, bus, r.Application)
	if err != nil {
		return target{}, err
	}
	if len(roots) == 0 {
		return target{}, fmt.Errorf("%w, since it is not on the accessibility bus; start it", errAbsent)
	}
	s := search{selector: r.Selector}
	for _, root := range roots {
		if err := s.below(ctx, root, 0, true); err != nil {
			return target{}, err
		}
	}
	if s.match == nil {
		return target{}, fmt.Errorf("%w; check its roles and names", errAbsent)
	}
	return *s.match, nil
}

func instances(ctx context.Context, bus *atspi.Bus, application string) (roots []atspi.Object, _ error) {
	all, err := bus.Applications(ctx)
	ctx, cancel := context.WithTimeout(ctx, nameTimeout)
	defer cancel()
	is := make([]bool, len(all))
	var asking sync.WaitGroup
	for i, root := range all {
		asking.Go(func() { _, is[i] = root.Among(ctx, []string{application}) })
	}
	asking.Wait()
	for i, root := range all {
		if is[i] {
			roots = append(roots, root)
		}
	}
	return roots, err
}

type search struct {
	selector selector
	searched int
	match    *target
}

// below searches a parent's children, given how many steps it and its ancestors have matched.
func (s *search) below(ctx context.Context, parent atspi.Object, matched int, top bool) error {
	children, err := parent.Children(ctx)
	if err != nil {
		return unsearched(err)
	}
	window := slices.Contains(windows, s.selector.role())
	for _, child := range children {
		if s.searched++; s.searched > maxSearched {
			return unsearched(fmt.Errorf("it holds over %d things", maxSearched))
		}
		role, states, matches, err := s.examine(ctx, child, matched)
		if err != nil {
			return unsearched(err)
		}
		if slices.Contains(closed, role) || !top && !states.Has(atspi.Visible) {
			continue
		}
		next := matched
		switch {
		case matches && matched < len(s.selector)-1:
			next++
		case matches && s.match != nil:
			return errAmbiguous
		case matches:
			s.match = &target{Object: child, parent: parent, window: window}
			s.match.found = states.Has(s.match.state())
		}
		// No window is inside another, and no tab among a table's cells.
		if window || s.selector.role() == "page tab" && states.Has(atspi.ManagesDescendants) {
			continue
		}
		if err := s.below(ctx, child, next, false); err != nil {
			return err
		}
	}
	return nil
}

func (s *search) examine(ctx context.Context, o atspi.Object, step int) (role string, states atspi.States, matches bool, err error) {
	if role, err = o.Role(ctx); err == nil {
		states, err = o.States(ctx)
	}
	want := s.selector[step]
	if matches = role == want.Role; err == nil && matches && want.Name != "" {
		matches, err = o.Named(ctx, want.Name)
	}
	return role, states, matches, err
}

func unsearched(err error) error {
	return fmt.Errorf("it could not all be searched (%w); try again, or go there by hand", err)
}
