package hook

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"

	"github.com/fabric-intelligence/fabric/api"
)

// Append adds the event to a log as one line. That is one write to a file opened for appending, which the
// system does not interleave with another process's.
func (e Event) Append(path string) error {
	line, err := api.Marshal(e)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	// Without O_NONBLOCK, a pipe that nobody reads would hold the harness up.
	log, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE|syscall.O_NONBLOCK, 0o600)
	if err != nil {
		return err
	}
	_, err = log.Write(append(line, '\n'))
	return errors.Join(err, log.Close())
}
