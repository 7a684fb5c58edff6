// Package window chooses what a model is shown, so that it fits with room for the answer, and accounts for the rest.
package window

import (
	"errors"
	"slices"

	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/search/terms"
)

// The sections of a prompt.
const (
	Policy   = "policy"
	Task     = "task"
	Skills   = "skills"
	Evidence = "evidence"
	Memory   = "memory"
	Recent   = "recent"
)

const (
	// markup is the tokens that a chat template puts around the messages.
	markup = 32
	// An item is irrelevant below this share of the best one's relevance, and redundant above this likeness to one that is selected.
	relevant, redundant = 0.25, 0.95
	// variety is how much of an item's worth its likeness to those before takes away.
	variety = 0.3
)

// ErrNoRoom means that what is required does not fit.
var ErrNoRoom = errors.New("the policy and the task alone do not fit the model's window")

// A Section is one kind of content.
type Section struct {
	Name  string
	Items []Item
	// Share is its claim on the room that the required sections leave, which are those without one. What it does not use goes to the others.
	Share float64
	// Ranked items are selected by relevance and variety. Others are all selected, and are wanted in their order.
	Ranked bool
}

// An Item is injected whole, or not at all.
type Item struct {
	// Text is as the model would see it, and Gist what makes it like another.
	Text, Gist string
	Relevance  float64
}

// Fit returns, for each section, the indexes of the items to inject, in the order in which they are wanted.
func Fit(window, reserved int64, sections ...Section) (injected [][]int, use record.WindowUse, err error) {
	room := window - reserved - markup
	selected, injected := make([][]int, len(sections)), make([][]int, len(sections))
	for i, s := range sections {
		selected[i] = s.choose()
		if s.Share == 0 {
			injected[i], room = selected[i], room-s.tally(selected[i]).Tokens.Count
		}
	}
	if room < 0 {
		return nil, use, ErrNoRoom
	}
	whole := room
	for _, shared := range []bool{true, false} {
		for i, s := range sections {
			limit := room
			if shared {
				limit = min(room, int64(s.Share*float64(whole)))
			}
			for _, n := range selected[i] {
				if tokens := s.Items[n].tokens(); tokens <= limit && !slices.Contains(injected[i], n) {
					injected[i], limit, room = append(injected[i], n), limit-tokens, room-tokens
				}
			}
		}
	}
	use = record.WindowUse{Window: window, Reserved: reserved, Prompt: record.Tokens{Count: window - reserved - room}}
	for i, s := range sections {
		deferred := slices.DeleteFunc(slices.Clone(selected[i]), func(n int) bool { return slices.Contains(injected[i], n) })
		injected[i] = slices.DeleteFunc(slices.Clone(selected[i]), func(n int) bool { return slices.Contains(deferred, n) })
		use.Sections = append(use.Sections, record.SectionUse{
			Name: s.Name, Candidate: s.tally(s.all()), Selected: s.tally(selected[i]), Injected: s.tally(injected[i]), Deferred: s.tally(deferred),
		})
	}
	return injected, use, nil
}

// tokens counts the line's end too.
func (i Item) tokens() int64 { return terms.Tokens(i.Text) + 1 }

func (s Section) all() []int {
	all := make([]int, len(s.Items))
	for i := range all {
		all[i] = i
	}
	return all
}

func (s Section) tally(some []int) record.Portion {
	t := record.Portion{Items: len(some)}
	for _, n := range some {
		t.Tokens.Count += s.Items[n].tokens()
	}
	return t
}

// choose orders a ranked section by maximal marginal relevance.
func (s Section) choose() (chosen []int) {
	left := s.all()
	if !s.Ranked {
		return left
	}
	best, likeness, words := 0.0, make([]float64, len(left)), make([]map[string]bool, len(left))
	for n, item := range s.Items {
		best, words[n] = max(best, item.Relevance), terms.Set(item.Gist)
	}
	worth := func(n int) float64 { return s.Items[n].Relevance/best - variety*likeness[n] }
	for {
		left = slices.DeleteFunc(left, func(n int) bool { return s.Items[n].Relevance <= relevant*best || likeness[n] > redundant })
		if len(left) == 0 {
			return chosen
		}
		at := 0
		for i, n := range left {
			if worth(n) > worth(left[at]) {
				at = i
			}
		}
		next := left[at]
		chosen, left = append(chosen, next), slices.Delete(left, at, at+1)
		for _, n := range left {
			likeness[n] = max(likeness[n], covered(words[n], words[next]))
		}
	}
}

// covered returns the share of a text's terms that another has too. Two that differ in a number are not the same, however alike.
func covered(text, by map[string]bool) float64 {
	common, figures := 0, false
	for term := range text {
		if by[term] {
			common++
		} else if '0' <= term[0] && term[0] <= '9' {
			figures = true
		}
	}
	share := float64(common) / float64(max(1, len(text)))
	if figures {
		return min(share, redundant)
	}
	return share
}
