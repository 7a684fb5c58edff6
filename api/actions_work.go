package api

// AddCapability registers a contract as a candidate.
type AddCapability struct {
	Contract Contract `json:"contract"`
	// Canonical lets the gate tie the digest to the terms, since Rego has no RFC 8785.
	Canonical string `json:"canonical" required:"false" doc:"The contract's RFC 8785 form. The plane fills it in."`
}

// SmokeCapability queues a capability's smoke on an agent.
type SmokeCapability struct {
	Name  string `json:"name" maxLength:"63"`
	Agent string `json:"agent" required:"false" maxLength:"63" doc:"Default: one that has the provider."`
}

// QualifyCapability moves a candidate on, citing its latest smoke.
type QualifyCapability struct {
	Name string `json:"name" maxLength:"63"`
}

// PilotCapability lets a qualified capability do real work, each write approved.
type PilotCapability struct {
	Name string `json:"name" maxLength:"63"`
}

// ReportHealth records an agent's signed roots and provider health.
type ReportHealth struct {
	Sealed
}

// Submit asks for an operation.
type Submit struct {
	Calls  []Call `json:"calls" minItems:"1" maxItems:"32"`
	Ticket string `json:"ticket" required:"false" maxLength:"1000"`
	Agent  string `json:"agent" required:"false" maxLength:"63" doc:"Default: the one that has the roots."`
	DryRun bool   `json:"dry_run" required:"false"`

	Plan    string          `json:"plan" required:"false" maxLength:"63" doc:"This operation's dry run. The plane makes one when the gate asks for it."`
	Expect  map[Path]Digest `json:"expect" required:"false" maxProperties:"1024" doc:"The digests that sources must have."`
	Replace map[Path]Digest `json:"replace" required:"false" maxProperties:"1024" doc:"The files that may be replaced, with the digests that they must have."`
}

// Start is decided when an agent polls, and hands it an operation.
type Start struct {
	Operation string `json:"operation" maxLength:"63"`
}

// Finish records an agent's receipt.
type Finish struct {
	Operation string `json:"operation" maxLength:"63"`
	Sealed
	Outputs *Blob `json:"outputs,omitzero" doc:"The blob that the receipt names."`
}

// Blobs implements [Carrier].
func (f *Finish) Blobs() []*Blob {
	if f.Outputs == nil {
		return f.Sealed.Blobs()
	}
	f.Outputs = new(*f.Outputs) // so that a copy of f can be changed alone
	return append(f.Sealed.Blobs(), f.Outputs)
}

// Cancel ends a queued operation, or asks a running one to stop.
type Cancel struct {
	Operation string `json:"operation" maxLength:"63"`
}

// Expire ends an operation that waited too long, or whose lease lapsed.
type Expire struct {
	Operation string `json:"operation" maxLength:"63"`
	Version   int64  `json:"version" doc:"Of the operation's record."`
}

// Settle decides an unknown write on the evidence of a later read.
type Settle struct {
	Operation  string `json:"operation" maxLength:"63"`
	Inspection string `json:"inspection" maxLength:"63" doc:"A finished read of the write's targets."`
	Outcome    string `json:"outcome" enum:"succeeded,failed"`
}

// The actions' names.

func (AddCapability) Action() string     { return "capability.add" }
func (SmokeCapability) Action() string   { return "capability.smoke" }
func (QualifyCapability) Action() string { return "capability.qualify" }
func (PilotCapability) Action() string   { return "capability.pilot" }
func (ReportHealth) Action() string      { return "agent.report" }
func (Submit) Action() string            { return "operation.submit" }
func (Start) Action() string             { return "operation.start" }
func (Finish) Action() string            { return "operation.finish" }
func (Cancel) Action() string            { return "operation.cancel" }
func (Expire) Action() string            { return "operation.expire" }
func (Settle) Action() string            { return "operation.settle" }
