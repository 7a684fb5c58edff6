package definition

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// Read returns a definition as it was sealed, each pin a whole digest. The value is shared: do not change it.
func Read(ctx context.Context, w *transition.Workspace, d record.Definition) (*record.Defined, error) {
	return transition.Statement[record.Defined](ctx, w, d.Seal)
}

// Blockers returns why a definition that exists is not ready, whether or not it is enabled.
func Blockers(ctx context.Context, w *transition.Workspace, id string) ([]api.Line, error) {
	checklist, err := w.Checklist(ctx, api.EnableDefinition{Definition: id})
	return slices.DeleteFunc(checklist.Unmet, func(l api.Line) bool {
		return l.ID == "state" || l.ID == "record" || l.ID == engine.UnmetPermitted
	}), err
}

// Line returns a definition as lists show it.
func Line(ctx context.Context, w *transition.Workspace, d record.Definition) (record.DefinitionView, error) {
	view := record.DefinitionView{Definition: d}
	defined, err := Read(ctx, w, d)
	if errors.Is(err, store.ErrErased) {
		view.Blockers = []api.Line{{ID: "erased", Says: "its content is there", Detail: "it was erased", Next: "add it again, as a new version"}}
		return view, nil
	} else if err != nil {
		return view, err
	}
	view.Content = &defined.Definition
	view.Blockers, err = Blockers(ctx, w, d.ID)
	return view, err
}

// View is [Line] with the graph for each stage's first handler, or else why there is none.
func View(ctx context.Context, w *transition.Workspace, d record.Definition) (record.DefinitionView, error) {
	view, err := Line(ctx, w, d)
	if err != nil || view.Content == nil {
		return view, err
	}
	compiled, err := Compile(ctx, w, *view.Content, nil)
	if api.StatusOf(err) == http.StatusUnprocessableEntity {
		view.Fault = err.Error()
		return view, nil
	}
	view.Graph, view.File = compiled.Graph.ID(), compiled.File
	return view, err
}
