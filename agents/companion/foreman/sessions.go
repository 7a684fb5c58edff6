package foreman

import (
	"crypto/rand"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/agents/companion/hook"
	"github.com/fabric-intelligence/fabric/api"
)

// maxSessions is more than a person has open at once.
const maxSessions = 32

// A session has the name of its user's latest input, which outlasts a watch: the plane delivers one message for each name.
type session struct {
	ID    string `json:"id"`
	Input string `json:"input"`
	// Turn is the harness's name for the input, if it has one for each.
	Turn string `json:"turn,omitzero"`
	// Echo is the digest of the Foreman's message, which a harness may send back as a prompt.
	Echo api.Digest `json:"echo,omitzero"`
}

// sessions are those that were heard from last, oldest first.
type sessions []session

// of returns a session, which is then the latest.
func (all *sessions) of(id string) *session {
	s := session{ID: id, Input: rand.Text()}
	if i := slices.IndexFunc(*all, func(s session) bool { return s.ID == id }); i >= 0 {
		s = (*all)[i]
		*all = slices.Delete(*all, i, i+1)
	}
	*all = append((*all)[max(0, len(*all)+1-maxSessions):], s)
	return &(*all)[len(*all)-1]
}

// prompted notes a prompt, and reports whether it is new input from the user.
func (s *session) prompted(in *hook.Input) bool {
	// Cursor runs Claude Code's hooks as well as its own, and so may report one prompt twice.
	if in.Harness == hook.Cursor && in.Turn != "" && in.Turn == s.Turn {
		return false
	}
	echoed := s.Echo != "" && s.Echo == echoOf(in.Prompt())
	if s.Turn, s.Echo = in.Turn, ""; !echoed {
		s.Input = rand.Text()
	}
	return !echoed
}

func echoOf(message string) api.Digest { return api.DigestOf([]byte(strings.TrimSpace(message))) }
