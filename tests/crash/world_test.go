package crash

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/seal"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

// patience ends a test that is stuck. No test that passes comes near it.
const patience = 3 * time.Minute

func TestMain(m *testing.M) {
	if hook := os.Getenv(hookVariable); hook != "" {
		runAgent(hook, os.Args[1], os.Args[2])
	}
	rig.Main(m)
}

// A world is a quickstart's home, with its plane running.
type world struct {
	*testing.T
	*rig.Home
	ctx      context.Context
	database string
	plane    *rig.Process
	proxy    *proxy
	// began is the index of the test's own first decision.
	began int64
}

func newWorld(t *testing.T, database string) *world {
	w := unserved(t, database)
	w.serve()
	w.began = w.entries()
	return w
}

func unserved(t *testing.T, database string) *world {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	return &world{T: t, Home: rig.Quickstart(t, database), ctx: ctx, database: database, proxy: newProxy(t)}
}

// eachStore runs f in a world on each store, alongside other tests.
func eachStore(t *testing.T, f func(*world)) {
	t.Parallel()
	rig.Stores(t, func(t *testing.T, database string) { f(newWorld(t, database)) })
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

// serve starts the plane, on a new port each time.
func (w *world) serve() {
	w.Helper()
	w.plane = w.Serve("--database", w.database)
	w.proxy.connect(w.plane)
}

func (w *world) kill() {
	w.proxy.cut()
	w.plane.Kill()
}

// client acts as a person, on the plane that is running now.
func (w *world) client(name string) *api.Client { return w.As(name).Client() }

func (w *world) clientAt(server, name string) *api.Client {
	c := w.client(name)
	c.Server = server
	return c
}

func (w *world) entries() int64 {
	w.Helper()
	status, err := w.client("admin").Status(w.ctx)
	w.must(err)
	return status.Entries
}

// decide asks for an action, and insists on its verdict.
func (w *world) decide(c *api.Client, action api.Action, want api.Verdict) api.Decision {
	w.Helper()
	d, err := c.Do(w.ctx, action)
	if err != nil || d.Verdict != want {
		w.Fatalf("%s: %+v, %v; want %s", action.Action(), d, err, want)
	}
	return d
}

// resize is a write of a file in the root out.
func resize(name string) api.Submit {
	arguments := fmt.Appendf(nil, `{"source":"in:badge.png","dest":"out:%s","width":16}`, name)
	return api.Submit{Calls: []api.Call{{Capability: "image.resize", Arguments: arguments}}}
}

// rehearsal is a read, which is allowed at once whether or not an agent is running.
func rehearsal(name, ticket string) api.Submit {
	submit := resize(name)
	submit.DryRun, submit.Ticket = true, ticket
	return submit
}

// hold submits a write, and returns the id of its request and of the operation to come.
// An agent must be running, for the dry run.
func (w *world) hold(write api.Submit) string {
	w.Helper()
	return w.decide(w.client("operator"), write, api.Hold).ID
}

// approval is the reviewer's signature on a held request, not yet sent.
func (w *world) approval(id string) (api.Approve, error) {
	reviewer := w.As("reviewer")
	var r record.RequestView
	if err := reviewer.Client().Get(w.ctx, record.KindRequest, id, &r); err != nil {
		return api.Approve{}, err
	}
	signed, err := reviewer.Key.Seal(record.Approval{
		Scope: reviewer.Scope(), Requests: map[string]record.Approving{id: {Digest: r.Digest, Subjects: r.Subjects}}, Salt: rand.Text(),
	}, seal.About(id, r.Digest))
	return api.Approve{Request: id, Sealed: api.Sealed{Evidence: signed}}, err
}

// granted waits for an approved request to become an operation.
func (w *world) granted(id string) {
	w.Helper()
	var r record.RequestView
	for c := w.client("admin"); r.Version == 0 || r.State == record.Approved; {
		w.must(c.Watch(w.ctx, record.KindRequest, id, r.Version, &r))
	}
	if r.State != record.Granted {
		w.Fatalf("request %s is %s", id, r.State)
	}
}

// approve returns once the operation exists.
func (w *world) approve(id string) {
	w.Helper()
	w.Fabric("--as", "reviewer", "approve", id).Exits(0)
}

// outcome returns an operation once it is neither queued nor running.
func (w *world) outcome(id string) (op record.OperationView) {
	w.Helper()
	for c := w.client("admin"); op.Version == 0 || op.Waiting(); {
		after := op.Version
		op = record.OperationView{}
		w.must(c.Watch(w.ctx, record.KindOperation, id, after, &op))
	}
	return op
}

func (w *world) ends(id string, want record.State) record.OperationView {
	w.Helper()
	op := w.outcome(id)
	if op.State != want {
		w.Fatalf("%s is %s, want %s: %+v", id, op.State, want, op.Result)
	}
	return op
}

// works shows that an agent is taking work, and returns the dry run that it did.
func (w *world) works(name string) string {
	w.Helper()
	id := w.decide(w.client("operator"), rehearsal(name, ""), api.Allow).ID
	w.ends(id, record.Succeeded)
	return id
}

// waitsFor is what `fabric get operation` says holds an operation up.
func (w *world) waitsFor(id string) string {
	w.Helper()
	var op record.OperationView
	w.Fabric("get", "operation", id, "--json").Exits(0).JSON(&op)
	return op.WaitsFor
}

// content returns the digest of a file in the root out, or nothing if it is absent.
func (w *world) content(name string) api.Digest {
	w.Helper()
	data, err := os.ReadFile(filepath.Join(w.Out, name))
	if os.IsNotExist(err) {
		return ""
	}
	w.must(err)
	return api.DigestOf(data)
}

// wrote checks that an operation succeeded, and that the file is the one in its receipt.
func (w *world) wrote(id, name string) {
	w.Helper()
	want := w.ends(id, record.Succeeded).Result.Wrote[api.Path("out:"+name)]
	if got := w.content(name); got != want || got == "" {
		w.Errorf("%s holds %q, and its receipt says %q", name, got, want)
	}
	w.tidy()
}

func (w *world) temporaries() []string {
	w.Helper()
	names, err := filepath.Glob(filepath.Join(w.Out, ".fabric-*"))
	w.must(err)
	return names
}

func (w *world) tidy() {
	w.Helper()
	if left := w.temporaries(); left != nil {
		w.Errorf("temporary files are left: %v", left)
	}
}
