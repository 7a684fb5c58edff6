package ondevice

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

const segmentSuffix = ".segment"

// PutSegment implements [store.Search].
func (f *Folder) PutSegment(_ context.Context, s store.Scope, segment string, parts [][]byte) error {
	path, err := f.path(s, segment, segmentSuffix)
	if err != nil {
		return err
	}
	if len(parts) == 0 {
		return fmt.Errorf("segment %s has no parts", segment)
	}
	end := word * (1 + len(parts))
	data := order.AppendUint64(nil, uint64(len(parts)))
	for _, part := range parts {
		end += len(part)
		data = order.AppendUint64(data, uint64(end))
	}
	data = append(make([]byte, 0, end), data...)
	for _, part := range parts {
		data = append(data, part...)
	}
	f.create.Lock()
	defer f.create.Unlock()
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("segment %s is there already", segment)
	}
	return f.replace(path, data)
}

// Parts implements [store.Search]. It opens a segment once for each run of its parts.
func (f *Folder) Parts(_ context.Context, s store.Scope, asked []store.Part) (parts [][]byte, err error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	for len(asked) > 0 {
		n := 1
		for n < len(asked) && asked[n].Segment == asked[0].Segment {
			n++
		}
		path, err := f.path(s, asked[0].Segment, segmentSuffix)
		if err == nil {
			parts, err = appendParts(parts, path, asked[:n])
		}
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, io.EOF) {
			return nil, fmt.Errorf("segment %s: %w", asked[0].Segment, store.ErrNotFound)
		} else if err != nil {
			return nil, err
		}
		asked = asked[n:]
	}
	return parts, nil
}

// appendParts returns [io.EOF] for a part that the file does not have whole.
func appendParts(parts [][]byte, path string, asked []store.Part) ([][]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var head [2 * word]byte
	info, statErr := file.Stat()
	if _, err := file.ReadAt(head[:word], 0); err != nil || statErr != nil {
		return nil, errors.Join(err, statErr)
	}
	count := order.Uint64(head[:])
	for _, part := range asked {
		if uint64(part.N) >= count || count >= uint64(info.Size())/word {
			return nil, io.EOF
		}
		if _, err := file.ReadAt(head[:], int64(word*part.N)); err != nil {
			return nil, err
		}
		start, end := order.Uint64(head[:]), order.Uint64(head[word:])
		if part.N == 0 {
			start = word * (1 + count)
		}
		if start > end || end > uint64(info.Size()) {
			return nil, io.EOF
		}
		data := make([]byte, end-start)
		if _, err := file.ReadAt(data, int64(start)); err != nil {
			return nil, err
		}
		parts = append(parts, data)
	}
	return parts, nil
}

// Segments implements [store.Search].
func (f *Folder) Segments(_ context.Context, s store.Scope) ([]string, error) {
	return f.list(s, segmentSuffix)
}

// DropSegment implements [store.Search].
func (f *Folder) DropSegment(_ context.Context, s store.Scope, segment string) error {
	path, err := f.path(s, segment, segmentSuffix)
	if err != nil {
		return err
	}
	return present(os.Remove(path))
}
