package replay

import (
	"cmp"
	"iter"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
)

// A Part is what a step of a proof is there for.
type Part string

// The parts.
const (
	PartOperation  Part = "operation"
	PartDryRun     Part = "dry run"
	PartInspection Part = "inspection"
	PartRun        Part = "run"
	PartPlan       Part = "plan"
	PartCommission Part = "commission"
	PartGraph      Part = "graph"
	PartCapability Part = "capability"
	PartSmoke      Part = "smoke"
	PartOverride   Part = "break-glass"
	PartErasure    Part = "erasure"
	PartKeys       Part = "keys"
	PartPolicy     Part = "policy"
)

// Parts lists them, from the write back to the log's beginning.
var Parts = []Part{
	PartOperation, PartDryRun, PartInspection, PartRun, PartPlan, PartCommission, PartGraph, PartCapability, PartSmoke,
	PartOverride, PartErasure, PartKeys, PartPolicy,
}

// A Source is where a chain is looked for: a plane's whole log, or the steps of a proof.
type Source interface {
	// Writers yields, the latest first, the entries before an index that wrote a record. Where its
	// kind has [Granting] actions it may leave out all others, which are many and never its origin.
	Writers(key api.Key, before int64) iter.Seq2[*api.Entry, error]
	// Value returns a record as it was read.
	Value(api.Read) (api.JSON, error)
	// Blob returns a request or a piece of evidence, or nothing if it is gone.
	Blob(api.Digest) ([]byte, error)
	// Erasure returns an entry after an index that erased a blob, or nil.
	Erasure(blob api.Digest, after int64) (*api.Entry, error)
}

// A link is one entry of a chain.
type link struct {
	*api.Entry
	part Part
}

// A chain is the entries behind one operation, or all those of a run. The plane that makes a proof and whoever checks
// it take this same walk, so a proof passes only if it holds exactly what the walk reaches.
//
// The records of operations and requests are followed version by version, since each version is
// about the same work. Others are rewritten by everyone's work, so for those the walk goes straight
// to their origin. Locks, counters and the cases behind a promotion are not followed at all.
type chain struct {
	source  Source
	links   []link
	linked  map[int64]bool
	origins map[api.Read]bool // those looked for
	err     error             // the first
}

func newChain(source Source) *chain {
	return &chain{source: source, linked: map[int64]bool{}, origins: map[api.Read]bool{}}
}

// Asks reports whether an entry allowed a proof: that of an operation, or of a run.
func Asks(e *api.Entry) bool {
	slot := map[string]string{api.ProveOperation{}.Action(): record.KindOperation, api.ProveRun{}.Action(): record.KindRun}[e.Action]
	return slot != "" && e.Verdict == api.Allow && inSlot(e, slot).Version != 0
}

// asksFor returns the operations that such an entry read.
func asksFor(asked *api.Entry) []api.Read {
	return slices.DeleteFunc(slices.Clone(asked.Reads), func(r api.Read) bool { return r.Kind != record.KindOperation })
}

// walk returns, in order, the chain behind the work that an entry which [Asks] has read.
func walk(source Source, asked *api.Entry) ([]link, error) {
	c := newChain(source)
	for _, read := range asksFor(asked) {
		c.operation(c.writer(asked, read), PartOperation)
	}
	for e := c.writer(asked, inSlot(asked, record.KindRun)); e != nil; e = c.writer(e, inSlot(e, record.KindRun)) {
		c.add(e, PartRun)
	}
	c.each(c.erasures)
	// Only the work's own bundles are traced. An activation has a bundle too, and so on through the workspace's whole past.
	for _, l := range c.links {
		c.origin(l.Entry, inSlot(l.Entry, engine.SlotWorkspace))
	}
	c.founding(asked)
	c.each(func(e *api.Entry) {
		c.keys(e)
		c.erasures(e)
	})
	slices.SortFunc(c.links, func(a, b link) int { return cmp.Compare(a.Index, b.Index) })
	return c.links, c.err
}

// each calls f with every link, including those that f adds.
func (c *chain) each(f func(*api.Entry)) {
	for next := 0; next < len(c.links); {
		e := c.links[next].Entry
		next++
		f(e)
	}
}

// founding links the log's first entry, which pins its name and key.
func (c *chain) founding(asked *api.Entry) {
	for e, err := range c.source.Writers(inSlot(asked, engine.SlotWorkspace).Key, 1) {
		c.fail(err)
		c.add(e, PartPolicy)
		return
	}
	c.broken(asked, "the log's first entry is not here")
}

// add links an entry with its holds and approvals, and reports whether it is new. The entry may be nil.
func (c *chain) add(e *api.Entry, part Part) bool {
	if e == nil || c.linked[e.Index] || c.err != nil {
		return false
	}
	if len(c.links) == MaxProofSteps {
		c.err = ErrProofTooLarge
		return false
	}
	c.linked[e.Index], c.links = true, append(c.links, link{e, part})
	for _, read := range e.Reads {
		// An erasure reads the requests that it erases, which are others' work.
		if read.As == engine.SlotHold || read.Kind == record.KindRequest && e.Action == approving {
			c.add(c.writer(e, read), part)
		}
		// A plan comes with those that it follows, and with the advice on each.
		if (read.Kind == record.KindPlan || read.Kind == record.KindAdvice) && len(e.Erases) == 0 {
			c.add(c.writer(e, read), PartPlan)
		}
	}
	if underOverride(e) {
		c.origin(e, inSlot(e, engine.SlotCaller))
	}
	return true
}

