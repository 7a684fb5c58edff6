package capability

import (
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

type judgeFacts struct {
	Case       transition.Row[record.Case]       `json:"case"`
	Operation  transition.Row[record.Operation]  `json:"operation"`
	Run        transition.Row[record.Run]        `json:"run"`
	Capability transition.Row[record.Capability] `json:"capability"`
	Casebook   transition.Row[record.Casebook]   `json:"casebook"`
}

var judge = transition.Action[api.JudgeCase, judgeFacts]{
	AsGateSays: true,
	Cites:      []record.Predicate{record.Judgment{}, record.Lookup{}},
	Gather: func(d *transition.Draft, r api.JudgeCase, f *judgeFacts) error {
		f.Operation.Load(d, r.Operation)
		op := f.Operation.Get()
		if op.Step != nil {
			f.Run.Load(d, op.Step.Run)
		}
		f.Case.Load(d, record.CaseID(op, r.Capability))
		f.Capability.Load(d, r.Capability)
		f.Casebook.Load(d, f.Capability.Get().Track())
		d.Cite(r.Evidence.Digest)
		d.Cite(r.SealDigest())
		d.Cite(f.Case.Get().Judgment)
		return nil
	},
}

type bookFacts struct {
	Capability transition.Row[record.Capability] `json:"capability"`
	Author     transition.Row[record.Principal]  `json:"author"`
	Field      transition.Row[record.Field]      `json:"field"`
	Casebook   transition.Row[record.Casebook]   `json:"casebook"`
	// Only to promote it.
	Subject transition.Row[record.Subject] `json:"subject"`
}

// load reads all that is known of a capability's pilot, the bad with the good.
func (f *bookFacts) load(d *transition.Draft, c record.Capability) record.Casebook {
	f.Author.Load(d, c.Author)
	f.Field.Load(d, c.Track())
	f.Casebook.Load(d, c.Track())
	book := f.Casebook.Get()
	for _, line := range book.Cases {
		d.Cite(line.Judgment)
	}
	for _, judgment := range book.Faults {
		d.Cite(judgment)
	}
	return book
}

var review = transition.Action[api.ReviewCapability, bookFacts]{
	AsGateSays: true,
	Cites:      []record.Predicate{record.Judgment{}, record.Review{}},
	Gather: func(d *transition.Draft, r api.ReviewCapability, f *bookFacts) error {
		f.Capability.Load(d, r.Name)
		f.load(d, f.Capability.Get())
		d.Cite(r.Evidence.Digest)
		return nil
	},
}

var promote = transition.Action[api.PromoteCapability, bookFacts]{
	AsGateSays: true,
	Cites:      append([]record.Predicate{record.Judgment{}, record.Review{}}, grantTypes...),
	Gather: func(d *transition.Draft, r api.PromoteCapability, f *bookFacts) error {
		book := f.load(d, loadVouched(d, r.Name, &f.Capability, &f.Subject))
		for _, line := range book.Cases {
			d.Cite(line.Receipt)
		}
		d.Cite(book.Review)
		return nil
	},
}
