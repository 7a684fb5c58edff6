package models

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine/replay"
	"github.com/fabric-intelligence/fabric/tests/rig"
	"github.com/fabric-intelligence/fabric/tests/standin"
)

// An answer is what fabric ask prints for programs.
type answer struct {
	api.Served
	Model     string         `json:"model"`
	Answer    string         `json:"answer"`
	Embedding []float32      `json:"embedding"`
	Usage     api.TokenUsage `json:"usage"`
}

// servedBy asks, and fails the case unless a certain model answers.
func (s scene) servedBy(model string, args ...string) (a answer) {
	s.Helper()
	s.fabric(append([]string{"ask", "--json"}, args...)...).Exits(0).JSON(&a)
	if a.Model != model {
		s.Fatalf("got %+v, want an answer from %s", a, model)
	}
	return a
}

// nearAndFar adds a local model and a better one in the cloud, whose server it returns.
func (s scene) nearAndFar() *standin.Models {
	near, far := standin.NewModels(s, api.Ollama, "near"), standin.NewModels(s, api.Anthropic)
	card := far.Card("far", api.Cloud, 0.9, "fast", "reason")
	card.Price = &api.Price{Input: 1000, Output: 2000}
	s.add(near.Card("near", api.Local, 0.7, "fast", "reason"), card)
	s.Cleanup(func() {
		s.allowed(api.SetMode{Mode: api.Local})
		if len(s.view().Budgets) > 0 {
			s.fabric("model", "budget", "--none").Exits(0)
		}
	})
	return far
}

// routes returns the decisions that audit query finds.
func (s scene) routes(flags ...string) (indexes []int64) {
	s.Helper()
	for line := range strings.Lines(s.fabric(append([]string{"audit", "query", "--json"}, flags...)...).Exits(0).Stdout) {
		var found struct {
			Index int64 `json:"index"`
		}
		s.must(json.Unmarshal([]byte(line), &found))
		indexes = append(indexes, found.Index)
	}
	return indexes
}

func fromDiscoverToRetire(s scene) {
	const chat, embed = rig.ChatModel, rig.EmbedModel
	s.says(s.fabric("model", "status").Exits(0).Stdout, "The mode is local.", "There are no models. Next: fabric model discover")
	draft := s.fabric("model", "discover", s.ollama().URL).Exits(0).Stdout
	s.Cleanup(s.retireAll)
	s.piped(draft, "model", "add", "-").Exits(0)
	var cards []string
	for _, m := range s.view().Models {
		cards = append(cards, fmt.Sprint(m.ID, " ", m.Card.Location, " ", m.Card.Context, " ", m.Card.Capabilities))
	}
	if !slices.Equal(cards, []string{chat + " local 8192 map[assess:0.6 code:0.6 fast:0.6 plan:0.6 reason:0.6 review:0.6]", embed + " local 512 map[embed:0.6]"}) {
		s.Errorf("got %q from:\n%s", cards, draft)
	}

	// ask sets no temperature, so only a schema makes the words certain.
	streamed := s.piped(capital, "ask", "fast", "-", "--max-tokens", "8").Exits(0)
	if s.says(streamed.Stderr, chat+" (local), decision "); !strings.HasSuffix(streamed.Stdout, "\n") {
		s.Errorf("it printed %q", streamed.Stdout)
	}
	schema := filepath.Join(s.TempDir(), "schema.json")
	s.must(os.WriteFile(schema, []byte(`{"enum": ["Paris"]}`), 0o600))
	if a := s.servedBy(chat, "fast", capital, "--schema", schema); strings.TrimSpace(a.Answer) != `"Paris"` || a.Usage.PromptTokens == 0 || a.Usage.Estimated {
		s.Errorf("got %+v", a)
	}
	var vector []float32
	s.fabric("ask", "embed", "a cat").Exits(0).JSON(&vector)
	if a := s.servedBy(embed, "embed", "a cat"); len(vector) != 384 || len(a.Embedding) != 384 {
		s.Errorf("got %d dimensions, and %d with --json", len(vector), len(a.Embedding))
	}
	s.says(s.fabric("model", "bench", "--lane", "embed").Exits(0).Stdout, embed+", embed: 3 of 3 right")
	s.says(s.fabric("model", "status").Exits(0).Stdout, chat+" (local, ", embed+" (local, ", "nobody", "loaded", "TOKENS IN")

	s.says(s.fabric("ask", "quick", capital).Exits(2).Stderr, `no lane "quick"`, "fast, reason, code, review, vision, plan, assess, embed")
	s.says(s.fabric("ask", "review", capital, "--exclude", chat).Exits(3).Stderr, api.PoolExhausted, chat, "the caller ruled it out")
	s.fabric("model", "retire", chat).Exits(0)
	var failure api.GatewayFailure
	if s.fabric("ask", "fast", capital, "--json").Exits(3).JSON(&failure); failure.Error.Code != api.PoolExhausted {
		s.Errorf("got %+v", failure.Error)
	}
}

