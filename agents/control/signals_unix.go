//go:build unix

package control

import (
	"os"
	"syscall"
)

// Signals should end control as Ctrl-C does. Suspended by Ctrl-Z, the process would keep the lock behind a dead button.
var Signals = []os.Signal{syscall.SIGHUP, syscall.SIGTSTP}
