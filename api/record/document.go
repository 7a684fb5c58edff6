package record

// A Document is the content of a source or a memory: what was read of it, without its secrets.
// It is an erasable blob that no gate sees and no export holds.
type Document struct {
	Title    string    `json:"title,omitzero"`
	Passages []Passage `json:"passages"`
	Secrets  []string  `json:"secrets,omitempty" doc:"The places at which a likely secret was left out."`
	Notes    []string  `json:"notes,omitempty" doc:"What else was not read, such as a page that is only a picture."`
	Salt     string    `json:"salt,omitzero"`
}

// A Passage is a piece of a document that can be cited.
type Passage struct {
	Heading string `json:"heading,omitzero" doc:"Those above it, outermost first, or the declaration that it is part of."`
	Place   string `json:"place,omitzero" doc:"As in: lines 3-18, page 4, or sheet Assets, rows 2-14."`
	Text    string `json:"text"`
}
