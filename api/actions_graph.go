package api

// RegisterGraph makes a graph a candidate. The seal is the graph as the plane compiled it.
type RegisterGraph struct {
	File   string `json:"file" maxLength:"255" doc:"The file's name, for errors."`
	Source string `json:"source" doc:"The file's text."`
	PlaneSealed
}

// CheckGraph qualifies a graph on a dry run of it, which wrote nothing.
type CheckGraph struct {
	Graph string `json:"graph" maxLength:"80" doc:"NAME@VERSION."`
	Run   string `json:"run" maxLength:"63"`
}

// CertifyGraph records a signed review of a qualified graph.
type CertifyGraph struct {
	Graph string `json:"graph" maxLength:"80"`
	Sealed
}

// PublishGraph lets a certified graph be commissioned.
type PublishGraph struct {
	Graph string `json:"graph" maxLength:"80"`
}

// RecheckGraph brings a graph up to the workspace's epoch, or suspends it.
type RecheckGraph struct {
	Graph   string   `json:"graph" maxLength:"80"`
	Version int64    `json:"version" doc:"Of its record."`
	Regrant *Regrant `json:"regrant,omitzero" doc:"After an activation."`
}

// ResumeGraph publishes a suspended graph again.
type ResumeGraph struct {
	Graph string `json:"graph" maxLength:"80"`
}

// The actions' names.

func (RegisterGraph) Action() string { return "graph.register" }
func (CheckGraph) Action() string    { return "graph.check" }
func (CertifyGraph) Action() string  { return "graph.certify" }
func (PublishGraph) Action() string  { return "graph.publish" }
func (RecheckGraph) Action() string  { return "graph.recheck" }
func (ResumeGraph) Action() string   { return "graph.resume" }
