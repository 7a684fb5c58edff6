package sheets

import (
	"context"
	"errors"
	"strconv"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/agents/provider/service"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/api/rows"
)

func (r *request) write(ctx context.Context, files provider.Files) (rows.Outcome, error) {
	grid, table, err := r.tab.table(ctx, r.HeaderRow)
	if err != nil {
		return rows.Outcome{}, err
	}
	change, err := table.Plan(r.call.Capability, r.Request)
	if errors.Is(err, rows.ErrNoRow) && r.call.Step && files.DryRun() { // An earlier step may add it.
		files.Note(record.NoteFound, "false")
		return rows.Outcome{Sheet: r.tab.Title}, nil
	} else if err != nil {
		return rows.Outcome{}, refuse(err)
	}
	outcome := change.Outcome(r.tab.Title)
	if m, ok := r.tab.marked(r.call.Key); ok {
		outcome.Row, outcome.Found = change.Alike.After(m.before), true
	}
	files.Note(record.NoteFound, strconv.FormatBool(outcome.Found))
	if !outcome.Found && !change.New {
		err = r.tab.changeable(ctx, grid, change)
	}
	if err != nil || outcome.Found || files.DryRun() {
		return outcome, err
	}
	var marking []object
	if r.Unkeyed(r.call.Capability) {
		marking = r.tab.marking(r.call.Key, len(change.Alike))
	}
	if err := r.tab.write(ctx, change, marking); err != nil || !change.New {
		return outcome, err
	}
	// Others may have added rows meanwhile, and the reply does not say where this one went.
	outcome.Row, err = r.locate(ctx, len(change.Alike))
	return outcome, service.Doubt(err)
}

// locate returns the number of a row that has the cells, of which there must be more than before.
func (r *request) locate(ctx context.Context, before int) (int, error) {
	_, table, err := r.tab.table(ctx, r.HeaderRow)
	if err != nil {
		return 0, err
	}
	if alike := table.Alike(r.Request); len(alike) > before {
		return alike.After(before), nil
	}
	return 0, rows.ErrNotThere
}

// readBack goes by its mark alone for a row that was added before, since when people may have changed it.
func (r *request) readBack(ctx context.Context, found bool) error {
	if r.Unkeyed(r.call.Capability) {
		if err := r.tab.choose(ctx, r.tab.Title); err != nil {
			return err
		}
		if _, ok := r.tab.marked(r.call.Key); !ok {
			return errors.New("its metadata has no mark of the append, so a rerun would add the row again; look at the sheet")
		} else if found {
			return nil
		}
	}
	_, err := r.locate(ctx, 0)
	return err
}