func ranking(s scene) {
	server := standin.NewModels(s, api.OpenAI, "first", "second", "weak")
	s.add(server.Card("first", api.Local, 0.702, "fast"), server.Card("second", api.Local, 0.7, "fast"), server.Card("weak", api.Local, 0.1, "fast"))
	s.says(s.fabric("model", "status").Exits(0).Stdout, "not weak: its score is below the lane's min_cap")
	if out := s.fabric("ask", "fast", "Hello.").Exits(0).Stdout; out != "first says hello\n" {
		s.Errorf("it printed %q", out)
	}

	s.fabric("model", "pin", "fast", "second").Exits(0)
	s.says(s.fabric("model", "status").Exits(0).Stdout, "second (local, pinned)")
	s.servedBy("second", "fast", "Hello.")
	s.fabric("model", "pin", "fast").Exits(0)
	call := s.servedBy("first", "fast", "Hello.").Call

	s.fabric("model", "mark", call, "wrong").Exits(2)
	s.fabric("model", "mark", call, "incorrect").Exits(0)
	s.servedBy("second", "fast", "Hello.")

	server.Answer(standin.Reply{Text: "Paris"})
	s.says(s.fabric("model", "bench", "second", "weak").Exits(0).Stdout, "second, fast: 1 of 4 right", "weak, fast: not measured")
	s.servedBy("first", "fast", "Hello.")
}

func modesAndBudgets(s scene) {
	far := s.nearAndFar()
	home := s.servedBy("near", "reason", "Why?")
	from := fmt.Sprint(home.Decision)
	if went := s.routes("--from", from, "--location", "cloud"); len(went) != 0 || far.Connections.Load() != 0 {
		s.Errorf("in the mode local, the cloud saw %d connections, and the routes %v", far.Connections.Load(), went)
	}

	s.says(s.fabric("model", "mode", "hybrid").Exits(0).Stderr, "no budget", "fabric model budget --money")
	s.says(s.fabric("model", "mode").Exits(0).Stdout, "The mode is hybrid.")
	s.fabric("model", "budget", "--money", "50").Exits(0)
	away, fast := s.servedBy("far", "reason", "Why?"), s.servedBy("near", "fast", "Why?")
	s.says(s.fabric("model", "status").Exits(0).Stdout, "the workspace", "50.00", "0.025") // 11 tokens in and 7 out

	s.fabric("model", "budget", "--money", "0.03").Exits(0)
	spent := s.servedBy("near", "reason", "Why?")
	if said := s.fabric("model", "mode", "cloud").Exits(0).Stderr; strings.Contains(said, "no budget") {
		s.Error(said)
	}
	s.says(s.fabric("ask", "reason", "Why?").Exits(3).Stderr, api.PoolExhausted, "a budget has too little left", "the mode does not let it serve")

	if went := s.routes("--from", from, "--location", "cloud"); !slices.Equal(went, []int64{away.Decision}) || len(far.Requests()) != 1 {
		s.Errorf("the cloud got %d calls, by the routes %v; want only %d", len(far.Requests()), went, away.Decision)
	}
	if stayed := s.routes("--from", from, "--location", "local"); !slices.Equal(stayed, []int64{home.Decision, fast.Decision, spent.Decision}) {
		s.Errorf("the local routes are %v", stayed)
	}
}

