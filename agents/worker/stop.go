package worker

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/fabric-intelligence/fabric/agents/worker/journal"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/credential"
)

const (
	// markerPrefix starts the name of a file in the home that is an emergency stop which the
	// log may not have. Each stop has its own, so removing one never loses a later one.
	markerPrefix = "agent-stop-"
	// maxReason is what the plane takes, in characters.
	maxReason = 4000
	// askWait is how long a command waits for a plane that it can do without.
	askWait = 3 * time.Second
)

var errHalted = fmt.Errorf("the workstation's emergency stop is on, so %w", errStopped)

// A marker's name is the stop. What it holds is a courtesy.
type marker struct {
	Reason string `json:"reason"`
}

func (h home) markers() (names []string, err error) {
	entries, err := os.ReadDir(string(h))
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), markerPrefix) {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

// halted returns nil only if it is certain that there is no marker.
func (h home) halted() error {
	if names, err := h.markers(); len(names) == 0 {
		return unkept(err)
	}
	return errHalted
}

// logStop asks the plane to take over a marker's stop. Under the marker's name as the key,
// the command and the agent make one entry between them, which is not made again after a resume.
func (l *link) logStop(ctx context.Context, name, key string) (d api.Decision, err error) {
	var m marker
	_ = credential.ReadSecret(l.home.file(name), &m) // a stop needs no reason
	err = l.call(ctx, func(ctx context.Context, c *api.Client) (err error) {
		d, err = c.DoOnce(ctx, key, api.StopAgent{Agent: l.self.Name, Reason: m.Reason})
		return err
	})
	return d, err
}

// A StopReport is what came of [Stop]. The workstation is stopped whatever it says.
type StopReport struct {
	Agent   string `json:"agent"`
	Running bool   `json:"running"`
	// Logged is whether the plane has the stop. If not, Cause says why.
	Logged   bool          `json:"logged"`
	Cause    string        `json:"cause,omitzero"`
	Decision *api.Decision `json:"decision,omitzero"`
}

// Stop is the emergency stop of the agent in home, running or not. It holds from before the
// plane is asked, and once the log has it only the plane can lift it.
func Stop(ctx context.Context, home, reason string, o Options) (StopReport, error) {
	h, self, err := enrolled(home)
	if err != nil {
		return StopReport{}, err
	}
	name := markerPrefix + rand.Text()
	if credential.WriteSecret(h.file(name), marker{clip(reason, maxReason)}) != nil {
		// A full disk may still have room for a name.
		if err := os.WriteFile(h.file(name), nil, 0o600); err != nil {
			return StopReport{}, fmt.Errorf("NOT STOPPED: %w; end the agent's process, and run `fabric stop %s` on the plane", err, self.Name)
		}
	}

	r := StopReport{Agent: self.Name}
	ctx, cancel := context.WithTimeoutCause(ctx, askWait, errSilent)
	defer cancel()
	l, err := newLink(h, self, o.Server)
	if err == nil {
		var d api.Decision
		if d, err = l.logStop(ctx, name, name); err == nil {
			r.Decision, err = &d, refusal(d, nil)
		}
	}
	if r.Logged = err == nil; !r.Logged {
		r.Cause = err.Error()
	}

	// A running agent may be about to hear an offer from before the stop, so it alone knows
	// when the marker can go. One that starts from now on polls a plane that has the stop.
	_, err = journal.Peek(h.journalFile(), self.Key.Public().ID())
	if r.Running = errors.Is(err, journal.ErrInUse); r.Logged && err == nil {
		_ = os.Remove(h.file(name)) // or else the agent's next start does
	}
	return r, nil
}

var errSilent = fmt.Errorf("it gave no answer in %s", askWait)

// A StopState is whether an emergency stop holds an agent.
type StopState struct {
	// Local is a stop on the workstation that the plane has yet to take over.
	Local bool `json:"local"`
	// Logged is the stop in the agent's record, unless Unasked says that the plane did not answer.
	Logged  *record.Stop `json:"logged,omitzero"`
	Unasked bool         `json:"unasked,omitzero"`

	agent string
}

// Err returns nil unless the agent is known to be stopped, and else how to lift that.
func (s StopState) Err() error {
	switch {
	case s.Logged != nil:
		return fmt.Errorf("stopped by %s at %s; only `fabric resume %s` on the plane lifts it", s.Logged.By, s.Logged.At, s.agent)
	case s.Local:
		return fmt.Errorf("stopped on this workstation; once the running agent has told the plane, only `fabric resume %s` there lifts it", s.agent)
	}
	return nil
}

// ReadStop looks for an emergency stop in home and, if it answers soon, on the plane.
func ReadStop(ctx context.Context, home string, o Options) (StopState, error) {
	h, self, err := enrolled(home)
	if err != nil {
		return StopState{}, err
	}
	// In this order a stop that the plane is taking over is seen in one place or both.
	s := StopState{Local: errors.Is(h.halted(), errHalted), agent: self.Name}
	ctx, cancel := context.WithTimeout(ctx, askWait)
	defer cancel()
	var agent record.AgentView
	l, err := newLink(h, self, o.Server)
	if err == nil {
		err = l.call(ctx, func(ctx context.Context, c *api.Client) error { return c.Get(ctx, record.KindAgent, self.Name, &agent) })
	}
	// An agent has no record before its first report.
	s.Logged, s.Unasked = agent.Stop, err != nil && api.StatusOf(err) != http.StatusNotFound
	return s, nil
}
