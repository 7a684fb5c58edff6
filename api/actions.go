package api

// An Action is the body of a request for one kind of change.
type Action interface {
	// Action returns the action's name in the catalogue.
	Action() string
}

// A Carrier is an [Action] that brings blobs with it.
type Carrier interface {
	Blobs() []*Blob
}

// Sealed is the part of an action that brings one piece of evidence.
type Sealed struct {
	Evidence Blob `json:"evidence" doc:"A Sigstore bundle."`
}

// Blobs implements [Carrier].
func (s *Sealed) Blobs() []*Blob { return []*Blob{&s.Evidence} }

// PlaneSealed is the part of an action that the plane fills in, with its own signed
// word on what it compiled or saw. Whatever a caller puts there is replaced.
type PlaneSealed struct {
	Seal *Blob `json:"seal,omitzero" doc:"The plane fills it in."`
}

// Blobs implements [Carrier].
func (s *PlaneSealed) Blobs() []*Blob {
	if s.Seal == nil {
		return nil
	}
	s.Seal = new(*s.Seal) // so that a copy of s can be changed alone
	return []*Blob{s.Seal}
}

// SealDigest returns the digest of the seal, or nothing.
func (s PlaneSealed) SealDigest() Digest {
	if s.Seal == nil {
		return ""
	}
	return s.Seal.Digest
}

// Approve signs off one held request. The evidence may cover many.
type Approve struct {
	Request string `json:"request" maxLength:"63"`
	Sealed
}

// Reject ends a held request, or withdraws one's own.
type Reject struct {
	Request string `json:"request" maxLength:"63"`
	Reason  string `json:"reason,omitzero" maxLength:"4000"`
}

// CloseRequest ends a held request that has expired, or that was denied once approved.
type CloseRequest struct {
	Request string `json:"request" maxLength:"63"`
	Version int64  `json:"version" doc:"Of the request's record."`
	Denial  int64  `json:"denial" doc:"The index of the decision that denied it, or 0."`
}

// AddEvidence admits a signed statement.
type AddEvidence struct {
	Sealed
	From int `json:"from" required:"false" minimum:"0" maximum:"1000000" doc:"For a statement about many subjects: the last decision's output.next."`
}

// RevokeEvidence voids one statement, and so recalls all that rests on it.
type RevokeEvidence struct {
	Evidence Digest `json:"evidence"`
	Reason   string `json:"reason,omitzero" maxLength:"4000"`
}

// ExportAudit asks for the log, up to and including this decision.
type ExportAudit struct {
	Log int `json:"log,omitzero" minimum:"0" doc:"Instead of this log, the workspace's closed one with this number."`
}

// The actions' names.

func (Approve) Action() string        { return "request.approve" }
func (Reject) Action() string         { return "request.reject" }
func (CloseRequest) Action() string   { return "request.close" }
func (AddEvidence) Action() string    { return "evidence.add" }
func (RevokeEvidence) Action() string { return "evidence.revoke" }
func (ExportAudit) Action() string    { return "audit.export" }
