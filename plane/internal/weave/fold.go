package weave

import (
	"slices"

	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
)

// due returns the turns to archive next, once there are enough.
func due(c record.Conversation, settings *engine.KnowledgeSettings) []record.TurnLine {
	old := slices.DeleteFunc(slices.Clone(c.Turns), func(t record.TurnLine) bool { return t.Pinned || t.Turn+settings.Weave.Recent > c.Count })
	if len(old) < settings.Weave.Fold {
		return nil
	}
	return old[:settings.Weave.Fold]
}

func numbers(turns []record.TurnLine) (all []int) {
	for _, t := range turns {
		all = append(all, t.Turn)
	}
	return all
}
