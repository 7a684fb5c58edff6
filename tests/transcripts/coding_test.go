package transcripts

import (
	"bytes"
	"errors"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

// remembered has a word in each text that must never be in the log.
var remembered = map[string]string{
	"retrieval":  "Only checkout calls TotalDue, in the quokka flow.",
	"evaluation": "Rounding there would change every quokka invoice.",
	"decision":   "Round once, in the quokka checkout.",
	"handoff": "Delta: Totals are rounded once, in checkout. " + strings.Repeat("Each quokka invoice keeps its sum to the cent. ", 18) +
		"\nAnchors: cart.go, TotalDue\nNext: Round refunds too.",
}

// A coder is an assistant's client, connected to fabric-code mcp.
type coder struct{ *chat }

// A recollection has the fields of every answer about memory.
type recollection struct {
	Authority, Memory string
	Process           struct {
		Acknowledgment string
		Chain          []string
	}
	Next struct {
		Tool, Role string
		Cites      []string
	}
	Own, Memories []struct{ ID, Text string }
}

func (c coder) try(tool string, arguments with) (text string, failed bool) {
	c.Helper()
	result, err := c.session.CallTool(c.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		c.Fatalf("%s: %v", tool, err)
	}
	return result.Content[0].(*mcp.TextContent).Text, result.IsError
}

func (c coder) answer(tool string, arguments with, v any) {
	c.Helper()
	if text, failed := c.try(tool, arguments); failed || json.Unmarshal([]byte(text), v, json.MatchCaseInsensitiveNames(true)) != nil {
		c.Fatalf("%s %v: %s", tool, arguments, text)
	}
}

func (c coder) fractal(verb string, arguments with) (r recollection) {
	c.Helper()
	c.answer("fractal_"+verb, arguments, &r)
	return r
}

func (c coder) refused(tool string, arguments with, texts ...string) {
	c.Helper()
	if text, failed := c.try(tool, arguments); !failed || slices.ContainsFunc(texts, func(want string) bool { return !strings.Contains(text, want) }) {
		c.Errorf("%s %v: got %s\nwant an error with %q", tool, arguments, text, texts)
	}
}

func remembering(role, text string, cites ...string) with {
	return with{"acknowledgment": cites[0], "role": role, "text": text, "cites": cites}
}

// TestACodingAssistant has one plane, which docs/coding.md sets up.
func TestACodingAssistant(t *testing.T) {
	t.Parallel()
	rig.Need(t, "sh")
	npm(t)
	r := newReader(t)
	r.env = append(r.env, "HOME="+t.TempDir(), "CLAUDE_CONFIG_DIR=")
	page := func(name string) {
		text, err := os.ReadFile(filepath.Join(rig.Root(), "docs", name))
		if err != nil {
			t.Fatal(err)
		}
		r.read(string(text))
	}
	page("coding.md")
	home, shop := filepath.Join(r.dir, "ada", "code"), filepath.Join(r.dir, "shop")
	sh := func(t *testing.T, command string) rig.Result { return rig.Run(t, r.shell(command)) }
	serve := func(t *testing.T, repository string, flags ...string) coder {
		return coder{connect(t, rig.Command(t.Context(), "fabric-code", append([]string{"--home", home, "mcp", "--repo", repository}, flags...)...))}
	}

	setup, _ := json.Marshal(with{"program": filepath.Join(rig.Bin, "fabric-code"), "home": home, "repository": shop, "texts": remembered})
	closed := rig.Run(t, exec.CommandContext(t.Context(), "node", "testdata/coding/client.mjs", string(setup))).Exits(0)
	r.copied["MEMORY"] = strings.TrimSpace(closed.Stdout)
	sh(t, "fabric audit trust --json > trust.json && fabric audit export closed && fabric audit verify closed --trust trust.json").Exits(0)
	hasNoMemory(t, filepath.Join(r.dir, "closed"))
	page("fractal.md")

	t.Run("only an assistant's invitation is taken", func(t *testing.T) {
		invitation := invitations.FindString(sh(t, "fabric invite cy --role operator").Exits(0).Stdout)
		join := " join " + r.copied["URL"] + " " + invitation
		if got := sh(t, "fabric-code --home other"+join).Exits(1).Stderr; !strings.Contains(got, "--role assistant") {
			t.Error(got)
		}
		if got := sh(t, "fabric-code"+join).Exits(1).Stderr; !strings.Contains(got, "already") {
			t.Error(got)
		}
		sh(t, "fabric --home cy"+join).Exits(0)
	})

	t.Run("a process is taken up again, and corrected", func(t *testing.T) {
		dir := t.TempDir()
		c := serve(t, dir)
		c.refused("fractal_rehydrate", nil, "fractal_begin")
		ack := c.fractal("begin", nil).Process.Acknowledgment
		c.refused("fractal_remember", remembering("decision", "Too soon.", ack), "next is retrieval", `"role":"retrieval"`)
		c.refused("fractal_remember", remembering("note", "password = Xk39fj20sLq1", ack), "no secret", "next: say where")
		found := c.fractal("remember", remembering("retrieval", "It has one caller.", ack)).Memory
		c.refused("fractal_remember", remembering("evaluation", "Uncited.", ack), "cite "+ack+", "+found)
		c.fractal("remember", remembering("evaluation", "It is safe.", ack, found))
		if got := c.fractal("recall", nil); got.Authority != "read_write" || len(got.Own) != 2 {
			t.Errorf("recalled %+v", got)
		}

		c = serve(t, dir)
		c.refused("fractal_rehydrate", with{"acknowledgment": "r0"}, "no process")
		if got := c.fractal("rehydrate", with{"acknowledgment": ack}); got.Next.Role != "decision" || len(got.Next.Cites) != 3 || got.Own[0].ID != found {
			t.Errorf("rehydrated %+v", got)
		}
		correction := remembering("retrieval", "It has two callers.", ack)
		correction["replaces"] = found
		corrected := c.fractal("remember", correction)
		if !slices.Equal(corrected.Next.Cites, []string{ack, corrected.Memory}) || corrected.Next.Role != "evaluation" {
			t.Errorf("corrected %+v", corrected)
		}
		sh(t, "fabric-code memory remove "+corrected.Memory).Exits(0)
		if got := c.fractal("status", nil); got.Next.Role != "retrieval" || got.Process.Acknowledgment != ack || got.Own != nil {
			t.Errorf("after an erasure, the status is %+v", got)
		}
	})

	t.Run("a write whose reply is lost is decided once", func(t *testing.T) {
		plane, _ := url.Parse(r.copied["URL"])
		var lose atomic.Bool
		proxy := httputil.NewSingleHostReverseProxy(plane)
		front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			if request.Method == http.MethodPost && lose.Load() {
				proxy.ServeHTTP(httptest.NewRecorder(), request)
				panic(http.ErrAbortHandler)
			}
			proxy.ServeHTTP(w, request)
		}))
		defer front.Close()
		c := serve(t, t.TempDir(), "--server", front.URL)
		note := remembering("note", "Said once.", c.fractal("begin", nil).Process.Acknowledgment)
		lose.Store(true)
		c.refused("fractal_remember", note, "cannot reach the plane", "safe to make again")
		lose.Store(false)
		id := c.fractal("remember", note).Memory
		if own := c.fractal("rehydrate", nil).Own; len(own) != 1 || own[0].ID != id {
			t.Errorf("the process has %+v", own)
		}
		front.Close()
		c.refused("fractal_recall", nil, "cannot reach the plane")
	})

	t.Run("a look leaves a packet where it is", func(t *testing.T) {
		c := serve(t, shop)
		c.refused("fabric_packet", with{"action": "open", "profile": "lax"}, "governed, tracked")
		c.refused("fabric_packet", with{"action": "move"}, "needs packet")
		c.refused("fabric_packet", with{"action": "status", "packet": "r0"}, "no packet")
		var opened, moved struct {
			Packet string
			api.PacketStatus
		}
		c.answer("fabric_packet", with{"action": "open", "profile": "tracked"}, &opened)
		missing := api.Blocker{Check: "tests", Cause: "missing"}
		if !slices.Equal(opened.Statuses, []string{api.FabricRecorded}) || !slices.Equal(opened.Blockers, []api.Blocker{missing}) {
			t.Errorf("opened %+v", opened)
		}
		sh(t, "echo '// rounded' >> shop/cart.go").Exits(0)
		c.answer("fabric_packet", with{"action": "status", "packet": opened.Packet}, &moved)
		if moved.Digest != opened.Digest || !slices.Contains(moved.Blockers, api.Blocker{Check: "revision", Cause: "stale"}) {
			t.Errorf("after an edit: %+v", moved)
		}
		c.answer("fabric_packet", with{"action": "move", "packet": opened.Packet}, &moved)
		if moved.Digest == opened.Digest || !slices.Equal(moved.Blockers, opened.Blockers) {
			t.Errorf("moved %+v", moved)
		}
		if got := sh(t, "fabric-code packet status --repo shop "+opened.Packet).Exits(0).Stdout; !strings.Contains(got, "tests: missing") {
			t.Error(got)
		}
		if got := sh(t, "fabric-code packet move --repo cy "+opened.Packet).Exits(1).Stderr; !strings.Contains(got, "repository shop") {
			t.Error(got)
		}
	})

	sh(t, "fabric audit export all && fabric audit verify all --trust trust.json").Exits(0)
	hasNoMemory(t, filepath.Join(r.dir, "all"))
}

// hasNoMemory checks an export that has a finished process.
func hasNoMemory(t *testing.T, export string) {
	t.Helper()
	finished := false
	err := filepath.WalkDir(export, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		finished = finished || bytes.Contains(data, []byte(`"action":"fractal.finish"`))
		if bytes.Contains(data, []byte("quokka")) {
			err = errors.New(path + " has a memory's text")
		}
		return err
	})
	if err != nil || !finished {
		t.Errorf("the export has a finish: %t; %v", finished, err)
	}
}
