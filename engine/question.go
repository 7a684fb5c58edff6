package engine

import (
	"slices"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/evidence"
)

// The slots of the records that every decision reads.
const (
	SlotWorkspace = "workspace"
	SlotRoster    = "roster"
	// SlotCaller is seen by gates as input.principal.
	SlotCaller = "caller"
	// SlotHold is the request's own record, which exists once it has been held.
	SlotHold = "hold"
	// SlotEvidence has, for each piece of evidence, its record and, unless it is keyless, its key
	// and its signer. Gates see them beside the statement, in input.evidence.
	SlotEvidence = "evidence"
)

// A Question is all that a decision rests on, besides the bundle.
type Question struct {
	Time     api.Time
	Request  api.Request
	Digest   api.Digest // of the request's blob
	Reads    []Fact
	Evidence []*Evidence
	Observed api.JSON
	Proposed []api.Write
	// Revision is the bundle that [Question.Names].
	Revision *Bundle

	// supposed lets a bundle decide that was not in force. See [Bundle.Reconsider].
	supposed bool
}

// A Fact is a record in a slot.
type Fact struct {
	As string
	*Record
}

// Evidence is a verified statement. Like a [Record], it is worth caching.
type Evidence struct {
	evidence.Verified

	once   sync.Once
	signed ast.Object // what gates see of the statement
}

// Proposal returns the writes that an entry's gate saw: all but those that the engine adds.
func Proposal(entry *api.Entry) []api.Write {
	if entry.Verdict != api.Allow {
		return entry.Proposed
	}
	return slices.DeleteFunc(slices.Clone(entry.Writes), func(w api.Write) bool {
		return w.As == SlotHold || w.As == SlotEvidence
	})
}

// read returns the record under a key in a slot, or nil.
func (q *Question) read(as, kind, id string) *Record {
	for _, f := range q.Reads {
		if f.As == as && f.Kind == kind && f.ID == id {
			return f.Record
		}
	}
	return nil
}

// slot returns the first record in a slot, or nil.
func (q *Question) slot(as string) *Record {
	for _, f := range q.Reads {
		if f.As == as {
			return f.Record
		}
	}
	return nil
}

// check ties the records that every decision reads to the request and the bundle.
func (q *Question) check(bundle api.Digest) error {
	workspace, hold := q.slot(SlotWorkspace), q.read(SlotHold, record.KindRequest, q.Request.ID)
	switch {
	case workspace == nil || workspace.Kind != record.KindWorkspace || hold == nil,
		q.read(SlotRoster, record.KindRoster, workspace.ID) == nil,
		q.read(SlotCaller, record.KindPrincipal, q.Request.Principal) == nil:
		return fail(api.FailInput, "the workspace, its roster, the caller or the request's record was not read")
	case workspace.Version == 0 && q.Request.Action != api.InitWorkspace{}.Action():
		return fail(api.FailInput, "the workspace does not exist")
	case workspace.Version != 0 && (workspace.text("origin") != q.Request.Origin || workspace.Bundle() != bundle && !q.supposed):
		return fail(api.FailInput, "the request or the bundle is not this workspace's")
	case hold.Version != 0 && (hold.State() != record.Approved || hold.text("digest") != string(q.Digest)):
		return fail(api.FailInput, "the request was decided before, and has no new approval")
	case q.size() > api.MaxFactBytes:
		return fail(api.FailSize, "a decision may rest on %d MiB of records and evidence", api.MaxFactBytes>>20)
	}
	return nil
}

func (q *Question) size() (bytes int) {
	for _, f := range q.Reads {
		bytes += len(f.Value)
	}
	for _, e := range q.Evidence {
		bytes += e.Size()
	}
	return bytes
}
