package memory

import (
	"context"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

func (*Library) prepareNote(_ context.Context, _ transition.Call, r api.TeachMemory) (_ api.TeachMemory, err error) {
	if r.About, err = scope(r.About); err != nil {
		return r, err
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
