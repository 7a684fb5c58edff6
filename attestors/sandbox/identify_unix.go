//go:build unix

package sandbox

import (
	"os"
	"syscall"
)

func identify(file *os.File) (identity, error) {
	info, err := file.Stat()
	if err != nil {
		return identity{}, err
	}
	stat := info.Sys().(*syscall.Stat_t)
	return identity{uint64(stat.Dev), uint64(stat.Nlink)}, nil //nolint:unconvert // their types differ between systems
}
