package server_test

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/agents/provider/file"
	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/seal"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/policy"
	"github.com/fabric-intelligence/fabric/plane/internal/store/storetest"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// A station is a real agent in this process, with a folder for each of its roots.
type station struct {
	*world
	name, home string
	roots      map[string]string
	stop       func()
	more       []provider.Provider // besides that of files
	// build is the version that its provider gives.
	build atomic.Value
	// hook, if set, runs before each call, and may fail it.
	hook       atomic.Pointer[func(context.Context, api.Call) error]
	rehearsals atomic.Bool // the hook runs in dry runs too
	onStep     atomic.Pointer[func(worker.Step, api.Lease)]
}

// rigged is the real file provider, with a test's hand on it.
type rigged struct {
	provider.Provider
	s *station
}

func (r rigged) Health(context.Context) (string, error) { return r.s.build.Load().(string), nil }

func (r rigged) Perform(ctx context.Context, call provider.Call, files provider.Files) (any, error) {
	if hook := r.s.hook.Load(); hook != nil && (!files.DryRun() || r.s.rehearsals.Load()) {
		if err := (*hook)(ctx, call.Call); err != nil {
			return nil, err
		}
	}
	if bytes.Contains(call.Arguments, []byte("out:delivered")) {
		files.Note(record.NoteFound, "true")
	}
	return r.Provider.Perform(ctx, call, files)
}

func (w *world) station(name string, roots ...string) *station {
	s := &station{world: w, name: name, home: w.TempDir(), roots: map[string]string{}}
	s.build.Store("1")
	enrolment := worker.Enrolment{Server: w.url, Invitation: w.invite(invitation(name, "agent"))}
	for _, root := range roots {
		s.roots[root] = w.TempDir()
		enrolment.Roots = append(enrolment.Roots, must(worker.ParseRoot(root+"="+s.roots[root])))
	}
	w.allowed(worker.Enroll(w.Context(), s.home, enrolment))
	s.start()
	w.Cleanup(func() { s.stop() })
	w.until("the agent's report", func() bool { return get[record.Agent](w, name).Version != 0 })
	return s
}

func (s *station) start() {
	ctx, cancel := context.WithCancel(context.Background())
	options := worker.Options{Providers: append([]provider.Provider{rigged{file.New(), s}}, s.more...), OnStep: func(step worker.Step, l api.Lease) {
		if f := s.onStep.Load(); f != nil {
			(*f)(step, l)
		}
	}}
	var running sync.WaitGroup
	running.Go(func() { _ = worker.Run(ctx, s.home, options) }) // it fails only once it is retired
	s.stop = func() { cancel(); running.Wait() }
}

func (s *station) before(hook func(context.Context, api.Call) error) { s.hook.Store(&hook) }

// failing fails the calls whose arguments hold some text.
func failing(text string) func(context.Context, api.Call) error {
	return func(_ context.Context, call api.Call) error {
		if bytes.Contains(call.Arguments, []byte(text)) {
			return errors.New("the program crashed")
		}
		return nil
	}
}

// stall holds the calls whose arguments have some text until they are stopped or released.
func (s *station) stall(text string) (stalled <-chan struct{}, release func()) {
	reached, released := make(chan struct{}, 100), make(chan struct{})
	s.before(func(ctx context.Context, call api.Call) error {
		if !bytes.Contains(call.Arguments, []byte(text)) {
			return nil
		}
		reached <- struct{}{}
		select {
		case <-released:
			return nil
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	})
	return reached, sync.OnceFunc(func() { close(released) })
}

func (s *station) path(p api.Path) string { return filepath.Join(s.roots[p.Root()], p.Rel()) }

func (s *station) write(p api.Path, text string) {
	must(0, os.MkdirAll(filepath.Dir(s.path(p)), 0o755))
	must(0, os.WriteFile(s.path(p), []byte(text), 0o644))
}

// content is a file's. Nothing stands for no file.
func (s *station) content(p api.Path) string {
	data, _ := os.ReadFile(s.path(p))
	return string(data)
}

func (s *station) has(p api.Path, want string) {
	s.Helper()
	if got := s.content(p); got != want {
		s.Errorf("%s on %s holds %q, want %q", p, s.name, got, want)
	}
}

func get[T any, P interface {
	*T
	Kind() string
	Metadata() *record.Meta
}](w *world, id string) T {
	return must(user.Exactly[T, P](w.Context(), w.as("auditor"), id))
}

// until waits for what no record's version announces.
func (w *world) until(what string, happened func() bool) {
	w.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			w.Fatalf("waited in vain for %s", what)
		}
	}
}