func environmentSetsTheMode(s scene) {
	const mode, lock = "FABRIC_AI_EXECUTION_POLICY", "FABRIC_AI_EXECUTION_POLICY_LOCK"
	far := s.nearAndFar()
	s.Cleanup(func() { s.serve() })

	s.plane.Kill()
	misspelt := s.command("serve", "--listen", "127.0.0.1:0")
	misspelt.Env = append(misspelt.Env, mode+"=offline")
	s.says(rig.Run(s, misspelt).Exits(1).Stderr, mode, "local, hybrid or cloud")

	s.serve(mode + "=hybrid")
	s.servedBy("far", "reason", "Why?")
	s.fabric("model", "mode", "cloud").Exits(0)
	s.servedBy("far", "fast", "Why?")

	before := far.Connections.Load()
	s.serve(mode+"=local", lock+"=1")
	s.says(s.fabric("model", "mode").Exits(0).Stdout, "The mode is local, and the plane's environment fixes it.")
	s.says(s.fabric("model", "mode", "hybrid").Exits(3).Stdout, "it is fixed at local", lock)
	s.servedBy("near", "reason", "Why?", "--prefer", "far")
	if n := far.Connections.Load() - before; n != 0 {
		s.Errorf("the cloud saw %d connections", n)
	}
}

func planeDies(s scene) {
	far := s.nearAndFar()
	far.Answer(standin.Reply{Fault: standin.Hang})
	s.fabric("model", "budget", "--tokens", "10000").Exits(0)
	s.fabric("model", "mode", "cloud").Exits(0)
	before := s.view().Budgets[0]

	var said bytes.Buffer
	ask := s.command("ask", "reason", "Why?", "--max-tokens", "100")
	ask.Stderr = &said
	rig.Start(s, ask)
	s.await("the cloud has the call", func() bool { return len(far.Requests()) == 1 })
	reserved := s.view().Budgets[0].Reserved.Tokens
	open, err := api.ListPage[record.Call](s.Context(), s.client(), record.KindCall, api.Listing{Newest: true, Limit: 1})
	if err != nil || reserved <= 100 || open.Items[0].State != record.Open {
		s.Fatalf("%d tokens are reserved for %+v: %v", reserved, open.Items, err)
	}

	s.plane.Kill()
	if _ = ask.Wait(); ask.ProcessState.ExitCode() != 1 {
		s.Errorf("ask exited %d: %s", ask.ProcessState.ExitCode(), &said)
	}
	s.serve()
	if end := s.ended(open.Items[0].ID).End; end.Outcome != api.Orphaned {
		s.Errorf("the call ended as %+v", end)
	}
	after := s.view().Budgets[0]
	if after.Reserved.Tokens != 0 || after.Spent.Tokens != before.Spent.Tokens+reserved || after.Estimates != before.Estimates+1 || len(far.Requests()) != 1 {
		s.Errorf("%d tokens were reserved of %+v, which is now %+v; the cloud got %d calls", reserved, before, after, len(far.Requests()))
	}
}

func everyRouteReplays(s scene) {
	s.nearAndFar()
	s.replays(s.servedBy("near", "fast", "Why?").Decision)
}

// replays returns an export that reaches a decision, and fails the case unless each of its entries replays.
func (s scene) replays(last int64) string {
	s.Helper()
	dir, trust := filepath.Join(s.TempDir(), "export"), filepath.Join(s.TempDir(), "trust.json")
	s.must(os.WriteFile(trust, []byte(s.fabric("audit", "trust").Exits(0).Stdout), 0o600))
	s.fabric("audit", "export", dir).Exits(0)
	var report replay.Report
	s.fabric("audit", "verify", dir, "--trust", trust, "--json").Exits(0).JSON(&report)
	if !report.OK || report.Entries <= last || report.Replayed != report.Entries {
		s.Errorf("got %+v, of a log that has decision %d", report, last)
	}
	return dir
}
