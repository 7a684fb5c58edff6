package blender

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	plugin "github.com/fabric-intelligence/fabric/agents/plugins/blender"
	"github.com/fabric-intelligence/fabric/agents/provider/child"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
)

// installLimit is ample for Blender to start with all of a user's add-ons, one of which may hang without a window.
const installLimit = 3 * time.Minute

// InstallCapture puts the add-on that records among the user's, tells it its mailbox, and enables it. It is safe to repeat.
// With no program, Blender is found as the provider finds it. One that is open has the add-on from its next start.
func InstallCapture(ctx context.Context, program, mailbox string) (folder string, build api.Digest, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, installLimit, errors.New("the program Blender did not finish; see whether `blender --background` does"))
	defer cancel()
	if program != "" {
		if program, err = filepath.Abs(program); err != nil {
			return "", "", err
		}
	}
	found, err := new(installation).find(ctx, program)
	if err != nil {
		return "", "", err
	}
	if folder, err = found.installCapture(ctx, mailbox); err != nil {
		return "", "", fmt.Errorf("the add-on was not installed: %w", err)
	}
	build, err = observe.Build(os.DirFS(folder))
	return folder, build, err
}

// installCapture runs Blender as the user does, since only it knows where their add-ons are, and can write their preferences.
func (p program) installCapture(ctx context.Context, mailbox string) (folder string, err error) {
	if mailbox, err = filepath.Abs(mailbox); err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp("", "fabric-capture-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	if err := os.CopyFS(dir, plugin.Capture); err != nil {
		return "", err
	}
	said := new(tail)
	args := []string{"--background", "-noaudio", "--python", filepath.Join(dir, plugin.Install), "--", mailbox}
	result, err := child.Command{Path: p.path, Args: args, Env: os.Environ(), Dir: dir, Stdout: io.Discard, Stderr: said}.Run(ctx)
	if err != nil {
		return "", err
	}
	var outcome struct {
		Folder string `json:"folder"`
		Failed string `json:"failed"`
	}
	if data, err := os.ReadFile(filepath.Join(dir, "outcome.json")); err != nil || api.Unmarshal(data, &outcome) != nil {
		return "", fmt.Errorf("the program Blender ended early (exit status %d), having last said %q; see whether `blender --background` starts", result.Status, *said)
	}
	if outcome.Failed != "" {
		return "", errors.New(outcome.Failed)
	}
	return outcome.Folder, nil
}
