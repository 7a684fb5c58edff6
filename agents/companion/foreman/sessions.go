package foreman

import (
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"github.com/fabric-intelligence/fabric/agents/companion/home"
	"github.com/fabric-intelligence/fabric/agents/companion/hook"
	"github.com/fabric-intelligence/fabric/api"
)

const (
	// maxSessions is more than a person has open at once.
	maxSessions = 32
	// repeatWithin is longer than two hooks of one prompt lie apart, and shorter than two prompts do.
	repeatWithin = 2 * time.Second
)

// A session has the name of its user's latest input, which outlasts a watch: the plane delivers one message for each name.
type session struct {
	ID    string `json:"id"`
	Input string `json:"input"`
	// Turn and At are those of the latest prompt.
	Turn string   `json:"turn,omitzero"`
	At   api.Time `json:"at,omitzero"`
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

// repeats reports whether a prompt is the last again, as it is when two hooks are installed.
func (s *session) repeats(in *hook.Input) bool {
	return (in.Turn != "" || in.Harness == hook.Cursor) && in.Turn == s.Turn && in.Time.Sub(s.At).Abs() < repeatWithin
}

// prompted notes a prompt, and reports whether it is new input from the user.
func (s *session) prompted(in *hook.Input) bool {
	echoed := s.Echo != "" && s.Echo == echoOf(in.Prompt())
	if s.Turn, s.At, s.Echo = in.Turn, in.Time, ""; !echoed {
		s.Input = rand.Text()
	}
	return !echoed
}

func echoOf(message string) api.Digest { return api.DigestOf([]byte(strings.TrimSpace(message))) }

// Heard reports whether a hook has reported a session to this home since its first watch.
func Heard(h home.Home) bool { return len(store{h}.load().sessions) > 0 }
