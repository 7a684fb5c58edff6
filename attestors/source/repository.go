package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

var (
	errNoRef           = errors.New("is not a branch, tag or full commit id; check its name")
	errLargeFile       = errors.New("use a smaller file")
	errLargeRepository = fmt.Errorf("takes over %d MiB to fetch; let the server filter (uploadpack.allowFilter), or use a smaller repository", maxRepositoryBytes>>20)
)

// A repository is a temporary folder in which git can reach one remote, and knows
// nothing of the user's or the machine's configuration.
type repository struct {
	dir      string
	env      []string
	maxBytes int // of what git prints
}

func newRepository(dir string, remote *url.URL, credential Credential, maxBytes int) (repository, error) {
	// Secrets go by the environment, since any user can read a process's arguments.
	config := [][2]string{
		{"remote.origin.url", remote.String()},
		{"remote.origin.promisor", "true"},
		{"http.followRedirects", "false"},
		{"fetch.recurseSubmodules", "false"},
		{"fetch.unpackLimit", "1"},      // one file to measure
		{"core.bigFileThreshold", "1m"}, // larger objects are streamed
		{"maintenance.auto", "false"},
	}
	if credential != (Credential{}) {
		config = append(config, [2]string{"http.extraHeader", "Authorization: " + credential.authorization()})
	}
	// git takes the way that the plane's own requests take, and trusts whom they trust.
	proxy, err := http.ProxyFromEnvironment(&http.Request{URL: remote})
	if err != nil {
		return repository{}, errors.New("the plane's HTTPS_PROXY is not valid; correct it")
	}
	if proxy != nil {
		config = append(config, [2]string{"http.proxy", proxy.String()})
	}
	if file := os.Getenv("SSL_CERT_FILE"); file != "" {
		config = append(config, [2]string{"http.sslCAInfo", file})
	}

	env := []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "GIT_DIR=" + dir, "LC_ALL=C",
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull,
		"GIT_TERMINAL_PROMPT=0", "GIT_LITERAL_PATHSPECS=1", "GIT_ALLOW_PROTOCOL=" + remote.Scheme,
		fmt.Sprint("GIT_CONFIG_COUNT=", len(config)),
	}
	for i, c := range config {
		env = append(env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", i, c[0]), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", i, c[1]))
	}
	return repository{dir, env, maxBytes}, nil
}

// git runs a command and returns its output. git has no limit on what it fetches, so the
// folder is measured while it runs.
func (r repository) git(ctx context.Context, args ...string) ([]byte, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stdout, stderr := &capped{max: r.maxBytes, full: cancel}, &capped{max: r.maxBytes, full: cancel}
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = r.dir, r.env, stdout, stderr, time.Second
	cancelAsGroup(cmd)

	go func() {
		for tick := time.Tick(20 * time.Millisecond); ctx.Err() == nil && !r.tooLarge(); {
			<-tick
		}
		cancel()
	}()
	switch err := cmd.Run(); {
	case r.tooLarge():
		return nil, errLargeRepository
	case stdout.over:
		return nil, fmt.Errorf("is over %d MiB; %w", r.maxBytes>>20, errLargeFile)
	case err != nil && (bytes.Contains(stderr.data, []byte("couldn't find remote ref")) || bytes.Contains(stderr.data, []byte("not our ref"))):
		return nil, errNoRef
	default:
		return stdout.data, err
	}
}

func (r repository) tooLarge() bool {
	var size int64
	// Files come and go while git works, so one that cannot be measured is passed over.
	_ = filepath.Walk(r.dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil {
			size += info.Size()
		}
		return nil
	})
	return size > maxRepositoryBytes
}

// capped keeps up to max bytes, and calls full when there is more.
type capped struct {
	max  int
	data []byte
	over bool
	full func()
}

func (c *capped) Write(p []byte) (int, error) {
	if c.over = c.over || len(c.data)+len(p) > c.max; c.over {
		c.full()
	} else {
		c.data = append(c.data, p...)
	}
	return len(p), nil
}
