package memory

import (
	"cmp"
	"context"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

func (l *Library) prepareNote(ctx context.Context, _ transition.Call, r api.TeachMemory) (_ api.TeachMemory, err error) {
	if r.About, err = scope(r.About); err != nil {
		return r, err
	}
	// A note about a misspelt name would never be recalled with it.
	if key := api.ParseKey(r.About); key.Kind == record.KindCapability || key.Kind == record.KindGraph {
		if about, err := l.workspace.Record(ctx, key); err != nil || about.Version == 0 {
			return r, cmp.Or(err, api.Invalidf("there is no %s %.80q; `fabric get %[1]s` lists them", key.Kind, key.ID))
		}
	}
	blob, err := knowledge.Words(r.Text, "")
	r.Content = &blob
	return r, err
}

func (l *Library) prepareCorrection(ctx context.Context, _ transition.Call, r api.CorrectMemory) (api.CorrectMemory, error) {
	blob, err := knowledge.Words(r.Text, "")
	r.Content = &blob
	if err != nil {
		return r, err
	}
	return r, l.check(ctx, r.Memory)
}

func (l *Library) prepareRemoval(ctx context.Context, _ transition.Call, r api.RemoveMemory) (api.RemoveMemory, error) {
	return r, l.check(ctx, r.Memory)
}

// check refuses the key of a record from which nothing was learnt. A note has a record of its own, which the gate reads.
func (l *Library) check(ctx context.Context, id string) error {
	all, err := l.all(ctx)
	if err == nil && strings.Contains(id, "/") && all[id] == nil {
		return errNoMemory(id)
	}
	return err
}
