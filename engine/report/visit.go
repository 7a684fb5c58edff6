package report

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
)

// A Party is a principal, with the person whom separation of duties saw in it.
type Party struct {
	Name   string `json:"name"`
	Person string `json:"person"`
}

func (p Party) String() string {
	if p.Person == "" || p.Person == p.Name {
		return p.Name
	}
	return p.Name + " (" + p.Person + ")"
}

// A visit is one sound entry, with the records as it found them.
type visit struct {
	*api.Entry
	replayed bool
	expired  bool
	profile  string
	found    func(api.Key) (*engine.Record, error)
}

// found returns the zero value for a record that was absent.
func found[T record.Value](v visit, id string) (value T, err error) {
	r, err := v.found(api.Key{Kind: value.Kind(), ID: id})
	if err == nil && r.Version != 0 {
		err = json.Unmarshal(r.Value, &value)
	}
	return value, err
}

// written returns the first record of a kind that an entry wrote, and its id, which is empty if there is none.
func written[T record.Value](v visit) (value T, id string, err error) {
	for _, w := range v.Writes {
		if w.Kind == value.Kind() {
			err = json.Unmarshal(w.Value, &value)
			return value, w.ID, err
		}
	}
	return value, "", nil
}

// A move is a write that changed a record's state.
type move struct {
	api.Key
	from, to record.State
}

// moves returns those that an entry made among some kinds.
func (v visit) moves(kinds ...string) (moves []move, err error) {
	for _, w := range v.Writes {
		if !slices.Contains(kinds, w.Kind) {
			continue
		}
		old, err := v.found(w.Key)
		if err != nil {
			return nil, err
		}
		if m := (move{w.Key, old.State(), engine.NewRecord(w.Key, v.Index+1, w.Value).State()}); m.from != m.to {
			moves = append(moves, m)
		}
	}
	return moves, nil
}

func (v visit) party(name string) (Party, error) {
	p, err := found[record.Principal](v, name)
	return Party{name, p.Person}, err
}

// approvers returns who signed the approvals among some evidence, but for those that were void by then.
func (v visit) approvers(evidence []api.Digest) (all []Party, err error) {
	for _, digest := range evidence {
		r, err := v.found(api.Key{Kind: record.KindEvidence, ID: string(digest)})
		if err != nil {
			return nil, err
		}
		var e record.Evidence
		if json.Unmarshal(r.Value, &e) != nil || e.Type != (record.Approval{}).Type() || e.State != record.Active {
			continue
		}
		key, err := found[record.Key](v, e.Key)
		if err != nil {
			return nil, err
		}
		signer, err := v.party(e.Signer)
		if err != nil {
			return nil, err
		}
		if void := key.State == record.Revoked && r.Version > key.VoidFrom; !void && !slices.Contains(all, signer) {
			all = append(all, signer)
		}
	}
	return all, nil
}

// A grant is a request that was held, as it was when it came to be allowed.
type grant struct {
	// person is whom no approver should be.
	person    string
	approvers []Party
}

// granted returns the zero value unless the entry allowed a request that had been held.
func (v visit) granted() (grant, error) {
	i := slices.IndexFunc(v.Reads, func(r api.Read) bool { return r.As == engine.SlotHold && r.Version != 0 })
	if i < 0 || v.Verdict != api.Allow {
		return grant{}, nil
	}
	held, err := found[record.Request](v, v.Reads[i].ID)
	if err != nil {
		return grant{}, err
	}
	approvers, err := v.approvers(held.Approvals)
	return grant{held.Person, approvers}, err
}

// Names lists parties for people.
func Names(parties []Party) string {
	names := make([]string, len(parties))
	for i, p := range parties {
		names[i] = p.String()
	}
	return strings.Join(names, ", ")
}
