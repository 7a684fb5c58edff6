package record

import "github.com/fabric-intelligence/fabric/api"

// A SourceView is a source with what was read of it. A list leaves out its document and authority.
type SourceView struct {
	Source
	Title     string    `json:"title,omitzero"`
	Indexed   bool      `json:"indexed" doc:"Search has this revision."`
	Duplicate string    `json:"duplicate,omitzero" doc:"The address of an earlier source with the same digest."`
	Authority string    `json:"authority,omitzero" doc:"For the caller: authoritative or source_authority_unverified."`
	Document  *Document `json:"document,omitzero"`
}

// KnowledgeView is a workspace's knowledge at a glance.
type KnowledgeView struct {
	Sources     int                `json:"sources" doc:"Those that are not removed."`
	Index       IndexView          `json:"index"`
	Memory      IndexView          `json:"memory" doc:"The index of what was learnt."`
	Collections map[string]int     `json:"collections" doc:"How many sources each has."`
	Collectors  []Collector        `json:"collectors"`
	Standings   []string           `json:"standings" doc:"Those that policy knows, highest first."`
	Jobs        map[string]JobView `json:"jobs" doc:"The latest refresh, rebuild and audit."`
}

// An IndexView is how ready one index is.
type IndexView struct {
	Ready      bool               `json:"ready" doc:"Nothing is left to index or, while a model serves, to embed."`
	Mode       string             `json:"mode" enum:"fused,lexical"`
	Why        string             `json:"why,omitzero" doc:"Why it is lexical."`
	Pending    int                `json:"pending" doc:"The sources or memories that have changed since they were indexed."`
	Items      int                `json:"items"`
	Chunks     int                `json:"chunks" doc:"Distinct passages."`
	Duplicates int                `json:"duplicates" doc:"Further copies of them, which are not counted or embedded again."`
	Embedded   int                `json:"embedded" doc:"The chunks that have a vector, under the contract that is being built if there is one."`
	Generation int64              `json:"generation"`
	Built      api.Time           `json:"built,omitzero" doc:"When its passages or its contract last changed."`
	Took       int64              `json:"took" doc:"The milliseconds that this took."`
	Contract   *EmbeddingContract `json:"contract,omitzero"`
	Building   *EmbeddingContract `json:"building,omitzero" doc:"The contract that takes over once every chunk has its vector."`
	Problem    string             `json:"problem,omitzero" doc:"Why something is not indexed, or not embedded."`
	Stalled    bool               `json:"stalled,omitzero" doc:"That problem keeps it from being ready. It is tried again."`
}

// An EmbeddingContract pins all that makes two vectors comparable.
type EmbeddingContract struct {
	Model         string   `json:"model"`
	Digest        string   `json:"digest" doc:"Empty if its server gives none."`
	Dimensions    int      `json:"dimensions"`
	Normalisation string   `json:"normalisation"`
	Prefixes      Prefixes `json:"prefixes"`
}

// Prefixes are what a model expects before a text.
type Prefixes struct {
	Document string `json:"document"`
	Query    string `json:"query"`
}

// A Collector is the health of one type of source.
type Collector struct {
	Type        string `json:"type"`
	Active      int    `json:"active"`
	Degraded    int    `json:"degraded"`
	Unavailable int    `json:"unavailable"`
	Problem     string `json:"problem,omitzero" doc:"One of theirs, after its address."`
}

// A JobView is the latest run of one of the index's jobs.
type JobView struct {
	Waiting bool     `json:"waiting" doc:"It has been asked for since."`
	Chore   int64    `json:"chore" doc:"The version of the request that it answered."`
	Ended   api.Time `json:"ended,omitzero"`
	Took    int64    `json:"took" doc:"In milliseconds."`
	Result  string   `json:"result,omitzero"`
	Failed  bool     `json:"failed"`
}

// The types of memory.
const (
	MemoryOutcome  = "outcome"  // of an operation or a run, with its checks
	MemoryApproval = "approval" // what was held, and what became of it
	MemoryRate     = "rate"     // a capability's successes
	MemoryNote     = "note"
)

// A MemoryView is one thing that was learnt.
type MemoryView struct {
	ID         string     `json:"id"`
	Type       string     `json:"type" enum:"outcome,approval,rate,note"`
	Text       string     `json:"text"`
	Correction string     `json:"correction,omitzero" doc:"A person's word on what the log says."`
	Corrector  string     `json:"corrector,omitzero"`
	About      []string   `json:"about" doc:"Its scope, as keys of the lineage."`
	Private    bool       `json:"private,omitzero"`
	Trust      string     `json:"trust"`
	Provenance Provenance `json:"provenance"`
	Fractal    *Fractal   `json:"fractal,omitzero"`
}

// A ConversationView is a conversation with its text.
type ConversationView struct {
	Conversation
	Said       []Turn `json:"said" doc:"In order. A list has only the first that is whole."`
	Summarised string `json:"summarised,omitzero"`
	Summariser string `json:"summariser,omitzero" doc:"The model that wrote the summary, if one did."`
}

// A Turn is one thing that was said.
type Turn struct {
	TurnLine
	Text     string `json:"text"`
	Archived bool   `json:"archived,omitzero"`
}

// Name returns what to call a source: its label or, for a note without one of its own, its first words.
func (s SourceView) Name() string {
	if s.Label == s.Type && s.Title != "" {
		return s.Title
	}
	return s.Label
}
