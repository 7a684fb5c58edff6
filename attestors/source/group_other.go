//go:build !unix

package source

import "os/exec"

// cancelAsGroup leaves git's children to end when they find their pipes closed.
func cancelAsGroup(*exec.Cmd) {}
