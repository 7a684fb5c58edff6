package roots

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"

	"github.com/fabric-intelligence/fabric/api"
)

var (
	errFolder    = errors.New("it is a folder; name a file")
	errNotFolder = errors.New("it is not a folder; name the folder that holds it")
	errSpecial   = errors.New("it is a pipe, socket or device; name a regular file")
	errLink      = errors.New("it is, or lies behind, a symbolic link, and nothing is written through one; name the real file")
	errMailbox   = errors.New("it is the mailbox of a recording, which no operation reads or writes")
	errGit       = errors.New("nothing is written in or as a .git, where it could make git run code; use the git provider")
	errChanged   = errors.New("it changed while the operation ran; run it again")
	errEnded     = errors.New("the call is over")
)

// A refusal is an error that the files caused, whatever the provider is worth.
type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

// refuse marks err, unless it is nil or is only the end of ctx.
func refuse(ctx context.Context, err error) error {
	if err == nil || errors.Is(err, context.Cause(ctx)) {
		return err
	}
	return refusal{err}
}

// Refused reports whether err says nothing of the provider: a plan did not fit the roots,
// a named source could not be opened, or a target was in the way.
func Refused(err error) bool { return errors.As(err, new(refusal)) }

// A fileError keeps its cause for [errors.Is], and words it for a person.
type fileError struct {
	path api.Path
	err  error
}

// about names path in err, in place of any path of the machine's.
func about(path api.Path, err error) error {
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	} else if e, ok := errors.AsType[*os.LinkError](err); ok {
		err = e.Err
	}
	return &fileError{path, err}
}

func (e *fileError) Unwrap() error { return e.err }

func (e *fileError) Error() string { return fmt.Sprintf("%s: %s", e.path, e.cause()) }

func (e *fileError) cause() string {
	switch err := e.err; {
	case errors.Is(err, fs.ErrNotExist):
		return "there is no such file or folder; check the name, and list its folder with file.list"
	case errors.Is(err, fs.ErrExist):
		return "a file appeared there while the operation ran, and was left alone; run it again"
	case errors.Is(err, fs.ErrPermission):
		return "permission denied; give the agent's user access to it"
	case diskFull(err):
		return "the disk is full; free some space and run it again"
	case errors.Is(err, syscall.EFBIG):
		return "the file is larger than the disk or the agent's limits allow; write it elsewhere"
	case errors.Is(err, syscall.EROFS):
		return "the disk is read-only; write it elsewhere"
	case errors.Is(err, syscall.ENOTDIR):
		return "part of the path is a file, not a folder; check the name"
	case errors.Is(err, syscall.ENAMETOOLONG):
		return "the name is too long for the disk; shorten it"
	case errors.Is(err, syscall.ELOOP):
		return "its links form a loop; name the real file"
	case err.Error() == "path escapes from parent": // package os does not export it
		return "a link leads out of the root, or is absolute; put the file itself inside the root"
	default:
		return err.Error()
	}
}
