package vault

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/credential"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

// A standInPlane can be down, lose a reply or refuse, which a real one does not do on request.
// Its recordings' ids are their states.
type standInPlane struct {
	self *credential.Credential

	mu       sync.Mutex
	fault    string // down, mute or deny
	requests int
	decided  map[string]api.Decision
	logged   []record.Shredding
}

func (b *bench) plane() *standInPlane {
	key, err := seal.GenerateKey(seal.Ed25519)
	b.is(err, nil)
	p := &standInPlane{decided: map[string]api.Decision{}}
	answer := func(w http.ResponseWriter, v any) {
		data, _ := api.Marshal(v)
		_, _ = w.Write(data)
	}
	const prefix = "/v1/workspaces/" + api.Default
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+prefix, func(w http.ResponseWriter, _ *http.Request) { answer(w, map[string]any{"time": api.At(time.Now())}) })
	mux.HandleFunc("GET "+prefix+"/recordings/{id}/state", func(w http.ResponseWriter, r *http.Request) {
		answer(w, map[string]string{"state": r.PathValue("id")})
	})
	mux.HandleFunc("POST "+prefix+"/actions/recording.shred", func(w http.ResponseWriter, r *http.Request) {
		var action api.ShredPictures
		var s record.Shredding
		body, _ := io.ReadAll(r.Body)
		_ = api.Unmarshal(body, &action)
		if statement, err := seal.Open(action.Evidence.Data, key.Public()); err != nil || statement.Decode(&s) != nil || s.Recording != action.Recording {
			b.Errorf("%s is not the agent's receipt: %v", body, err)
		}
		once := r.Header.Get("Idempotency-Key")
		if _, ok := p.decided[once]; !ok {
			d := api.Decision{Index: int64(len(p.decided)), Verdict: api.Deny}
			if p.fault != "deny" {
				d.Verdict, p.logged = api.Allow, append(p.logged, s)
			}
			p.decided[once] = d
		}
		if p.fault != "mute" {
			answer(w, p.decided[once])
		}
	})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.requests++; p.fault == "down" {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		mux.ServeHTTP(w, r)
	}))
	b.Cleanup(server.Close)
	p.self = &credential.Credential{Name: "desk", Server: server.URL, Workspace: api.Default, Key: key}
	return p
}

func (p *standInPlane) fail(fault string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.fault = fault
}

// settled checks that the plane has logged just these, and that nothing is left in the home.
func (b *bench) settled(p *standInPlane, want ...record.Shredding) {
	b.Helper()
	p.mu.Lock()
	defer p.mu.Unlock()
	for i := range want {
		want[i].Scope = p.self.Scope()
	}
	if !slices.Equal(p.logged, want) || b.files() != nil {
		b.Errorf("the plane logged %+v, want %+v; the home holds %v", p.logged, want, b.files())
	}
}

func TestShreddingOverwritesTheKeyAndEndsWriting(t *testing.T) {
	b := newBench(t)
	p := b.plane()
	v, _ := b.filled("r1")
	link := filepath.Join(t.TempDir(), "same blocks")
	b.is(os.Link(v.file(keyFile), link), nil)

	receipts, err := b.Shred(t.Context(), p.self, "r1", Asked)
	if err != nil || len(receipts) != 1 || !receipts[0].Logged() || receipts[0].Digest == "" {
		t.Fatalf("Shred = %+v, %v", receipts, err)
	}
	if left := b.read(link); !bytes.Equal(left, make([]byte, keyBytes)) {
		t.Error("the key was removed without being overwritten")
	}
	_, err = v.Put([]byte(frame))
	b.is(err, ErrNone)
	if receipts, err := b.Shred(t.Context(), p.self, "r1", Asked); receipts != nil || err != nil {
		t.Errorf("a second Shred = %+v, %v", receipts, err)
	}
	b.settled(p, record.Shredding{Recording: "r1", Frames: 2, Cause: "asked"})
}

