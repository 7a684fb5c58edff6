package roots

import (
	"os"

	"golang.org/x/sys/unix"
)

func renameNoReplace(dir *os.Root, from, to string) error {
	return withFD(dir, func(fd int) error { return unix.Renameat2(fd, from, fd, to, unix.RENAME_NOREPLACE) })
}
