package roots

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

func diskFull(err error) bool {
	return errors.Is(err, windows.ERROR_DISK_FULL) || errors.Is(err, windows.ERROR_HANDLE_DISK_FULL)
}

// writable cannot tell: on Windows only an attempt does.
func writable(*os.Root) error { return nil }

// syncDir has nothing to call: Windows does not sync folders.
func syncDir(*os.Root) error { return nil }
