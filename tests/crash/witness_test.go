package crash

import (
	"archive/tar"
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

// A witness is `fabric-attestor witness`, behind an address that a policy can name before it runs.
type witness struct {
	process        *rig.Process
	w              *world
	home, key, url string
	target         atomic.Pointer[url.URL] // while there is none, a request is left hanging
	hanging        chan struct{}
}

// down is the target of a witness that was killed, whose port may now be another's.
var down = new(url.URL)

func (w *world) witness(name string) *witness {
	v := &witness{w: w, home: w.TempDir(), hanging: make(chan struct{}, 1)}
	v.key = strings.TrimSpace(v.run("key", "--name", name).Exits(0).Stdout)
	front := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		if target := v.target.Load(); target == down {
			out.WriteHeader(http.StatusBadGateway)
			return
		} else if target != nil {
			httputil.NewSingleHostReverseProxy(target).ServeHTTP(out, r)
			return
		}
		_, _ = io.Copy(io.Discard, r.Body) // only then is a caller who leaves noticed
		select {
		case v.hanging <- struct{}{}:
		default:
		}
		<-r.Context().Done()
	}))
	w.Cleanup(front.Close)
	v.url = front.URL
	return v
}

func (v *witness) run(args ...string) rig.Result {
	return rig.Run(v.w, rig.Command(v.w.ctx, "fabric-attestor", append([]string{"--home", v.home, "witness"}, args...)...))
}

func (v *witness) start(trustFile string) {
	cmd := rig.Command(v.w.ctx, "fabric-attestor", "--home", v.home, "--json", "witness", "--listen", "127.0.0.1:0", "--trust", trustFile)
	stdout, err := cmd.StdoutPipe()
	v.w.must(err)
	v.process = rig.Start(v.w, cmd)
	var serving struct {
		URL string `json:"url"`
	}
	line, _ := bufio.NewReader(stdout).ReadBytes('\n')
	v.w.must(json.Unmarshal(line, &serving))
	target, err := url.Parse(serving.URL)
	v.w.must(err)
	v.target.Store(target)
}

func (v *witness) kill() {
	v.target.Store(down)
	v.process.Kill()
}

// foundWith makes a plane whose policy lists witnesses, and whose one admin has joined.
func (w *world) foundWith(witnesses ...*witness) {
	policy := filepath.Join(w.TempDir(), "policy")
	w.Fabric("policy", "export", policy).Exits(0)
	data, err := os.ReadFile(filepath.Join(policy, "data.yaml"))
	w.must(err)
	listed := []byte("witnesses:")
	for _, v := range witnesses {
		listed = fmt.Appendf(listed, "\n  - {url: %q, key: %q}", v.url, v.key)
	}
	w.must(os.WriteFile(filepath.Join(policy, "data.yaml"), []byte(strings.Replace(string(data), "witnesses: []", string(listed), 1)), 0o644))
	var founded struct {
		Invitations []struct {
			Invitation string `json:"invitation"`
		} `json:"invitations"`
	}
	w.Fabric("init", "--policy", policy, "--profile", "solo", "--database", w.database, "--json").Exits(0).JSON(&founded)
	w.plane = w.Serve()
	w.Fabric("join", w.plane.URL, founded.Invitations[0].Invitation).Exits(0)
}

// save keeps what a command printed.
func (w *world) save(r rig.Result) string {
	w.Helper()
	name := filepath.Join(w.TempDir(), "saved")
	w.must(os.WriteFile(name, []byte(r.Exits(0).Stdout), 0o644))
	return name
}

// download saves the export that an earlier decision allowed. It must be of one part.
func (w *world) download(c *api.Client, index int64) string {
	body, err := c.Export(w.ctx, index)
	w.must(err)
	defer body.Close()
	dir := w.TempDir()
	w.must(os.Mkdir(filepath.Join(dir, api.ExportBlobs), 0o755))
	for archive := tar.NewReader(body); ; {
		header, err := archive.Next()
		w.must(err)
		data, err := io.ReadAll(archive)
		w.must(err)
		if w.must(os.WriteFile(filepath.Join(dir, header.Name), data, 0o644)); header.Name == api.ExportCheckpoint {
			return dir
		}
	}
}

func (w *world) says(r rig.Result, want ...string) {
	w.Helper()
	for _, text := range want {
		if !strings.Contains(r.Stdout+r.Stderr, text) {
			w.Errorf("it did not say %q:\n%s%s", text, r.Stdout, r.Stderr)
		}
	}
}
