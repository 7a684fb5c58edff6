package api

import "golang.org/x/mod/sumdb/tlog"

// A Lease is one start of an operation. The fence counts its starts.
type Lease struct {
	Operation string `json:"operation" maxLength:"63"`
	Fence     int    `json:"fence"`
}

// A Poll is an agent asking for work. The plane answers when it has something to
// say, or after [MaxWait].
type Poll struct {
	Nonce    string  `json:"nonce" minLength:"16" maxLength:"64" doc:"Fresh for each poll. An offer is good for this poll only."`
	Size     int64   `json:"size" minimum:"0" doc:"Of the last checkpoint that the agent saw."`
	Health   Digest  `json:"health" doc:"Of the agent's health now."`
	Clock    Time    `json:"clock" doc:"The agent's, for diagnosis only."`
	Busy     bool    `json:"busy,omitzero" doc:"Offer nothing."`
	Now      bool    `json:"now,omitzero" doc:"Answer without waiting."`
	Holding  []Lease `json:"holding,omitempty" maxItems:"1000" doc:"Leases that the agent is running or has a receipt for."`
	Stopping []Lease `json:"stopping,omitempty" maxItems:"1000" doc:"Leases that it has already been asked to stop."`
}

// A PollReply is the plane's answer to a [Poll].
type PollReply struct {
	Checkpoint  string      `json:"checkpoint"`
	Consistency []tlog.Hash `json:"consistency" doc:"From the poll's size to the checkpoint. Empty if the log is no longer than that."`

	Offer  *Offer  `json:"offer,omitzero"`
	Stop   []Lease `json:"stop,omitempty" doc:"Running work that was cancelled."`
	Ask    []Lease `json:"ask,omitempty" doc:"Leases that the agent is not holding and owes a receipt for."`
	Report bool    `json:"report,omitzero" doc:"The log does not have the poll's health; report it."`
}

// An Offer is a started operation with all that an agent needs to prove it allowed.
type Offer struct {
	Seal      []byte      `json:"seal" doc:"The plane's statement, whose subject is the entry."`
	Entry     []byte      `json:"entry" doc:"The leaf of the operation.start decision."`
	Inclusion []tlog.Hash `json:"inclusion" doc:"Of the entry in the reply's checkpoint."`
	Request   []byte      `json:"request" doc:"The blob that the operation's record names."`
	Contracts [][]byte    `json:"contracts" doc:"One for each call."`
}
