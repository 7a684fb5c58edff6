//go:build unix

package source

import (
	"os/exec"
	"syscall"
)

// cancelAsGroup makes cancelling cmd end its children too, one of which holds the connection.
func cancelAsGroup(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
