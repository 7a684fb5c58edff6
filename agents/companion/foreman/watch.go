package foreman

import (
	"context"
	"time"

	"github.com/fabric-intelligence/fabric/agents/companion/home"
	"github.com/fabric-intelligence/fabric/agents/companion/hook"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// StepStop ends a watch that its user, or the end of its session, stopped.
const StepStop = "stop"

const (
	// maxHistory is how many events a status has.
	maxHistory = 64
	// tellWait fits in the second that Codex gives a hook at the end of a session.
	tellWait = 700 * time.Millisecond
)

// A Status is all that is shown of a watch, and all that is left of one that has ended.
type Status struct {
	ID     string   `json:"watch"`
	Goal   string   `json:"goal"`
	Checks []string `json:"checks"`
	// Instructions are dropped when it ends.
	Instructions string `json:"instructions,omitzero"`
	// Root is the top folder of its repository.
	Root string `json:"root"`
	// Server is the plane that the user consented to, whichever a hook's environment names.
	Server   string       `json:"server"`
	Assessor api.Assessor `json:"assessor"`
	Deliver  bool         `json:"deliver"`
	EachTurn bool         `json:"each_turn"`
	// Session is the digest of the one that it is bound to, once it is.
	Session string   `json:"session,omitzero"`
	Since   api.Time `json:"since"`
	Ended   api.Time `json:"ended,omitzero"`

	Limits      record.WatchLimits `json:"limits"`
	Events      int                `json:"events"`
	Assessments int                `json:"assessments"`
	Tokens      int64              `json:"tokens"`

	// Step, Why and Message are the latest.
	Step          string             `json:"step,omitzero"`
	Why           string             `json:"why,omitzero"`
	Message       string             `json:"message,omitzero"`
	Probabilities *api.Probabilities `json:"probabilities,omitzero"`
	// Delivered says that the harness was given the watch's one message.
	Delivered bool    `json:"delivered"`
	History   []Event `json:"history"`
}

// An Event is something that a watch saw or did. It has no text of the session's.
type Event struct {
	Time api.Time `json:"time"`
	// What is a hook's kind of event, a step, or "delivered".
	What     string    `json:"event"`
	Tool     hook.Tool `json:"tool,omitzero"`
	Decision int64     `json:"decision,omitzero"`
}

// A Watch is a status, and what only the assessor is shown.
type Watch struct {
	Status
	Salt     string   `json:"salt,omitzero"`
	Evidence evidence `json:"evidence,omitzero"`
}

func (w *Watch) note(e Event) {
	w.History = append(w.History[max(0, len(w.History)+1-maxHistory):], e)
}

// end drops the text.
func (w *Watch) end(now api.Time) {
	*w = Watch{Status: w.Status}
	w.Ended, w.Instructions = now, ""
}

// abandon ends a watch that the plane takes for running, and must then be told of.
func (w *Watch) abandon(now api.Time, step, why string) {
	w.Step, w.Why, w.Message = step, why, ""
	w.note(Event{Time: now, What: step})
	w.end(now)
}

// expire abandons a watch whose time is up, and reports whether it did.
func (w *Watch) expire(now api.Time) bool {
	// A clock that was set back must not keep the text for longer.
	if now.Sub(w.Since).Abs() < w.Limits.Lifetime.Duration() {
		return false
	}
	w.abandon(now, api.StepLimit, "its time is up")
	return true
}

func (w *Watch) client(h home.Home) (*api.Client, error) {
	return home.Home{Dir: h.Dir, Server: w.Server}.Client()
}

// tell tries, briefly, to have the plane end a watch that was abandoned. If it fails, the next start does that.
func (w *Watch) tell(ctx context.Context, h home.Home) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), tellWait)
	defer cancel()
	if c, err := w.client(h); err == nil {
		_, _ = c.Do(ctx, w.stop())
	}
}

func (w *Watch) stop() api.StopWatch {
	return api.StopWatch{Watch: w.ID, Retired: w.Step == api.StepRetire}
}
