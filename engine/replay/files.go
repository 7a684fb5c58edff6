package replay

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
)

// openFile opens a plain file. It looks first, since opening a pipe could wait for ever and a
// link could lead out of the export.
func openFile(export fs.FS, name string) (file fs.File, size int64, f *fault) {
	info, err := fs.Lstat(export, name)
	if err != nil {
		return nil, 0, unreadable(name, err)
	}
	if !info.Mode().IsRegular() {
		return nil, 0, faultIn(name, "it is not a plain file")
	}
	if file, err = export.Open(name); err != nil {
		return nil, 0, unreadable(name, err)
	}
	return file, info.Size(), nil
}

func readFile(export fs.FS, name string, limit int64) ([]byte, *fault) {
	file, size, f := openFile(export, name)
	if f != nil {
		return nil, f
	}
	defer file.Close()
	if size > limit {
		return nil, faultIn(name, "it has %d bytes, and may have at most %d", size, limit)
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, unreadable(name, err)
	}
	return data, nil
}

func unreadable(name string, err error) *fault {
	if errors.Is(err, fs.ErrNotExist) {
		f := faultIn(name, "it is missing")
		f.missing = true
		return f
	}
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	}
	return faultIn(name, "it cannot be read: %v", err)
}

// section gives access to any part of a file.
func section(file fs.File, name string, size int64) (*io.SectionReader, error) {
	at, ok := file.(io.ReaderAt)
	if !ok {
		return nil, fmt.Errorf("%s can only be read in order; unpack the export into a folder", name)
	}
	return io.NewSectionReader(at, 0, size), nil
}
