package transition

import (
	"cmp"
	"fmt"
	"iter"
	"reflect"
	"sync"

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
	addTo(d *Draft, as string)
}

func (*Row[T]) shape() (record.Value, bool)  { return *new(T), false }
func (*Rows[T]) shape() (record.Value, bool) { return *new(T), true }

func (r *Row[T]) addTo(d *Draft, as string) {
	if r.read == nil {
		return
	}
	d.question.Reads = append(d.question.Reads, engine.Fact{As: as, Record: r.read})
	if r.put {
		*meta(r.value) = record.Meta{}
		value, err := api.Canonical(r.value)
		d.err = cmp.Or(d.err, err)
		d.question.Proposed = append(d.question.Proposed, api.Write{As: as, Key: r.read.Key, Value: value})
	}
}

func (rs *Rows[T]) addTo(d *Draft, as string) {
	for _, r := range *rs {
		r.addTo(d, as)
	}
}

// slotNames caches the JSON names of a struct's fields, by type.
var slotNames sync.Map

// slotsOf yields the fields of a pointer to a struct of slots.
func slotsOf(facts any) iter.Seq2[string, slot] {
	value := reflect.ValueOf(facts).Elem()
	names, ok := slotNames.Load(value.Type())
	if !ok {
		var list []string
		for field := range value.Type().Fields() {
			list = append(list, field.Tag.Get("json"))
		}
		names, _ = slotNames.LoadOrStore(value.Type(), list)
	}
	return func(yield func(string, slot) bool) {
		for i, name := range names.([]string) {
			if !yield(name, value.Field(i).Addr().Interface().(slot)) {
				return
			}
		}
	}
}
