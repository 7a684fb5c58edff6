package codeindex

import (
	"time"

	"github.com/fabric-intelligence/fabric/api"
)

// A List is the first of some items.
type List[T any] struct {
	Items []T `json:"items"`
	// Omitted is how many more there are.
	Omitted int `json:"omitted,omitzero"`
}

// first bounds items. A bound of zero leaves only the count.
func first[T any](items []T, limit int) List[T] {
	n := min(len(items), limit)
	return List[T]{Items: items[:n:n], Omitted: len(items) - n}
}

// Total counts the items, with those left out.
func (l List[T]) Total() int { return len(l.Items) + l.Omitted }

// A Basis is in every answer, and says what it rests on.
type Basis struct {
	Revisions []Revision `json:"revisions"`
	// Stale says that a working tree has changed since it was indexed, or never was indexed.
	Stale bool `json:"stale"`
	// Empty says that the index had nothing to give, which is no proof that there is nothing.
	Empty bool `json:"empty"`
	// Notes say in words what is empty, stale, ambiguous or unknown.
	Notes []string `json:"notes"`
}

// A Revision is a repository as it was indexed. Its fields are those of a [worktree.Tree].
type Revision struct {
	Name     string     `json:"name"`
	Revision string     `json:"revision"`
	Dirty    bool       `json:"dirty"`
	State    api.Digest `json:"state,omitzero"`
}

// A Status says what the index holds.
type Status struct {
	Basis
	Repositories []Repository `json:"repositories"`
	// Read is how many files a refresh analysed.
	Read int `json:"read"`
}

// A Repository is one working tree's part of the index.
type Repository struct {
	Revision
	Root      string    `json:"root"`
	Fresh     bool      `json:"fresh"`
	IndexedAt time.Time `json:"indexed_at,omitzero"`
	// Languages are go, typescript (with JavaScript), python and csharp.
	Languages map[string]Count `json:"languages"`
	// Problems are the files that did not parse, were too large, or could not be read.
	Problems List[Problem] `json:"problems"`
}

// A Count is how much of one language is indexed.
type Count struct {
	Files   int `json:"files"`
	Symbols int `json:"symbols"`
	// SCIP is how many of the files a SCIP index still describes.
	SCIP int `json:"scip,omitzero"`
}

// A Problem is why a file is not indexed, or only in part.
type Problem struct {
	File  string `json:"file"`
	Cause string `json:"cause"`
}

// A Place is a line of a file, whose path is from the top of its repository.
type Place struct {
	Repository string `json:"repository"`
	File       string `json:"file"`
	Line       int    `json:"line,omitzero"`
}

// A Symbol is a definition.
type Symbol struct {
	// Name is as in Cart.Close.
	Name string `json:"name"`
	// Kind is function, method, type, interface, namespace, value, test or file.
	Kind string `json:"kind"`
	Place
	Signature string `json:"signature,omitzero"`
}

// A Precision says how an edge is known.
type Precision string

// An exact edge is a type checker's. One by name was resolved from syntax alone, and may be wrong.
const (
	Exact  Precision = "exact"
	ByName Precision = "by_name"
)

// An Edge is a symbol at the other end of a call or a use. Its place is that of the call.
type Edge struct {
	Name string `json:"name"`
	Place
	// Kind is call, reference (a function taken as a value), use (of a type or a value) or import.
	Kind      string    `json:"kind"`
	Precision Precision `json:"precision"`
	// Via is the method of an interface or a base class that is called, and that this one implements.
	Via string `json:"via,omitzero"`
}

// A Part is something to include with each symbol that a query finds.
type Part string

// The parts.
const (
	Callers Part = "callers"
	Callees Part = "callees"
	Imports Part = "imports"
	Tests   Part = "tests"
)

// A Query looks for symbols.
type Query struct {
	// Text is a name (Close, Cart.Close, shop.Cart.Close), FILE:NAME, a file, or words.
	Text    string `json:"text"`
	Include []Part `json:"include,omitzero"`
	// Limit bounds each list. Zero is [DefaultLimit], and one past [MaxLimit] is refused.
	Limit int `json:"limit,omitzero"`
	// NameOnly finds nothing by words.
	NameOnly bool `json:"-"`
	// Refresh refreshes first, which costs less than a call of its own. Without it, the answer may be stale.
	Refresh bool `json:"-"`
}

// An Answer is what a query found, best first.
type Answer struct {
	Basis
	// Ambiguous says that several symbols have the name.
	Ambiguous bool        `json:"ambiguous"`
	Matches   List[Match] `json:"matches"`
}

// A Match is a symbol, with the parts that were asked for.
type Match struct {
	Symbol
	Callers *List[Edge] `json:"callers,omitzero"`
	// PossibleCallers call a library's interface, such as io.Closer, that the symbol implements, from another package.
	// Outside Go, they call a method of its name on a value of unknown type.
	PossibleCallers *List[Edge] `json:"possible_callers,omitzero"`
	Callees         *List[Edge] `json:"callees,omitzero"`
	// Imports are those of the symbol's file, and Importers the files that import it or its package.
	Imports   *List[Edge]    `json:"imports,omitzero"`
	Importers *List[Edge]    `json:"importers,omitzero"`
	Tests     *List[Finding] `json:"tests,omitzero"`
}

// A View is a question about a change.
type View string

// The views.
const (
	CodeReview         View = "code_review"
	ValidationPlanning View = "validation_planning"
	FeatureImpact      View = "feature_impact"
	RootCause          View = "root_cause"
	ReleaseRisk        View = "release_risk"
)

// Views lists every view.
func Views() []View {
	return []View{CodeReview, ValidationPlanning, FeatureImpact, RootCause, ReleaseRisk}
}

// A Change is what to assess: symbols and files or, without either, what differs from Base.
type Change struct {
	// View is [CodeReview] unless it is set.
	View    View     `json:"view,omitzero"`
	Symbols []string `json:"symbols,omitzero"`
	Files   []string `json:"files,omitzero"`
	// Base is a Git revision. The default is HEAD, which gives the uncommitted change.
	Base  string `json:"base,omitzero"`
	Limit int    `json:"limit,omitzero"`
	// Refresh is as for a [Query].
	Refresh bool `json:"-"`
}

// An Impact is one view of a change.
type Impact struct {
	Basis
	View    View         `json:"view"`
	Summary string       `json:"summary"`
	Targets List[Symbol] `json:"targets"`
	// Candidates are the symbols that an ambiguous name may mean. Nothing is assessed until one is chosen.
	Candidates List[Symbol] `json:"candidates,omitzero"`
	Sections   []Section    `json:"sections"`
	// Commands run the tests that were found.
	Commands List[Command] `json:"commands,omitzero"`
}

// A Section is one list of a view.
type Section struct {
	// Name is fixed, for programs. Title is for people.
	Name  string `json:"name"`
	Title string `json:"title"`
	List[Finding]
}

// A Finding is a symbol or a folder, and why it is listed.
type Finding struct {
	Name string `json:"name"`
	Place
	// Distance is the number of edges from a target, and Precision that of the weakest.
	Distance  int       `json:"distance,omitzero"`
	Precision Precision `json:"precision,omitzero"`
	Why       string    `json:"why,omitzero"`
}

// A Command is a line for a POSIX shell, to run in a folder of a repository.
type Command struct {
	Repository string `json:"repository"`
	Dir        string `json:"dir"`
	Run        string `json:"run"`
}
