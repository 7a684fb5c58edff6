package sandbox

import (
	"cmp"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/credential"
	"github.com/fabric-intelligence/fabric/attestors/sandbox/handshake"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

const (
	origin = "stand-in/default"
	hello  = "hello\n" // the fixture of file.copy
)

// A standIn is an agent that smokes file.copy and can be made to lie, behind a plane that believes anything.
type standIn struct {
	*testing.T
	lie
	attestor *Attestor
	key      *seal.Key   // the agent's
	dir      string      // of the smoke
	verdict  api.Verdict // on every action, if set

	mu      sync.Mutex
	records map[string]any
	asked   map[string]api.JSON
}

// A lie is what the stand-in does wrong.
type lie struct {
	files   func(*standIn) error // before the attestor looks
	after   func(*standIn) error // after the clean-up
	receipt func(*record.Receipt)
	bundle  func(*standIn, *api.Blob)
	unseen  bool   // it gives no signal
	offline func() // it never runs, and calls this once the attestor is waiting
}

func newStandIn(t *testing.T, l lie) *standIn {
	s := &standIn{T: t, lie: l, key: must(seal.GenerateKey(seal.Ed25519)), asked: map[string]api.JSON{}}
	contract := shipped()
	s.records = map[string]any{
		"capability/file.copy":       record.CapabilityView{Capability: record.Capability{Digest: contract.Blob.Digest}, Contract: &contract.Contract},
		"key/" + s.key.Public().ID(): record.Key{State: record.Active, Principal: "agent", Public: s.key.Public().PEM()},
	}
	const prefix = "/v1/workspaces/default"
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+prefix, serve(func(*http.Request) any { return api.Info{Trust: api.Trust{Origin: origin}, Time: api.At(time.Now())} }))
	mux.HandleFunc("GET "+prefix+"/records/{kind}/{id}", serve(s.record))
	mux.HandleFunc("POST "+prefix+"/actions/{action}", serve(s.action))
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s.attestor = &Attestor{Sandbox: t.TempDir(), Credential: &credential.Credential{
		Server: server.URL, Workspace: api.Default, Trust: api.Trust{Origin: origin}, Key: must(seal.GenerateKey(seal.Ed25519)),
	}}
	return s
}

func shipped() *contracts.Compiled {
	c, _ := contracts.Find("file.copy")
	return must(contracts.Compile(c))
}

func serve(f func(*http.Request) any) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if v := f(r); v == nil {
			http.NotFound(w, r)
		} else {
			_, _ = w.Write(must(api.Marshal(v))) // the attestor may have gone
		}
	}
}

func (s *standIn) action(r *http.Request) any {
	s.mu.Lock()
	defer s.mu.Unlock()
	var body api.JSON
	must(0, json.UnmarshalRead(r.Body, &body))
	s.asked[r.PathValue("action")] = body
	return api.Decision{ID: "job", Verdict: cmp.Or(s.verdict, api.Allow)}
}

// record runs the smoke while the attestor waits for its operation.
func (s *standIn) record(r *http.Request) any {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r.PathValue("kind") != record.KindOperation {
		return s.records[r.PathValue("kind")+"/"+r.PathValue("id")]
	}
	if s.offline != nil {
		s.offline()
		<-r.Context().Done()
		return nil
	}
	var smoke api.SmokeCapability
	must(0, api.Unmarshal(s.asked[smoke.Action()], &smoke))
	s.dir = filepath.Join(s.attestor.Sandbox, smoke.Sandbox)
	if err := s.smoke(r); err != nil {
		s.Errorf("the stand-in's smoke: %v", err)
	}

	said := record.Receipt{
		Scope: record.Scope{Workspace: origin}, Lease: api.Lease{Operation: "job", Fence: 1}, Agent: "agent",
		Outcome: record.OutcomeSucceeded, Mode: record.Smoke, Contracts: []api.Digest{shipped().Blob.Digest},
		Smoked: map[api.Path]api.Digest{"out:copy.txt": api.DigestOf([]byte(hello))},
	}
	if s.receipt != nil {
		s.receipt(&said)
	}
	blob := must(s.key.Seal(said, seal.About("job", api.DigestOf(nil))))
	if s.bundle != nil {
		s.bundle(s, &blob)
	}
	s.records["evidence/"+string(blob.Digest)] = record.EvidenceView{Bundle: blob.Data}
	op := record.Operation{Meta: record.Meta{Version: 1}, State: record.Succeeded, Request: api.DigestOf(nil), Receipt: blob.Digest}
	if said.Outcome == record.OutcomeSkipped {
		op.State = record.Failed
	}
	return record.OperationView{Operation: op, Result: &said}
}

func (s *standIn) smoke(r *http.Request) error {
	folder := must(os.OpenRoot(s.dir))
	defer folder.Close()
	err := errors.Join(s.write("in/hello.txt", hello), s.write("out/copy.txt", hello))
	if s.files != nil {
		err = errors.Join(err, s.files(s))
	}
	if !s.unseen {
		err = errors.Join(err, handshake.Done.Give(folder))
		handshake.Seen.Await(r.Context(), folder)
	}
	for _, name := range []string{"in", "out", "extra", string(handshake.Done), string(handshake.Seen)} {
		err = errors.Join(err, folder.RemoveAll(name))
	}
	if s.after != nil {
		err = errors.Join(err, s.after(s))
	}
	return err
}

func (s *standIn) path(name string) string { return filepath.Join(s.dir, name) }

func (s *standIn) write(name, text string) error {
	return errors.Join(os.MkdirAll(filepath.Dir(s.path(name)), 0o777), os.WriteFile(s.path(name), []byte(text), 0o666))
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