// grant asks for something as admin, and has it approved if it is held.
func (w *world) grant(action api.Action) api.Decision {
	w.Helper()
	d, err := w.do("admin", action)
	if err == nil && d.Verdict == api.Hold {
		d, err = w.approve(w.second, d.Request)
	}
	return w.allowed(d, err)
}

func (w *world) seal(name string, predicate record.Predicate) api.Sealed {
	return api.Sealed{Evidence: must(w.as(name).Identity.Key.Seal(predicate, seal.About(name, api.DigestOf(nil))))}
}

func (w *world) scope() record.Scope { return w.as("auditor").Identity.Scope() }

func (s *station) smoke(name string, want record.State) {
	s.Helper()
	s.operation(s.grant(api.SmokeCapability{Name: name, Agent: s.name}).ID, want)
}

func (s *station) pilot(names ...string) {
	s.Helper()
	for _, name := range names {
		s.smoke(name, record.Succeeded)
		s.grant(api.QualifyCapability{Name: name})
		s.grant(api.PilotCapability{Name: name})
	}
}

// attempt copies a file of its own under a ticket, in the root "in".
func (s *station) attempt(ticket string, want record.State) record.Operation {
	s.Helper()
	name := "cases/" + rand.Text()
	s.write(api.Path("in:"+name), name)
	call := api.Call{Capability: "file.copy", Arguments: fmt.Appendf(nil, `{"source":"in:%s","dest":"in:%[1]s.copy"}`, name)}
	return s.operation(s.grant(api.Submit{Calls: []api.Call{call}, Ticket: ticket, Agent: s.name}).ID, want).Operation
}

func (w *world) judge(op record.Operation, verdict record.Judging) (api.Decision, error) {
	verdict.Receipt = op.Receipt
	judgment := record.Judgment{Scope: w.scope(), Operations: map[string]record.Judging{op.ID: verdict}, Salt: rand.Text()}
	return w.do("admin", api.JudgeCase{Operation: op.ID, Capability: "file.copy", Sealed: w.seal("admin", judgment)})
}

func (s *station) accept(tickets ...string) {
	s.Helper()
	for _, ticket := range tickets {
		s.allowed(s.judge(s.attempt(ticket, record.Succeeded), record.Judging{Accepted: true}))
	}
}

func (w *world) review(name string) (api.Decision, error) {
	c := get[record.Capability](w, "file.copy")
	review := record.Review{Scope: w.scope(), Of: record.Pin{Name: c.ID, Digest: c.Digest}, Cases: get[record.Casebook](w, c.Track()).Cases}
	return w.do(name, api.ReviewCapability{Name: c.ID, Sealed: w.seal(name, review)})
}

// edited returns the default bundle's data with some of its text replaced.
func edited(pairs ...string) engine.Files {
	data := must(policy.Files("", ""))["data.yaml"]
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(data, pair[0]) {
			panic("the data has no " + pair[0])
		}
		data = strings.ReplaceAll(data, pair[0], pair[1])
	}
	return engine.Files{"data.yaml": data}
}

