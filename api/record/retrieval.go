package record

import "github.com/fabric-intelligence/fabric/api"

// The modes of a search.
const (
	Fused   = "fused"
	Lexical = "lexical"
)

// Trust labels, from most to least. None of them is a permission.
const (
	TrustLogged        = "logged"        // decisions in the log say so
	TrustAuthoritative = "authoritative" // a registered producer vouches for it, to this caller
	TrustReference     = "reference"     // a document says so
	TrustTaught        = "taught"        // a principal says so
	TrustDescribed     = "described"     // a model saw it in a picture
)

// Unverified is the authority of every source that is not [TrustAuthoritative].
const Unverified = "source_authority_unverified"

// Provenance is where an item came from.
type Provenance struct {
	Decision  int64      `json:"decision" doc:"The index of the last that wrote its record."`
	Principal string     `json:"principal,omitzero"`
	Time      api.Time   `json:"time,omitzero"`
	Revision  int64      `json:"revision,omitzero"`
	Digest    api.Digest `json:"digest,omitzero"`
}

// Found is what a search found.
type Found struct {
	Mode       string      `json:"mode" enum:"fused,lexical"`
	Why        string      `json:"why,omitzero" doc:"Why it is lexical."`
	Hits       []Retrieved `json:"hits"`
	Unmatched  []string    `json:"unmatched,omitempty" doc:"The query's words that nothing has."`
	Pending    int         `json:"pending,omitzero" doc:"The sources that have changed since they were indexed."`
	Generation int64       `json:"generation" doc:"Of the index."`
}

// Retrieved is one passage of a source, or one memory. Its text is untrusted.
type Retrieved struct {
	Source string `json:"source" doc:"A source's address, or memory/ID."`
	ID     string `json:"id"`
	Title  string `json:"title,omitzero"`
	Passage
	Score      float64    `json:"score"`
	Label      string     `json:"label"`
	Collection string     `json:"collection,omitzero"`
	Standing   string     `json:"standing,omitzero"`
	Degraded   bool       `json:"degraded,omitzero"`
	Trust      string     `json:"trust"`
	Authority  string     `json:"authority,omitzero" doc:"Of a source: authoritative or source_authority_unverified."`
	Provenance Provenance `json:"provenance"`
	Also       []string   `json:"also,omitempty" doc:"Some other sources with the same passage."`
	Via        []string   `json:"via,omitempty" doc:"The keys of the lineage that led to it."`
}

// Advice is an answer that rests on passages that exist, or says that there is a gap.
type Advice struct {
	Outcome   string      `json:"outcome" enum:"answered,passages,gap" doc:"passages means that no model answered."`
	Answer    string      `json:"answer,omitzero" doc:"A model's words. [N] is the Nth passage."`
	Citations []int       `json:"citations" doc:"Each N of the answer."`
	Why       string      `json:"why,omitzero" doc:"Why there is no answer."`
	Withheld  bool        `json:"withheld,omitzero" doc:"The gap is that a model answered without sound citations."`
	Passages  []Retrieved `json:"passages" doc:"Those that fitted."`
	Unmatched []string    `json:"unmatched,omitempty" doc:"The question's words that no source or memory has."`
	Mode      string      `json:"mode" enum:"fused,lexical"`
	Model     string      `json:"model,omitzero"`
	Location  string      `json:"location,omitzero"`
	Call      string      `json:"call,omitzero"`
	Context   WindowUse   `json:"context"`
}

// The outcomes of a question.
const (
	Answered     = "answered"
	OnlyPassages = "passages"
	Gap          = "gap"
)

// A WindowUse is how a model's window was spent.
type WindowUse struct {
	Window   int64        `json:"window" doc:"In tokens."`
	Reserved int64        `json:"reserved" doc:"For the output."`
	Prompt   Tokens       `json:"prompt" doc:"All that was injected."`
	Sections []SectionUse `json:"sections"`
}

// Tokens are exact only if a model's server counted them.
type Tokens struct {
	Count int64 `json:"count"`
	Exact bool  `json:"exact"`
}

// A SectionUse is one kind of content. Its candidates are selected if they are relevant and unlike those before,
// and are then injected or, for want of room, deferred.
type SectionUse struct {
	Name      string  `json:"name" doc:"policy, task, skills, evidence, memory or recent."`
	Candidate Portion `json:"candidate"`
	Selected  Portion `json:"selected"`
	Injected  Portion `json:"injected"`
	Deferred  Portion `json:"deferred"`
}

// A Portion is some items.
type Portion struct {
	Items  int    `json:"items"`
	Tokens Tokens `json:"tokens"`
}

// The kinds of node that are no kinds of record.
const (
	KindTicket = "ticket"
	KindAsset  = "asset"
)

// Lineage is the part of the production knowledge graph that is near its first node.
type Lineage struct {
	Nodes []LineageNode `json:"nodes"`
	Edges []LineageEdge `json:"edges"`
	More  bool          `json:"more,omitzero" doc:"Older or further links were left out."`
}

// A LineageNode is a ticket, an asset, an operation, a run, a graph, a capability, a procedure or a source.
type LineageNode struct {
	Key        string      `json:"key" doc:"KIND/ID."`
	Label      string      `json:"label"`
	State      State       `json:"state,omitzero"`
	Trust      string      `json:"trust"`
	Provenance *Provenance `json:"provenance,omitzero" doc:"Of one that is a record."`
}

// A LineageEdge reads as: From, Verb, To.
type LineageEdge struct {
	From       string     `json:"from"`
	Verb       string     `json:"verb"`
	To         string     `json:"to"`
	Trust      string     `json:"trust"`
	Place      string     `json:"place,omitzero" doc:"Where in the source, for a mention."`
	Provenance Provenance `json:"provenance"`
}
