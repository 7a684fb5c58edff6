package model

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// The variables that set a plane's [Start].
const (
	modeVariable   = "FABRIC_AI_EXECUTION_POLICY"
	lockVariable   = modeVariable + "_LOCK"
	adviceVariable = "FABRIC_ADVICE"
)

// Start is the mode that a plane's environment gives. The zero value gives none.
type Start struct {
	Mode   string
	Locked bool
	// Muted switches off all advice from models.
	Muted bool
}

// StartFrom reads an environment.
func StartFrom(getenv func(string) string) (s Start, err error) {
	s.Mode = strings.ToLower(strings.TrimSpace(getenv(modeVariable)))
	if s.Mode != "" && !slices.Contains(api.Modes, s.Mode) {
		return s, fmt.Errorf("%s is %.40q; it takes local, hybrid or cloud", modeVariable, s.Mode)
	}
	if s.Locked, err = strconv.ParseBool(cmp.Or(strings.TrimSpace(getenv(lockVariable)), "0")); err != nil {
		return s, fmt.Errorf("%s is %.40q; it takes 1 or 0", lockVariable, getenv(lockVariable))
	}
	switch advice := strings.ToLower(strings.TrimSpace(getenv(adviceVariable))); advice {
	case "off", "0", "false":
		s.Muted = true
	case "", "on", "1", "true":
	default:
		return s, fmt.Errorf("%s is %.40q; it takes on or off", adviceVariable, advice)
	}
	if s.Locked {
		s.Mode = cmp.Or(s.Mode, api.Local)
	}
	return s, nil
}

// Lock is what the gates are told of a [Start].
type Lock struct {
	Locked string `json:"locked" doc:"The mode that the plane's environment fixes, if any."`
	Muted  bool   `json:"muted,omitzero" doc:"That environment switches advice off."`
}

// Lock returns what is fixed.
func (s Start) Lock() Lock {
	if s.Locked {
		return Lock{s.Mode, s.Muted}
	}
	return Lock{Muted: s.Muted}
}

// Watch shows the lock to each change of mode. Call it before the ledger runs.
func (s Start) Watch(w *transition.Workspace) {
	transition.Surveys(w, func(context.Context, api.SetMode) (transition.Survey, error) {
		return transition.Survey{Observed: s.Lock()}, nil
	})
}

// Apply asks for the mode, unless a plane has been started with it before: an admin's later choice then stands.
func (s Start) Apply(ctx context.Context, w *transition.Workspace) error {
	routing, err := transition.Get[record.Routing](ctx, w, w.Name)
	if err != nil || s.Mode == "" || routing.Start == s.Mode && (!s.Locked || routing.Mode == s.Mode) {
		return err
	}
	result, err := w.Do(ctx, transition.AsPlane, api.SetMode{Mode: s.Mode})
	switch {
	case err != nil:
		return err
	case result.Verdict != api.Allow:
		w.Log.Warn(modeVariable+" was not applied", "error", result.Err())
	case api.Unbounded(result.Decision):
		w.Log.Warn(api.NoBudget, "mode", s.Mode)
	}
	return nil
}

type modeFacts struct {
	Routing transition.Row[record.Routing] `json:"routing"`
	Budget  transition.Row[record.Budget]  `json:"budget"`
}

var setMode = transition.Action[api.SetMode, modeFacts]{
	AsGateSays: true,
	Observed:   Lock{},
	Gather: func(d *transition.Draft, _ api.SetMode, f *modeFacts) error {
		f.Routing.Load(d, d.Workspace.ID())
		f.Budget.Load(d, record.BudgetID(""))
		return nil
	},
}
