package api

// Recovery is the principal that holds a workspace's recovery key. Like [Plane], the first entry reserves it.
const Recovery = "recovery"

// Recover invites admins on the word of the recovery key, which signs the admins and the key.
type Recover struct {
	Admins []Founder `json:"admins" maxItems:"16"`
	Key    string    `json:"key" required:"false" maxLength:"512" doc:"A PEM public key that takes the recovery key's place."`
	Sealed
}

// ReplaceRecovery is how admins replace a recovery key that has leaked, or is lost.
type ReplaceRecovery struct {
	Key string `json:"key" maxLength:"512" doc:"A PEM public key."`
}

// The actions' names.

func (Recover) Action() string         { return "workspace.recover" }
func (ReplaceRecovery) Action() string { return "recovery.replace" }
