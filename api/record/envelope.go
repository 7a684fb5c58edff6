package record

import "github.com/fabric-intelligence/fabric/api"

// A World is World State: the relevant records as they were when the log had Size entries.
type World struct {
	Size    int64       `json:"size"`
	Records []Versioned `json:"records" doc:"In order of kind and id. One that was absent has version 0."`
}

// Versioned is one version of a record.
type Versioned struct {
	api.Key
	Version int64      `json:"version"`
	Digest  api.Digest `json:"digest,omitzero"`
}

// Digest identifies the state, and so stays the same while other entries are added.
func (w World) Digest() (api.Digest, error) { return digestOf(w.Records) }

// An Envelope is a Context Envelope. It names by digest all that rules or a model were shown, and holds no text of it.
type Envelope struct {
	World    World      `json:"world"`
	Task     api.Digest `json:"task" doc:"Of the goal and the ticket's text, after the salt."`
	Plan     api.Digest `json:"plan" doc:"Of the choices, steps and values as rules left them, after the salt."`
	Results  api.Digest `json:"results,omitzero" doc:"Of the outcome of each step, after the salt."`
	Pictures []Pictured `json:"pictures,omitempty"`
	Passages []Excerpt  `json:"passages" doc:"Of skills, sources and memories."`
	Mode     string     `json:"mode,omitzero" doc:"That of the search for them, if there was one: fused or lexical."`
	Context  *WindowUse `json:"context,omitzero" doc:"How they were chosen from its hits."`
	Prompt   api.Digest `json:"prompt,omitzero" doc:"Of every byte that a model could be sent, after the salt, if one was asked."`
	Salt     string     `json:"salt"`
}

// Digest is the envelope's one digest, of its RFC 8785 form.
func (e Envelope) Digest() (api.Digest, error) { return digestOf(e) }

// An Excerpt names one passage.
type Excerpt struct {
	Source   string     `json:"source"`
	Place    string     `json:"place,omitzero"`
	Revision int64      `json:"revision,omitzero"`
	Trust    string     `json:"trust"`
	Score    float64    `json:"score"`
	Text     api.Digest `json:"text" doc:"After the salt."`
}

// Pictured is a contact sheet, with the pictures that its agent signed as being on it.
type Pictured struct {
	Path     api.Path                `json:"path"`
	Digest   api.Digest              `json:"digest"`
	Pictures map[api.Path]api.Digest `json:"pictures"`
}

func digestOf(v any) (api.Digest, error) {
	data, err := api.Canonical(v)
	return api.DigestOf(data), err
}
