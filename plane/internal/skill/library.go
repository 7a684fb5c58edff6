package skill

import (
	"context"

	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge"
	"github.com/fabric-intelligence/fabric/plane/internal/search"
	"github.com/fabric-intelligence/fabric/plane/internal/search/keeper"
)

// A Library is one workspace's skills. It is the [search.Corpus] of its own index.
type Library struct {
	Index *keeper.Keeper
}

// New returns that of a workspace whose ledger is not yet running.
func New(ctx context.Context, config keeper.Config) (l *Library, err error) {
	l = new(Library)
	l.Index, err = keeper.New(ctx, config, "skills", l)
	return l, err
}

// Stamps implements [search.Corpus].
func (*Library) Stamps(context.Context) (map[string]string, error) { return nil, nil }

// Read implements [search.Corpus].
func (*Library) Read(context.Context, string) (search.Item, error) { return search.Item{}, nil }

// Search ranks the excerpts that a reader may see. With pins, they are only of those very revisions.
func (*Library) Search(context.Context, knowledge.Reader, search.Query, []record.Pin) (record.Found, error) {
	return record.Found{}, nil
}

// View returns a skill with its description, and what it waits for.
func (*Library) View(_ context.Context, s record.Skill) (record.SkillView, error) {
	return record.SkillView{Skill: s}, nil
}
