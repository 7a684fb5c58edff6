package specialist

import (
	"crypto/rand"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// A Brief is all that a specialist might be shown. Every text in it is untrusted.
type Brief struct {
	World record.World `json:"-"`
	// Task is the goal or the ticket's summary, and Ticket the rest of the ticket's text.
	Task   string `json:"task"`
	Ticket string `json:"ticket"`

	// Questions, Steps, Values and Wanted are the plan as rules left it.
	Questions []Question `json:"questions"`
	Steps     []string   `json:"steps"`
	Values    []string   `json:"values"`
	Wanted    []Wanted   `json:"wanted"`
	// Results are those of its run, if it had one.
	Results []string `json:"results"`

	Skills   []record.Retrieved `json:"-"`
	Evidence []record.Retrieved `json:"-"`
	Memory   []record.Retrieved `json:"-"`
	Mode     string             `json:"-"`
	Sheets   []Sheet            `json:"-"`
}

// A Question is a choice among options that rules have drawn up.
type Question struct {
	Name    string   `json:"name"`
	Says    string   `json:"says"`
	Options []Option `json:"options"`
}

// An Option is a family or a capability.
type Option struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
}

// Wanted is an input for which a value is sought.
type Wanted struct {
	Name string `json:"name"`
	api.Input
}

// A Sheet is a contact sheet with its bytes.
type Sheet struct {
	record.Pictured
	// Order has its pictures as they are numbered on it.
	Order []api.Path
	PNG   []byte
}

// Envelope returns the Context Envelope of work for which rules read all of the brief, and no model did.
func (b Brief) Envelope() record.Envelope {
	return b.envelope(rand.Text(), b.Skills, b.Evidence, b.Memory)
}

func (b Brief) envelope(salt string, shown ...[]record.Retrieved) record.Envelope {
	e := record.Envelope{
		World: b.World, Task: salted(salt, b.Task, b.Ticket), Plan: salted(salt, b.Questions, b.Steps, b.Values, b.Wanted), Mode: b.Mode, Salt: salt,
	}
	if b.Results != nil {
		e.Results = salted(salt, b.Results)
	}
	for _, sheet := range b.Sheets {
		e.Pictures = append(e.Pictures, sheet.Pictured)
	}
	for _, hits := range shown {
		for _, hit := range hits {
			e.Passages = append(e.Passages, record.Excerpt{
				Source: hit.Source, Place: hit.Place, Revision: hit.Provenance.Revision, Trust: hit.Trust, Score: hit.Score, Text: salted(salt, hit.Text),
			})
		}
	}
	return e
}

// salted returns the digest of the list of a salt and some values, in RFC 8785 form.
func salted(salt string, values ...any) api.Digest {
	data, _ := api.Canonical(append([]any{salt}, values...)) // they were all read from JSON
	return api.DigestOf(data)
}
