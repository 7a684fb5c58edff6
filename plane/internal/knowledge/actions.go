// Package knowledge keeps a workspace's reference: its sources, and the search of them.
//
// The records and their documents are the truth, and the index is derived from them. What is retrieved
// is untrusted: no gate reads it, and it never becomes a value or a permission.
package knowledge

import (
	"regexp"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// Actions are the package's actions.
var Actions = []transition.Definition{add, collect, amend, rank, remove, vouch, verify, tend}

type facts struct {
	Source transition.Row[record.Source] `json:"source"`
}

var idForm = regexp.MustCompile(`^s[0-9a-f]{24}$`)

func load(d *transition.Draft, row *transition.Row[record.Source], id string) error {
	if !idForm.MatchString(id) {
		return api.Invalidf("%.40q is not the id of a source; `fabric knowledge list` has them", id)
	}
	row.Load(d, id)
	return nil
}

var add = transition.Action[api.AddSource, facts]{
	AsGateSays: true,
	Gather: func(d *transition.Draft, r api.AddSource, f *facts) error {
		return load(d, &f.Source, record.SourceID(r.Address))
	},
}

var collect = transition.Action[api.CollectSource, facts]{
	Unrouted:   true,
	AsGateSays: true,
	Gather: func(d *transition.Draft, r api.CollectSource, f *facts) error {
		err := load(d, &f.Source, r.Source)
		if err == nil && f.Source.Get().Version != r.Version {
			return transition.ErrMoot
		}
		return err
	},
}

var amend = transition.Action[api.AmendSource, facts]{
	AsGateSays: true,
	Gather: func(d *transition.Draft, r api.AmendSource, f *facts) error {
		if err := checkNames(r.Label, r.Collection); err != nil {
			return err
		}
		return load(d, &f.Source, r.Source)
	},
}

var rank = transition.Action[api.RankSource, facts]{
	AsGateSays: true,
	Gather:     func(d *transition.Draft, r api.RankSource, f *facts) error { return load(d, &f.Source, r.Source) },
}

var remove = transition.Action[api.RemoveSource, facts]{
	AsGateSays: true,
	Gather:     func(d *transition.Draft, r api.RemoveSource, f *facts) error { return load(d, &f.Source, r.Source) },
}

type vouchFacts struct {
	Source  transition.Row[record.Source]    `json:"source"`
	Voucher transition.Row[record.Voucher]   `json:"voucher"`
	Relier  transition.Row[record.Principal] `json:"relier"`
}

var vouch = transition.Action[api.VouchSource, vouchFacts]{
	AsGateSays: true,
	Cites:      []record.Predicate{record.Vouch{}},
	Gather: func(d *transition.Draft, r api.VouchSource, f *vouchFacts) error {
		if err := api.CheckName(r.Caller); err != nil {
			return api.Invalidf("%v", err)
		}
		if err := load(d, &f.Source, r.Source); err != nil {
			return err
		}
		f.Voucher.Load(d, record.VoucherID(r.Source, r.Caller))
		f.Relier.Load(d, r.Caller)
		d.Cite(r.Evidence.Digest)
		return nil
	},
}

type verifyFacts struct {
	Source  transition.Row[record.Source]  `json:"source"`
	Voucher transition.Row[record.Voucher] `json:"voucher"`
}

var verify = transition.Action[api.VerifySource, verifyFacts]{
	Cites: []record.Predicate{record.Vouch{}},
	Gather: func(d *transition.Draft, r api.VerifySource, f *verifyFacts) error {
		if err := load(d, &f.Source, r.Source); err != nil {
			return err
		}
		f.Voucher.Load(d, record.VoucherID(r.Source, d.Caller.ID()))
		d.Cite(f.Voucher.Get().Evidence)
		return nil
	},
}

type tendFacts struct {
	Chore transition.Row[record.Chore] `json:"chore"`
}

var tend = transition.Action[api.TendIndex, tendFacts]{
	AsGateSays: true,
	Gather: func(d *transition.Draft, r api.TendIndex, f *tendFacts) error {
		f.Chore.Load(d, r.Job)
		return nil
	},
}

func checkNames(label, collection string) error {
	if api.Printable(label) != label {
		return api.Invalidf("a label is one line of characters that can be seen")
	}
	if err := api.CheckName(collection); collection != "" && err != nil {
		return api.Invalidf("the collection %v", err)
	}
	return nil
}
