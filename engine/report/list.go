package report

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/fabric-intelligence/fabric/api"
)

// A List is a sequence of JSON objects in a temporary file. It marshals as an array.
type List[T any] struct {
	// room is the white space that each object begins with, for members that are known only later.
	room   int
	file   *os.File // nil until the first add
	size   int64
	length int64
}

// Len returns how many values there are.
func (l *List[T]) Len() int64 { return l.length }

// add returns the value's place.
func (l *List[T]) add(value T) (place int64, err error) {
	data, err := api.Marshal(value)
	if err != nil {
		return 0, err
	}
	if l.file == nil {
		if l.file, err = os.CreateTemp("", "fabric-report-"); err != nil {
			return 0, spillError(err)
		}
		_ = os.Remove(l.file.Name()) // where an open file can go, not even a crash leaves it behind
	}
	place = l.size
	n, err := l.file.WriteAt(slices.Concat(data[:1], bytes.Repeat([]byte(" "), l.room), data[1:]), place)
	l.size, l.length = l.size+int64(n), l.length+1
	return place, spillError(err)
}

// amend gives the value at a place the members of another, instead of those that it was given before.
func (l *List[T]) amend(place int64, members any) error {
	data, err := api.Marshal(members)
	if err != nil || len(data) > l.room {
		return errors.Join(err, fmt.Errorf("%s does not fit in its place", data))
	}
	text := strings.TrimPrefix(string(data[1:len(data)-1])+",", ",") // no members need no comma
	_, err = l.file.WriteAt(fmt.Appendf(nil, "%-*s", l.room, text), place+1)
	return spillError(err)
}

// All yields the values in order.
func (l *List[T]) All() iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		dec := jsontext.NewDecoder(io.NewSectionReader(l.file, 0, l.size))
		for range l.length {
			var value T
			if err := spillError(json.UnmarshalDecode(dec, &value)); !yield(value, err) || err != nil {
				return
			}
		}
	}
}

// MarshalJSONTo implements [json.MarshalerTo].
func (l *List[T]) MarshalJSONTo(enc *jsontext.Encoder) error {
	if err := enc.WriteToken(jsontext.BeginArray); err != nil {
		return err
	}
	for value, err := range l.All() {
		if err == nil {
			err = json.MarshalEncode(enc, value)
		}
		if err != nil {
			return err
		}
	}
	return enc.WriteToken(jsontext.EndArray)
}

func (l *List[T]) close() {
	if l.file != nil {
		_, _ = l.file.Close(), os.Remove(l.file.Name()) // nothing in it is wanted
	}
}

func spillError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the report keeps its lists in %s: %w; make room there, or set TMPDIR", os.TempDir(), err)
}
