package worktree

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// A git runs read-only commands in a folder. None of them writes, fetches, or starts a program
// that the repository's configuration names.
type git struct {
	dir string
	// filters are the names of the content filters to switch off.
	filters []string
}

func (g git) run(ctx context.Context, args ...string) (string, error) {
	settings := [][2]string{{"core.fsmonitor", "false"}, {"core.hooksPath", os.DevNull}}
	for _, name := range g.filters {
		settings = append(settings, [2]string{name + ".clean", ""}, [2]string{name + ".process", ""}, [2]string{name + ".required", "false"})
	}
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir = g.dir
	// Inside one of Git's hooks, GIT_DIR and its like would point at another repository.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "GIT_") && !slices.Contains([]string{"GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM"}, strings.Split(v, "=")[0])
	})
	cmd.Env = append(cmd.Env, "GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", fmt.Sprint("GIT_CONFIG_COUNT=", len(settings)))
	for i, s := range settings {
		cmd.Env = append(cmd.Env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", i, s[0]), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", i, s[1]))
	}
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", fmt.Errorf("git %s in %s: %w: %s", args[0], g.dir, err, bytes.TrimSpace(exit.Stderr))
	}
	return string(out), err
}

// configure reads which filters there are, and returns the address of the remote origin.
func (g *git) configure(ctx context.Context) (origin string, err error) {
	out, err := g.run(ctx, "config", "--list", "-z")
	for _, setting := range records(out) {
		key, value, _ := strings.Cut(setting, "\n")
		if key == "remote.origin.url" {
			origin = value
		} else if strings.HasPrefix(key, "filter.") {
			g.filters = append(g.filters, key[:strings.LastIndex(key, ".")])
		}
	}
	return origin, err
}

// records splits the output of a command that was given -z.
func records(out string) []string {
	all := strings.Split(out, "\x00")
	return all[:len(all)-1]
}
