package server_test

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/tests/standin"
)

func TestEachBackEnd(t *testing.T) {
	t.Parallel()
	for _, protocol := range []string{api.Ollama, api.OpenAI, api.Anthropic} {
		t.Run(protocol, func(t *testing.T) {
			w := newWorld(t, setup{files: edited(steadyRanks...)})
			first, second := standin.NewModels(t, protocol, "first"), standin.NewModels(t, api.OpenAI)
			w.cards(first.Card("first", api.Local, 0.9, "fast"), second.Card("second", api.Local, 0.5, "fast"))
			schema := &api.ResponseFormat{Type: "json_schema", JSONSchema: &api.NamedSchema{Name: "n", Schema: api.JSON(`{"properties":{"n":{"type":"integer"}}}`)}}
			second.Answer(standin.Reply{Text: `{"n":2}`})
			for _, c := range []struct {
				reply   standin.Reply
				format  *api.ResponseFormat
				outcome api.CallOutcome
				// spoken is set if a stream has begun by the time that it fails.
				spoken bool
			}{
				{reply: standin.Reply{}, outcome: api.Answered},
				{reply: standin.Reply{Unmetered: true}, outcome: api.Answered},
				{reply: standin.Reply{Length: true}, outcome: api.Answered},
				{reply: standin.Reply{Text: `{"n":1}`}, format: schema, outcome: api.Answered},
				{reply: standin.Reply{Text: `{"n":"one"}`}, format: schema, outcome: api.BrokeSchema, spoken: true},
				{reply: standin.Reply{Text: `{"n":`, Length: true}, format: &api.ResponseFormat{Type: "json_object"}, outcome: api.BrokeSchema, spoken: true},
				{reply: standin.Reply{Tool: "unasked", Arguments: "{}"}, outcome: api.BrokeSchema, spoken: true},
				{reply: standin.Reply{Fault: standin.Garbage}, outcome: api.Malformed},
				{reply: standin.Reply{Fault: standin.Cut}, outcome: api.CutOff, spoken: true},
				{reply: standin.Reply{Fault: standin.Overflow}, outcome: api.Overflow},
				{reply: standin.Reply{Fault: standin.Busy}, outcome: api.Busy},
				{reply: standin.Reply{Fault: standin.Broken}, outcome: api.Unavailable},
			} {
				for _, stream := range []bool{false, true} {
					first.Answer(c.reply)
					r, before := question("fast", "hi"), len(second.Requests())
					r.Stream, r.ResponseFormat = stream, c.format
					s := w.ask(r, api.Wishes{})
					attempt := w.call(s.Call).End.Attempts[0]
					want, text := "first", cmp.Or(c.reply.Text, "first says hello")
					if c.spoken && stream {
						want, text = string(c.outcome), s.text
					} else if c.outcome != api.Answered {
						want, text = "second", `{"n":2}`
					}
					if s.by != want || s.text != text || attempt.Outcome != c.outcome || len(second.Requests()) > before != (want == "second") {
						t.Errorf("%+v, stream %t: got %q from %s (%v) after %+v", c.reply, stream, s.text, s.by, s.failure, attempt)
					}
					reported := attempt.Input == standin.InputTokens && attempt.Output == standin.OutputTokens
					if want == "first" && (reported == c.reply.Unmetered || attempt.Estimated != c.reply.Unmetered || c.reply.Length != (s.finish == "length")) {
						t.Errorf("%+v, stream %t: it finished with %s, as %+v", c.reply, stream, s.finish, attempt)
					}
				}
			}

			r, before := question("fast", "hi"), len(second.Requests())
			r.Stream = true
			first.Answer(standin.Reply{Fault: standin.Die})
			if s := w.ask(r, api.Wishes{}); s.failure == nil || s.text != "first sa" || len(second.Requests()) != before {
				t.Errorf("a stream that died gave %q, %v", s.text, s.failure)
			}
			card := first.Card("first", api.Local, 0.9, "fast")
			card.Timeout = 2
			w.cards(card)
			first.Answer(standin.Reply{Fault: standin.Stall})
			if s := w.ask(r, api.Wishes{Only: "first"}); s.by != "timeout" {
				t.Errorf("a stream that stalled gave %q, %v", s.text, s.failure)
			}
		})
	}
}

func TestASchemaCannotHoldThePlane(t *testing.T) {
	w := newWorld(t, setup{})
	near := standin.NewModels(t, api.Ollama, "near")
	near.Answer(standin.Reply{Text: "{}"})
	w.cards(near.Card("near", api.Local, 0.9, "fast"))
	doubling := []string{`"60":{}`}
	for i := range 60 {
		doubling = append(doubling, fmt.Sprintf(`"%d":{"allOf":[{"$ref":"#/$defs/%d"},{"$ref":"#/$defs/%[2]d"}]}`, i, i+1))
	}
	r := question("fast", "hi")
	r.ResponseFormat = &api.ResponseFormat{Type: "json_schema", JSONSchema: &api.NamedSchema{Schema: api.JSON(`{"$ref":"#/$defs/0","$defs":{` + strings.Join(doubling, ",") + `}}`)}}
	says(t, fmt.Sprint(w.ask(r, api.Wishes{}).failure), "too many steps")
}