// underOverride reports whether an entry is an approval by an admin who had broken the glass for it.
func underOverride(e *api.Entry) bool {
	override := written[record.Principal](e, inSlot(e, engine.SlotCaller).Key).Override
	return e.Action == approving && override != nil && slices.Contains(override.Approved, inSlot(e, record.KindRequest).ID)
}

// erasures links what excuses an entry's missing request or evidence.
func (c *chain) erasures(e *api.Entry) {
	for _, digest := range contentOf(e) {
		blob, err := c.source.Blob(digest)
		if c.fail(err); c.err != nil || blob != nil {
			continue
		}
		erasure, err := c.source.Erasure(digest, e.Index)
		if c.fail(err); erasure == nil {
			c.broken(e, "its %s is missing, and no erasure of it is here", api.ExportBlob(digest))
		}
		c.add(erasure, PartErasure)
	}
}

func contentOf(e *api.Entry) []api.Digest { return append([]api.Digest{e.Request}, e.Evidence...) }

var (
	approving = api.Approve{}.Action()
	// authorised are the actions on an operation whose gates look for authority.
	authorised = []string{api.Submit{}.Action(), api.Start{}.Action(), api.ReadBack{}.Action()}
	// granted are the kinds of record in which they look for it.
	granted = []string{record.KindRun, record.KindCommission, record.KindGraph, record.KindCapability}
)

// operation links an entry that moved an operation, and each earlier one that did.
func (c *chain) operation(e *api.Entry, part Part) {
	for ; c.add(e, part); e = c.writer(e, inSlot(e, record.KindOperation)) {
		c.operation(c.writer(e, inSlot(e, "plan")), PartDryRun)
		c.operation(c.writer(e, inSlot(e, "inspection")), PartInspection)
		// A smoke needs no authority: it is how that is earned.
		if !slices.Contains(authorised, e.Action) || written[record.Operation](e, inSlot(e, record.KindOperation).Key).Mode == record.Smoke {
			continue
		}
		for _, read := range e.Reads {
			if slices.Contains(granted, read.Kind) {
				c.origin(e, read)
			}
		}
	}
}

// smoke links the smoke, and the attestor's word on it, on which an entry granted a capability.
func (c *chain) smoke(grant *api.Entry, capability api.Key) {
	smoke := written[record.Capability](grant, capability).Smoke
	if smoke == nil {
		return
	}
	admission := func(digest api.Digest) *api.Entry {
		return c.writer(grant, readOf(grant, api.Key{Kind: record.KindEvidence, ID: string(digest)}))
	}
	c.operation(admission(smoke.Receipt), PartSmoke)
	c.add(admission(smoke.Attestation), PartSmoke)
}

// keys links the registration of each key that signed an entry's evidence, and of the one that its request came with.
func (c *chain) keys(e *api.Entry) {
	for _, read := range e.Reads {
		if read.As == engine.SlotEvidence && read.Kind == record.KindKey {
			c.origin(e, read)
		}
	}
	var request api.Request
	blob, err := c.source.Blob(e.Request)
	if c.fail(err); err == nil && json.Unmarshal(blob, &request) == nil && request.Credential != (api.Key{}) {
		c.find(e, api.Read{Key: request.Credential, Version: e.Index}, grounds{Principal: e.Principal})
	}
}

// writer returns the entry that wrote what another read, or nil if the record was absent.
func (c *chain) writer(reader *api.Entry, read api.Read) *api.Entry {
	if read.Version == 0 || c.err != nil {
		return nil
	}
	for e, err := range c.source.Writers(read.Key, read.Version) {
		if c.fail(err); err == nil && e.Index == read.Version-1 && e.Index < reader.Index && api.DigestOf(valueOf(e, read.Key)) == read.Digest {
			return e
		}
		break
	}
	c.broken(reader, "it read %s as entry %d left it, and no such step is here", read.Key, read.Version-1)
	return nil
}

// A brokenLink is an entry of which something that it rests on cannot be found.
type brokenLink struct {
	*fault
	index int64
}

func (c *chain) broken(e *api.Entry, format string, args ...any) {
	c.fail(brokenLink{faultIn("the chain breaks at this "+e.Action, format, args...), e.Index})
}

func (c *chain) fail(err error) { c.err = cmp.Or(c.err, err) }

// inSlot returns what an entry read into a slot. Without one, that is an absent record.
func inSlot(e *api.Entry, as string) api.Read {
	return firstRead(e, func(r api.Read) bool { return r.As == as })
}

func readOf(e *api.Entry, key api.Key) api.Read {
	return firstRead(e, func(r api.Read) bool { return r.Key == key })
}

func firstRead(e *api.Entry, wanted func(api.Read) bool) api.Read {
	if i := slices.IndexFunc(e.Reads, wanted); i >= 0 {
		return e.Reads[i]
	}
	return api.Read{}
}

// valueOf returns what an entry wrote under a key, or nil.
func valueOf(e *api.Entry, key api.Key) api.JSON {
	if i := slices.IndexFunc(e.Writes, func(w api.Write) bool { return w.Key == key }); i >= 0 {
		return e.Writes[i].Value
	}
	return nil
}

// written decodes as much of [valueOf] as fits. Whether it is what should have been written is for replay to say.
func written[T any](e *api.Entry, key api.Key) (value T) {
	_ = json.Unmarshal(valueOf(e, key), &value)
	return value
}
