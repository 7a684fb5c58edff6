package record

import "github.com/fabric-intelligence/fabric/api"

// Recovered marks, for good, a workspace in which the recovery key was used.
type Recovered struct {
	Times  int      `json:"times"`
	At     api.Time `json:"at" doc:"The last time."`
	Admins []string `json:"admins" doc:"Whom it invited then."`
}

// A Recovery is the recovery key's word on whom to invite as admins, and on which key follows it, if any.
type Recovery struct {
	Scope
	Admins []api.Founder `json:"admins"`
	Key    string        `json:"key" doc:"In PEM."`
}

// Type implements [Predicate].
func (Recovery) Type() string { return "recovery" }

// Log returns which of the workspace's logs this is or, in System, which is its latest.
func (w Workspace) Log() int {
	if w.Previous == nil {
		return 1
	}
	return w.Previous.Number + 1
}