func TestAReceiptIsKeptUntilItIsLoggedOnce(t *testing.T) {
	for _, fault := range []string{"down", "mute", "deny", "interrupted"} {
		t.Run(fault, func(t *testing.T) {
			b := newBench(t)
			p := b.plane()
			b.filled("r1")
			p.fail(fault)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			if fault == "interrupted" {
				cancel()
			}
			first, err := b.Shred(ctx, p.self, "r1", Asked)
			if err == nil || len(first) != 1 || first[0].Logged() || !slices.Equal(b.files(), []string{receiptFile}) {
				t.Fatalf("Shred = %+v, %v, and leaves %v", first, err, b.files())
			}
			if p.fail(""); fault == "deny" {
				if again, err := b.Sweep(t.Context(), p.self); err == nil || again[0].Decision.Index != first[0].Decision.Index {
					t.Errorf("a refused receipt was decided again on the same day: %+v, %v", again, err)
				}
				b.clock = b.clock.Add(24 * time.Hour)
			}
			if later, err := b.Sweep(t.Context(), p.self); err != nil || len(later) != 1 || later[0].Digest != first[0].Digest {
				t.Errorf("Sweep = %+v, %v; want the receipt %s", later, err, first[0].Digest)
			}
			b.settled(p, record.Shredding{Recording: "r1", Frames: 2, Cause: "asked"})
		})
	}
}

func TestASweepFinishesAShreddingAfterACrash(t *testing.T) {
	for gone, point := range []string{"condemned", "key gone", "one frame gone", "all gone", "receipt damaged"} {
		t.Run(point, func(t *testing.T) {
			b := newBench(t)
			p := b.plane()
			v, ids := b.filled("r1")
			b.is(v.condemn(Discarded), nil)
			names, _ := b.names()
			dir := filepath.Join(b.dir, names[0])
			for _, name := range []string{keyFile, ids[0] + frameSuffix, ids[1] + frameSuffix}[:min(gone, 3)] {
				b.is(os.Remove(filepath.Join(dir, name)), nil)
			}
			if point == "receipt damaged" {
				b.is(os.WriteFile(filepath.Join(dir, receiptFile), []byte("{"), 0o600), nil)
			}
			_, err := v.Frame(ids[1])
			b.is(err, ErrNone)
			_, err = b.Sweep(t.Context(), p.self)
			b.is(err, nil)
			b.settled(p, record.Shredding{Recording: "r1", Frames: 2, Cause: "discarded"})
		})
	}
}

func TestASweepShredsWhatIsDue(t *testing.T) {
	b := newBench(t)
	p := b.plane()
	_, err := b.Sweep(t.Context(), p.self)
	if entries, _ := os.ReadDir(b.home); err != nil || p.requests != 0 || len(entries) != 0 {
		t.Fatalf("with no vault, a sweep made %d requests and the files %v: %v", p.requests, entries, err)
	}
	sweep := func(want ...string) {
		t.Helper()
		receipts, _ := b.Sweep(t.Context(), p.self)
		var got []string
		for _, r := range receipts {
			got = append(got, r.Recording+" "+string(r.Cause))
		}
		if !slices.Equal(got, want) {
			t.Fatalf("it shredded %q, want %q", got, want)
		}
	}
	for _, state := range []string{"deleted", "discarded", "running", "stopped"} {
		b.filled(state)
	}
	keyless, _ := b.filled("keyless")
	b.is(os.Remove(keyless.file(keyFile)), nil)

	p.fail("down")
	sweep("keyless expired")
	p.fail("")
	sweep("deleted deleted", "discarded discarded", "keyless expired")
	sweep()
	p.fail("down")
	b.clock = b.clock.Add(Lifetime)
	sweep("running expired", "stopped expired")
	if left := b.files(); !slices.Equal(left, []string{receiptFile, receiptFile}) {
		t.Errorf("the home holds %v", left)
	}
}
