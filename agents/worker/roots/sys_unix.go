//go:build unix

package roots

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

func diskFull(err error) bool { return errors.Is(err, unix.ENOSPC) || errors.Is(err, unix.EDQUOT) }

// withFD runs a system call on a folder.
func withFD(dir *os.Root, call func(fd int) error) error {
	f, err := dir.Open(".")
	if err != nil {
		return err
	}
	defer f.Close()
	return call(int(f.Fd()))
}

// writable says, without creating a file, whether one could be created in dir.
func writable(dir *os.Root) error {
	return withFD(dir, func(fd int) error { return unix.Faccessat(fd, ".", unix.W_OK|unix.X_OK, 0) })
}

// syncDir makes dir's names durable, on disks that can.
func syncDir(dir *os.Root) error {
	f, err := dir.Open(".")
	if err != nil {
		return err
	}
	defer f.Close()
	if err := f.Sync(); !errors.Is(err, unix.EINVAL) && !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	return nil
}