func TestAHangUpCancelsAndSettles(t *testing.T) {
	w := newWorld(t, setup{})
	far := standin.NewModels(t, api.Anthropic)
	w.cards(far.Card("far", api.Cloud, 0.9, "code"))
	w.budget("", 1e6, api.NoLimit)
	w.mode(api.Hybrid)
	far.Answer(standin.Reply{Fault: standin.Stall})
	ctx, hangUp := context.WithCancel(t.Context())
	defer hangUp()
	var id string
	for chunk, err := range w.as("admin").ChatStream(ctx, question("code", "hi"), api.Wishes{}) {
		if id = must(chunk, err).Fabric.Call; w.models().Budgets[0].Reserved.Tokens == 0 {
			t.Error("nothing is reserved for a call under way")
		}
		break
	}
	end := w.call(id).End
	w.until("the back end to be left", func() bool { return far.Left.Load() == 1 })
	b, a := w.models().Budgets[0], end.Attempts[0]
	if a.Input != standin.InputTokens || a.Output != 4096 {
		t.Errorf("it was charged %+v, want what was reported, and otherwise what was reserved", a)
	}
	if end.Outcome != api.HungUp || !a.Estimated || b.Reserved != (api.Amount{}) || b.Spent.Tokens != a.Input+a.Output || b.Estimates != 1 || w.models().Models[0].Recent != 0 {
		t.Errorf("it ended as %+v, and left %+v", end, b)
	}
}

func TestKeysAndPromptsAreNotStored(t *testing.T) {
	const key, prompt = "k3y-of-the-far-model", "the unannounced dragon faction"
	w := newWorld(t, setup{})
	far := standin.NewModels(t, api.OpenAI)
	card := far.Card("far", api.Cloud, 0.9, "code")
	card.KeyFile = "far"
	w.cards(card)
	w.mode(api.Cloud)
	says(t, w.serves("code", api.PoolExhausted).failure.Reasons["far"], "key is not on the plane")
	folder := filepath.Join(string(w.home), "plane", "model-keys", api.Default)
	must(0, cmp.Or(os.MkdirAll(folder, 0o700), os.WriteFile(filepath.Join(folder, "far"), []byte("\ufeff"+key+"\r\n"), 0o600)))
	far.Answer(standin.Reply{Text: "about " + prompt})
	for range 2 {
		w.call(w.ask(question("code", prompt), api.Wishes{}).Call)
	}
	if got := far.Requests(); len(got) != 2 || got[0].Key != "Bearer "+key {
		t.Errorf("the back end got %+v", got)
	}
	must(0, os.RemoveAll(folder))
	if w.stores(key) || w.stores(prompt) {
		t.Error("the plane stored a key or a prompt")
	}
	for _, spoil := range []func(*api.ModelCard){
		func(c *api.ModelCard) { c.KeyFile = "../../plane.json" },
		func(c *api.ModelCard) { c.KeyFile, c.KeyEnv = "", "FABRIC_DATABASE" },
		func(c *api.ModelCard) { c.URL = "https://me:" + key + "@far.example/v1" },
		func(c *api.ModelCard) { c.URL = "http://far.example/v1" },
	} {
		spoilt := card
		spoil(&spoilt)
		w.refused(http.StatusUnprocessableEntity, "")(w.do("admin", api.AddModel{Card: spoilt}))
	}
}

