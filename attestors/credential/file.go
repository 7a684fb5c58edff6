package credential

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/fabric-intelligence/fabric/api"
)

// DefaultHome returns a program's folder inside the user's data folder.
func DefaultHome(program string) (string, error) {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		dir, err := os.UserConfigDir()
		return filepath.Join(dir, program), err
	}
	if dir := os.Getenv("XDG_DATA_HOME"); dir != "" {
		return filepath.Join(dir, program), nil
	}
	dir, err := os.UserHomeDir()
	return filepath.Join(dir, ".local", "share", program), err
}

// ReadSecret decodes a JSON file, and refuses one that others can read.
func ReadSecret(path string, v any) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
		return fmt.Errorf("%s holds secrets, but other users can open it; run: chmod 600 %q", path, path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := api.UnmarshalFile(data, v); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// WriteSecret is [WriteFile] for JSON.
func WriteSecret(path string, v any) error {
	data, err := api.Marshal(v)
	if err != nil {
		return err
	}
	text := api.JSON(data)
	if err := text.Indent(); err != nil {
		return err
	}
	return WriteFile(path, append(text, '\n'))
}

// WriteFile replaces a file, which only its owner can read, and syncs it. After a crash the
// file is whole, old or new.
func WriteFile(path string, data []byte) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	temp, err := os.CreateTemp(dir, ".new-*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(data)
	if err := errors.Join(err, temp.Sync(), temp.Close()); err != nil {
		return err
	}
	if err := os.Rename(temp.Name(), path); err != nil || runtime.GOOS == "windows" {
		return err
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