// studio is a team whose policy asks for one case, and the files provider in production on a
// workstation with the roots in and out. Another workstation has the root far.
func studio(t *testing.T, s setup, data ...string) (w *world, a, b *station) {
	files := edited(append(data, "cases: 20", "cases: 1", "required: true", "required: false")...)
	maps.Copy(files, s.files)
	s.files = files
	w = newWorld(t, s)
	a, b = w.station("a", "in", "out"), w.station("b", "far")
	a.pilot("file.copy", "file.hash", "file.list")
	a.accept("ART-1")
	w.allowed(w.review("admin2"))
	for _, name := range []string{"file.copy", "file.hash", "file.list"} {
		w.grant(api.PromoteCapability{Name: name})
	}
	return w, a, b
}

// register pins and registers a graph named g, given all but its name and version.
func (w *world) register(text string) string {
	w.Helper()
	w.graphs++
	text = fmt.Sprintf("name: g\nversion: %d\neffect: write\n%s", w.graphs, text)
	for _, name := range []string{"file.copy", "file.hash", "file.list"} {
		text = strings.ReplaceAll(text, name, name+"@"+get[record.Capability](w, name).Digest.Short())
	}
	w.grant(api.RegisterGraph{File: "g.yaml", Source: text})
	return fmt.Sprint("g@", w.graphs)
}

func (w *world) publish(text string, inputs map[string]api.JSON) string {
	w.Helper()
	id := w.register(text)
	w.grant(api.CheckGraph{Graph: id, Run: w.ran(api.StartRun{Graph: id, DryRun: true, Inputs: inputs}, record.Succeeded).ID})
	review := record.Review{Scope: w.scope(), Of: record.Pin{Name: id, Digest: get[record.Graph](w, id).Digest}}
	w.allowed(w.do(w.second, api.CertifyGraph{Graph: id, Sealed: w.seal(w.second, review)}))
	w.grant(api.PublishGraph{Graph: id})
	return id
}

func (w *world) ran(start api.StartRun, want record.State) record.RunView {
	w.Helper()
	return w.ended(w.grant(start).ID, want)
}

// ended waits for a run to stop or end.
func (w *world) ended(id string, want record.State) record.RunView {
	w.Helper()
	w.until("the end of a run", func() bool { return get[record.Run](w, id).State != record.Running })
	run := get[record.RunView](w, id)
	if run.State != want {
		w.Fatalf("the run is %s, want %s: %s\n%+v", run.State, want, run.Cause, run.Steps)
	}
	return run
}

// event waits for one event of a run.
func (w *world) event(run string, wanted func(record.Progress) bool) record.Progress {
	w.Helper()
	ctx, cancel := context.WithTimeout(w.Context(), time.Minute)
	defer cancel()
	for p, err := range api.Progress[record.Progress](ctx, w.as("auditor").Client, run, 0) {
		if wanted(must(p, err)) {
			return p
		}
	}
	w.Fatalf("the run ended first: %s", get[record.RunView](w, run).Cause)
	return record.Progress{}
}

func (w *world) commission(name, graph string, change func(*api.Commission)) api.CreateCommission {
	c := api.Commission{
		Name: name, Graph: graph, Starters: []string{"admin"}, Agents: []string{"a", "b"},
		Read: []api.Path{"in:."}, Write: []api.Path{"out:.", "far:."}, Runs: 100, Expires: api.At(time.Now().Add(48 * time.Hour)),
	}
	if change != nil {
		change(&c)
	}
	return api.CreateCommission{Commission: c}
}

// becomes waits for a grant to come to a state, for exactly these causes.
func (w *world) becomes(kind, id string, state record.State, causes ...string) {
	w.Helper()
	if got := await[record.Standing](w, kind, id, state).Causes; !slices.Equal(got, causes) {
		w.Errorf("%s is %s because of %v, want %v", id, state, got, causes)
	}
}

func says(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("got %q, want it to say %q", got, want)
	}
}

func text(value string) api.JSON { return must(api.Marshal(value)) }

func eachStore(t *testing.T, test func(*testing.T, setup)) {
	t.Parallel()
	t.Run("sqlite", func(t *testing.T) { test(t, setup{}) })
	t.Run("postgres", func(t *testing.T) {
		url, schema := storetest.Schema(t)
		test(t, setup{database: url, schema: schema})
	})
}
