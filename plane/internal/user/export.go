package user

import (
	"archive/tar"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/fabric-intelligence/fabric/api"
)

// Export asks for the log and, if that is allowed, saves it in a new folder.
func (u *User) Export(ctx context.Context, dir string) (d api.Decision, err error) {
	err = NewFolder(dir, func(root *os.Root) error {
		if d, err = u.Ask(ctx, api.ExportAudit{}); err != nil || d.Verdict != api.Allow {
			return cmp.Or(err, errRefused)
		}
		archive, err := u.Client.Export(ctx, d.Index)
		if err != nil {
			return err
		}
		defer archive.Close()
		return unpack(tar.NewReader(archive), root)
	})
	if errors.Is(err, errRefused) {
		return d, nil
	}
	return d, err
}

var errRefused = errors.New("refused")

func unpack(archive *tar.Reader, root *os.Root) error {
	if err := root.Mkdir(api.ExportBlobs, 0o700); err != nil {
		return err
	}
	for {
		header, err := archive.Next()
		if err != nil {
			return fmt.Errorf("the export was cut short (%w); ask for it again", err)
		}
		mode := os.O_TRUNC
		if header.Name == api.ExportEntries || header.Name == api.ExportLeaves {
			mode = os.O_APPEND
		}
		file, err := root.OpenFile(header.Name, os.O_WRONLY|os.O_CREATE|mode, 0o600)
		if err != nil {
			return err
		}
		_, err = io.Copy(file, archive)
		if err := errors.Join(err, file.Close()); err != nil || header.Name == api.ExportCheckpoint {
			return err
		}
	}
}

// NewFolder has fill write a folder that must be absent or empty. After an error it is as it was.
func NewFolder(dir string, fill func(*os.Root) error) error {
	entries, err := os.ReadDir(dir)
	absent := errors.Is(err, fs.ErrNotExist)
	switch {
	case absent:
		err = os.MkdirAll(dir, 0o755)
	case len(entries) > 0:
		err = fmt.Errorf("%s is not empty; name a new folder", dir)
	}
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	if err = errors.Join(fill(root), root.Close()); err == nil {
		return nil
	}
	written, _ := os.ReadDir(dir)
	for _, entry := range written {
		err = errors.Join(err, os.RemoveAll(filepath.Join(dir, entry.Name())))
	}
	if absent {
		err = errors.Join(err, os.Remove(dir))
	}
	return err
}
