// Package advice answers from what a workspace knows. An answer is a model's words about untrusted text: it is
// shown to a person, and nothing acts on it.
package advice

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/advice/window"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge"
	"github.com/fabric-intelligence/fabric/plane/internal/lineage"
	"github.com/fabric-intelligence/fabric/plane/internal/memory"
	"github.com/fabric-intelligence/fabric/plane/internal/model/gateway"
	"github.com/fabric-intelligence/fabric/plane/internal/search/terms"
	"github.com/fabric-intelligence/fabric/plane/internal/skill"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
	"github.com/fabric-intelligence/fabric/plane/internal/weave"
)

const (
	// So many passages, memories and excerpts of skills are candidates.
	passages, memories, excerpts = 16, 6, 6
	// tries bounds the calls for one question, after a prompt that overflows or an answer whose citations fail.
	tries = 3
)

// An Adviser answers one workspace's questions.
type Adviser struct {
	Workspace *transition.Workspace
	Gateway   *gateway.Gateway
	Knowledge *knowledge.Base
	Memories  *memory.Library
	Skills    *skill.Library
	Weave     *weave.Loom
	Lineage   *lineage.Graph
}

// Search ranks the knowledge base's passages, with those that the lineage leads to if that is asked for.
func (a *Adviser) Search(ctx context.Context, reader knowledge.Reader, s api.Search) (record.Found, error) {
	q, err := a.Knowledge.Query(ctx, reader, s)
	if err != nil {
		return record.Found{}, err
	}
	found, err := a.Knowledge.Search(ctx, reader, q, knowledge.In(s.Collection))
	if err == nil && s.Follow {
		found.Hits, err = a.Lineage.Follow(ctx, reader, s.Query, knowledge.In(s.Collection), found.Hits, q.K)
	}
	return found, err
}

// Ask answers a question with citations, or gives its passages, or says that there is a gap.
func (a *Adviser) Ask(ctx context.Context, reader knowledge.Reader, question api.Question) (record.Advice, error) {
	bundle, err := a.Workspace.Bundle(ctx)
	if err != nil {
		return record.Advice{}, err
	}
	reader.Local = question.Local
	g, err := a.ground(ctx, reader, question)
	if err != nil {
		return record.Advice{}, err
	}
	settings := bundle.Settings.Knowledge.Answer
	lane, server, why := a.serving(ctx, reader, settings.Lanes)
	size, reserved := settings.Prompt+settings.Output, settings.Output
	if lane != "" {
		size, reserved = min(size, server.Card.Context), min(reserved, server.Card.Context/4)
	}
	p, err := g.fit(size, reserved)
	if errors.Is(err, window.ErrNoRoom) && lane != "" {
		lane, why = "", fmt.Errorf("the question is too long for %s", server.Card.Name)
		p, err = g.fit(settings.Prompt+settings.Output, settings.Output)
	}
	switch {
	case err != nil:
		return record.Advice{}, api.Invalidf("the question is too long; ask a shorter one, or raise knowledge.answer.prompt in the policy's data")
	case len(p.Passages) == 0 && len(g.skills)+len(g.evidence)+len(g.learnt) > 0 && lane != "":
		return p.end(record.Gap, "no passage fits the window of "+server.Card.Name), nil
	case len(p.Passages) == 0:
		return p.end(record.Gap, "no source or memory is about this"), nil
	case lane != "":
		return a.answer(ctx, reader, lane, g, p)
	case 2*len(p.Unmatched) > len(terms.Parse(question.Question).Words):
		return p.end(record.Gap, "no source or memory has most of its words"), nil
	default:
		return p.end(record.OnlyPassages, why.Error()), nil
	}
}

// serving returns the first lane that a model serves, or why none does.
func (a *Adviser) serving(ctx context.Context, reader knowledge.Reader, lanes []string) (lane string, server gateway.Server, why error) {
	for _, lane := range lanes {
		server, err := a.Gateway.Serving(ctx, reader.Caller, lane)
		if err == nil {
			return lane, server, nil
		} else if !errors.Is(err, gateway.ErrEmptyLane) {
			why = cmp.Or(why, err)
		}
	}
	return "", server, cmp.Or(why, fmt.Errorf("no model is in the lanes %s; add one, as with `fabric model discover OLLAMA_URL | fabric model add -`", strings.Join(lanes, " or ")))
}

// ground retrieves all that might go into the prompt.
func (a *Adviser) ground(ctx context.Context, reader knowledge.Reader, question api.Question) (g grounds, err error) {
	g.question = question.Question
	asked := question.Question
	if question.Conversation != "" {
		if g.conversation, err = a.conversation(ctx, reader, question.Conversation); err != nil {
			return g, err
		}
		// "And for icons?" is about whatever was asked before it.
		for _, turn := range slices.Backward(g.conversation.Said) {
			if turn.Role == "user" {
				if both := asked + "\n" + turn.Text; len(terms.Parse(asked).Words) < followUp && len(both) <= api.MaxQueryBytes && strings.TrimSpace(asked) != "" {
					asked = both
				}
				break
			}
		}
	}
	q, err := a.Knowledge.Query(ctx, reader, api.Search{Query: asked, K: passages})
	if err != nil {
		return g, err
	}
	within := knowledge.In(question.Collection)
	found, err := a.Knowledge.Search(ctx, reader, q, within)
	if err != nil {
		return g, err
	}
	if g.evidence, err = a.Lineage.Follow(ctx, reader, asked, within, found.Hits, passages); err != nil {
		return g, err
	}
	q.K = memories
	learnt, err := a.Memories.Search(ctx, reader, q, "")
	if err != nil {
		return g, err
	}
	q.K = excerpts
	skills, err := a.Skills.Search(ctx, reader, q, nil)
	g.mode, g.learnt, g.skills = found.Mode, Fitting(asked, learnt.Hits), Fitting(asked, skills.Hits)
	own := terms.Parse(question.Question).Words
	g.unmatched = slices.DeleteFunc(found.Unmatched, func(word string) bool {
		return !slices.Contains(learnt.Unmatched, word) || !slices.Contains(skills.Unmatched, word) ||
			!slices.ContainsFunc(own, func(w terms.Word) bool { return w.Text == word })
	})
	return g, err
}

// followUp words are too few to be a question by themselves.
const followUp = 4

// Fitting drops the hits that are not about a question. Something is always nearest, and memories and skills are mostly about other things.
func Fitting(question string, hits []record.Retrieved) []record.Retrieved {
	return slices.DeleteFunc(hits, func(hit record.Retrieved) bool { return !shares(question, hit.Heading+" "+hit.Text) })
}

// shares reports whether a text has a third of a question's words, or one of its identifiers.
func shares(question, text string) bool {
	q := terms.Parse(question)
	found := q.Found(text)
	return len(found) > 0 && 3*len(found) >= len(q.Words) || slices.ContainsFunc(found, func(w terms.Word) bool { return w.Exact })
}

func (a *Adviser) conversation(ctx context.Context, reader knowledge.Reader, id string) (view record.ConversationView, err error) {
	var c record.Conversation
	if api.CheckName(id) == nil {
		c, err = transition.Get[record.Conversation](ctx, a.Workspace, id)
	}
	if err != nil {
		return view, err
	}
	if c.State != record.Open || !reader.May(engine.Resource{Key: api.Key{Kind: record.KindConversation, ID: id}, Owner: c.Principal}) {
		return view, api.Problemf(http.StatusNotFound, "you have no conversation %.40q; `fabric weave list` has yours", id)
	}
	return a.Weave.View(ctx, c, weave.Working)
}
