package transition

import (
	"cmp"
	"fmt"
	"iter"
	"reflect"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
)

// A Row is one record that a decision reads and may write. One that is never loaded is no part of the decision.
type Row[T record.Value] struct {
	draft *Draft
	read  *engine.Record
	value *T // decoded when it is first asked for
	put   bool
}

// Load reads the record with an id.
func (r *Row[T]) Load(d *Draft, id string) {
	var zero T
	r.draft, r.read = d, d.read(api.Key{Kind: zero.Kind(), ID: id})
}

// ID returns the id that was loaded.
func (r *Row[T]) ID() string { return r.read.ID }

// Found reports whether the record exists.
func (r *Row[T]) Found() bool { return r.read != nil && r.read.Version != 0 }

// Get returns the value, which is zero if the record is absent.
func (r *Row[T]) Get() T {
	if r.value == nil {
		r.value = new(T)
		if r.read != nil {
			var err error
			*r.value, err = Decode[T](r.read)
			r.draft.err = cmp.Or(r.draft.err, err)
		}
	}
	return *r.value
}

// Put proposes a value.
func (r *Row[T]) Put(value T) { r.value, r.put = &value, true }

// Edit proposes the current value, with the changes that the caller makes to it.
func (r *Row[T]) Edit() *T {
	r.Put(r.Get())
	return r.value
}

// Rows is a slot that holds a list.
type Rows[T record.Value] []*Row[T]

// Load adds the record with an id.
func (rs *Rows[T]) Load(d *Draft, id string) *Row[T] {
	r := new(Row[T])
	r.Load(d, id)
	*rs = append(*rs, r)
	return r
}

// Include is [Rows.Load], unless the record is there already.
func (rs *Rows[T]) Include(d *Draft, id string) {
	if !slices.ContainsFunc(*rs, func(r *Row[T]) bool { return r.ID() == id }) {
		rs.Load(d, id)
	}
}

// Decode returns a record's value, with its id and version.
func Decode[T record.Value](r *engine.Record) (value T, err error) {
	if r.Version != 0 {
		if err := api.Unmarshal(r.Value, &value); err != nil {
			return value, fmt.Errorf("the record %s cannot be read by this release: %w", r.Key, err)
		}
	}
	*meta(&value) = record.Meta{ID: r.ID, Version: r.Version}
	return value, nil
}

func meta(value any) *record.Meta {
	return value.(interface{ Metadata() *record.Meta }).Metadata()
}

// A slot is a [Row] or [Rows] of any type.
type slot interface {
	shape() (value record.Value, list bool)
	addTo(q *engine.Question, as string)
	change(fields api.JSON)
}

func (*Row[T]) shape() (record.Value, bool)  { return *new(T), false }
func (*Rows[T]) shape() (record.Value, bool) { return *new(T), true }

func (r *Row[T]) addTo(q *engine.Question, as string) {
	if r.read == nil {
		return
	}
	q.Reads = append(q.Reads, engine.Fact{As: as, Record: r.read})
	if r.put {
		value, err := stored(*r.value)
		r.draft.err = cmp.Or(r.draft.err, err)
		q.Proposed = append(q.Proposed, api.Write{As: as, Key: r.read.Key, Value: value})
	}
}

func (rs *Rows[T]) addTo(q *engine.Question, as string) {
	for _, r := range *rs {
		r.addTo(q, as)
	}
}

// stored returns a value as the log holds it.
func stored[T record.Value](value T) (api.JSON, error) {
	*meta(&value) = record.Meta{}
	return api.Canonical(value)
}

// change proposes the value with some fields replaced or, if they are null, removed. What
// does not fit the record's type is not proposed, which the gate then finds.
func (r *Row[T]) change(fields api.JSON) {
	var members map[string]api.JSON
	var changed T
	data, err := json.Marshal(r.Get())
	if r.read == nil || err != nil || json.Unmarshal(data, &members) != nil || json.Unmarshal(fields, &members) != nil {
		return
	}
	if data, err = json.Marshal(members); err == nil && api.Unmarshal(data, &changed) == nil {
		r.Put(changed)
	}
}

func (rs *Rows[T]) change(list api.JSON) {
	var each []api.JSON
	if json.Unmarshal(list, &each) == nil && len(each) == len(*rs) {
		for i, r := range *rs {
			r.change(each[i])
		}
	}
}

// slotFields caches the slots of a struct, by type.
var slotFields sync.Map

// slotsOf yields the fields of a pointer to a struct of slots, with those of any struct that it embeds.
func slotsOf(facts any) iter.Seq2[string, slot] {
	type named struct {
		name  string
		index []int
	}
	value := reflect.ValueOf(facts).Elem()
	fields, ok := slotFields.Load(value.Type())
	if !ok {
		var list []named
		for _, field := range reflect.VisibleFields(value.Type()) {
			if !field.Anonymous {
				list = append(list, named{field.Tag.Get("json"), field.Index})
			}
		}
		fields, _ = slotFields.LoadOrStore(value.Type(), list)
	}
	return func(yield func(string, slot) bool) {
		for _, field := range fields.([]named) {
			if !yield(field.name, value.FieldByIndex(field.index).Addr().Interface().(slot)) {
				return
			}
		}
	}
}