func TestTheGatewayRefusesInOpenAIsShape(t *testing.T) {
	w := newWorld(t, setup{})
	near := standin.NewModels(t, api.Ollama, "near")
	w.cards(near.Card("near", api.Local, 0.9, "fast", "embed"))
	const hi, png = `"messages":[{"role":"user","content":"hi"}]`, `{"type":"image_url","image_url":{"url":"data:image/png;base64,aGk="}}`
	parts := func(part string) string {
		return `{"model":"fast","messages":[{"role":"user","content":[` + part + `]}]}`
	}
	format := func(schema string) string {
		return `{"model":"fast",` + hi + `,"response_format":{"type":"json_schema","json_schema":{"name":"a","schema":` + schema + `}}}`
	}
	for _, c := range []struct {
		as, path, body string
		status         int
		code, says     string
	}{
		{"admin", "chat/completions", `{"model":"gpt-4o",` + hi + `}`, 404, "model_not_found", "fast, reason, code, review, vision, plan, assess, embed"},
		{"", "chat/completions", `{"model":"fast",` + hi + `}`, 401, "invalid_api_key", "fabric token"},
		{"auditor", "chat/completions", `{"model":"fast",` + hi + `}`, 403, "denied", "Cedar"},
		{"admin", "responses", `{}`, 404, "not_found", "no route"},
		{"admin", "chat/completions", `{"model":`, 400, "invalid_request", ""},
		{"admin", "chat/completions", `{"model":"fast"}`, 400, "invalid_request", "messages"},
		{"admin", "chat/completions", `{"model":"embed",` + hi + `}`, 400, "invalid_request", "/embeddings"},
		{"admin", "chat/completions", `{"model":"fast","n":2,` + hi + `}`, 400, "invalid_request", "n: "},
		{"admin", "chat/completions", `{"model":"fast","models":["other"],` + hi + `}`, 400, "invalid_request", "models: "},
		{"admin", "chat/completions", `{"model":"fast","tool_choice":"required",` + hi + `}`, 400, "invalid_request", "tool_choice"},
		{"admin", "chat/completions", parts(`{"type":"image_url","image_url":{"url":"` + near.URL + `/a.png"}}`), 400, "invalid_request", "fetches"},
		{"admin", "chat/completions", parts(png), 503, api.PoolExhausted, "the lane vision"},
		{"admin", "chat/completions", format(`{"$ref":"` + near.URL + `/schema"}`), 400, "invalid_request", "not valid"},
		{"admin", "chat/completions", format(strings.Repeat(`{"not":`, 500) + "{}" + strings.Repeat("}", 500)), 400, "invalid_request", "not valid"},
		{"admin", "chat/completions", format(`{"anyOf":[{}` + strings.Repeat(",{}", 6000) + `]}`), 400, "invalid_request", "over 5000"},
		{"admin", "chat/completions", parts(`{"type":"text","text":"` + strings.Repeat("word ", 9000) + `"}`), 400, "context_length_exceeded", "nothing is cut"},
		{"admin", "chat/completions", strings.Repeat(" ", api.MaxPromptBytes+1), 413, "request_entity_too_large", "20 MiB"},
		{"admin", "embeddings", `{"model":"embed","input":["a",""]}`, 400, "invalid_request", "input[1]"},
		{"admin", "embeddings", `{"model":"embed","input":[[1,2]]}`, 400, "invalid_request", "input"},
		{"admin", "embeddings", `{"model":"fast","input":"a"}`, 400, "invalid_request", "only the lane embed"},
	} {
		request := must(http.NewRequest(http.MethodPost, w.url+"/v1/workspaces/default"+api.GatewayPath+"/"+c.path, strings.NewReader(c.body)))
		if c.as != "" {
			request.Header.Set("Authorization", "Bearer "+must(w.as(c.as).Token(t.Context())))
		}
		reply, err := w.http.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		var got api.GatewayFailure
		err = json.UnmarshalRead(reply.Body, &got)
		if reply.Body.Close(); err != nil {
			t.Fatal(err)
		}
		if e := got.Error; reply.StatusCode != c.status || e == nil || e.Code != c.code || e.Type == "" || !strings.Contains(e.Message, c.says) {
			t.Errorf("%.100s: got %d, %+v", c.body, reply.StatusCode, got)
		}
	}
	if got := near.Requests(); len(got) != 0 {
		t.Errorf("the model got %d calls", len(got))
	}
}

func TestWhatEachBackEndIsSent(t *testing.T) {
	w := newWorld(t, setup{})
	r := question("vision", "what is this?")
	r.Messages[0].Content = append(r.Messages[0].Content, api.ContentPart{Type: "image_url", ImageURL: &api.ImageURL{URL: "data:image/png;base64,aGk="}})
	r.Messages = append([]api.ChatMessage{{Role: "developer", Content: api.Say("be brief")}}, r.Messages...)
	r.MaxCompletionTokens, r.Temperature, r.Stop = 9, new(0.0), api.Texts{"."}
	for protocol, want := range map[string]string{
		api.Ollama: `{"model":"m","stream":false,"truncate":false,"shift":false,"options":{"num_ctx":8192,"num_predict":9,"temperature":0,"stop":["."]},
			"messages":[{"role":"system","content":"be brief"},{"role":"user","content":"what is this?","images":["aGk="]}]}`,
		api.OpenAI: `{"model":"m","max_tokens":9,"temperature":0,"stop":["."],"messages":[{"role":"system","content":"be brief"},
			{"role":"user","content":[{"type":"text","text":"what is this?"},{"type":"image_url","image_url":{"url":"data:image/png;base64,aGk="}}]}]}`,
		api.Anthropic: `{"model":"m","max_tokens":9,"temperature":0,"stop_sequences":["."],"system":[{"type":"text","text":"be brief"}],
			"messages":[{"role":"user","content":[{"type":"text","text":"what is this?"},
			{"type":"image","source":{"type":"base64","media_type":"image/png","data":"aGk="}}]}]}`,
	} {
		server := standin.NewModels(t, protocol, "m")
		card := server.Card(protocol, api.Local, 0.9, "vision")
		card.Upstream = "m"
		w.cards(card)
		var got, wanted any
		if s := w.ask(r, api.Wishes{Only: protocol}); s.by != protocol {
			t.Fatalf("%s: %v", protocol, s.failure)
		}
		must(0, cmp.Or(json.Unmarshal(server.Requests()[0].Body, &got), json.Unmarshal([]byte(want), &wanted)))
		if !reflect.DeepEqual(got, wanted) {
			t.Errorf("%s was sent %s", protocol, server.Requests()[0].Body)
		}
	}
}
