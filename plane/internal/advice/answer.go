package advice

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge"
	"github.com/fabric-intelligence/fabric/plane/internal/model/gateway"
)

// reminder follows the question after an answer whose citations failed.
const reminder = "\nEnd each sentence with the number of one of the passages above, in square brackets."

// answer has a model answer. What it says is passed on only if it cites passages, and none that it was not given.
func (a *Adviser) answer(ctx context.Context, reader knowledge.Reader, lane string, g grounds, p prompt) (record.Advice, error) {
	reminded := false
	for range tries {
		text := p.text
		if reminded {
			text += reminder
		}
		reply, err := a.Gateway.Say(ctx, reader.Caller, api.ChatRequest{Model: lane, MaxTokens: p.Context.Reserved, Temperature: new(0.0), Messages: []api.ChatMessage{
			{Role: "system", Content: api.Say(policy)}, {Role: "user", Content: api.Say(text)},
		}})
		if gateway.Overflowed(err) { // the estimate was low
			if shorter, fitErr := g.fit(p.Context.Reserved+p.Context.Prompt.Count*2/3, p.Context.Reserved); fitErr == nil && len(shorter.Passages) > 0 {
				p = shorter
				continue
			}
		}
		if err != nil {
			return p.end(record.OnlyPassages, fmt.Sprintf("the call failed (%v); see `fabric model status`", err)), ctx.Err()
		}
		p.Model, p.Location, p.Call = reply.Model, reply.Fabric.Location, reply.Fabric.Call
		if !reply.Usage.Estimated {
			p.Context.Prompt = record.Tokens{Count: reply.Usage.PromptTokens, Exact: true}
		}
		said := strings.TrimSpace(reply.Choices[0].Message.Text())
		cited, err := citations(said, len(p.Passages))
		switch {
		case strings.HasPrefix(strings.TrimLeft(said, "*`\""), notKnown) || strings.Contains(said, notKnown) && len(cited) == 0:
			return p.end(record.Gap, reply.Model+" found no answer in the passages"), nil
		case err == nil:
			return a.accept(ctx, reader, p, said, cited, *reply.Choices[0].FinishReason)
		case reminded:
			p.Withheld = true
			return p.end(record.Gap, fmt.Sprintf("the answer of %s is withheld, since %v", reply.Model, err)), nil
		}
		reminded = true
	}
	return p.end(record.OnlyPassages, "the prompt kept overflowing the model's window; check the context on its card"), nil
}

// accept checks that what is cited has not been changed or removed while the model wrote.
func (a *Adviser) accept(ctx context.Context, reader knowledge.Reader, p prompt, said string, cited []int, finish string) (record.Advice, error) {
	if err := a.Workspace.Sync(ctx); err != nil {
		return record.Advice{}, err
	}
	for _, hit := range p.Passages {
		if !a.Stands(ctx, reader, hit) {
			p.Passages = nil
			return p.end(record.Gap, hit.Source+" was changed or removed meanwhile; ask again"), nil
		}
	}
	p.Answer, p.Citations = said, cited
	if finish == "length" {
		return p.end(record.Answered, "it stops at its limit of tokens"), nil
	}
	return p.end(record.Answered, ""), nil
}

// Stands reports whether the source, the memory or the skill of a hit is still as it was retrieved. Sync the workspace first.
func (a *Adviser) Stands(ctx context.Context, reader knowledge.Reader, hit record.Retrieved) bool {
	switch {
	case hit.Authority != "":
		return a.Knowledge.Has(hit.ID, hit.Provenance.Revision)
	case api.ParseKey(hit.Source).Kind == record.KindSkill:
		return a.Skills.Has(record.Pin{Name: hit.ID, Digest: hit.Provenance.Digest})
	default:
		m, err := a.Memories.Show(ctx, reader, hit.ID)
		return err == nil && m.Provenance.Revision == hit.Provenance.Revision
	}
}

var (
	// An index in code is no citation, and nor is the line of a passage that a model repeats.
	uncited  = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`" + `|\[\d+\] +\(\w+\) +"`)
	brackets = regexp.MustCompile(`[\[【]\s*(\d+(?:\s*[,;–-]\s*\d+)*)\s*[\]】]`)
	number   = regexp.MustCompile(`\d+`)
)

// citations returns the passages that an answer cites, in order.
func citations(answer string, given int) (cited []int, err error) {
	for _, group := range brackets.FindAllStringSubmatch(uncited.ReplaceAllString(answer, ""), -1) {
		var listed []int
		for _, digits := range number.FindAllString(group[1], -1) {
			n, _ := strconv.Atoi(digits) // one that is too large is out of range too
			listed = append(listed, n)
		}
		// [0, 255] and [512, 512] are values.
		if least := slices.Min(listed); len(listed) == 1 || 1 <= least && least <= given {
			cited = append(cited, listed...)
		}
	}
	if i := slices.IndexFunc(cited, func(n int) bool { return n < 1 || n > given }); i >= 0 {
		err = fmt.Errorf("it cites a passage %d, and there is none", cited[i])
	}
	if len(cited) == 0 {
		err = errors.New("it cites no passage")
	} else if !strings.ContainsFunc(brackets.ReplaceAllString(answer, ""), func(r rune) bool { return !strings.ContainsRune(" \n.,", r) }) {
		err = errors.New("it says nothing")
	}
	return slices.Compact(slices.Sorted(slices.Values(cited))), err
}
