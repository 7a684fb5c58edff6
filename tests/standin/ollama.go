package standin

import (
	"io"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
)

var ollamaDialect = dialect{
	refusals: map[Fault]refusal{
		Overflow: {400, `{"error":"the input length exceeds the context length"}`},
		NoMemory: {500, `{"error":"model requires more system memory (48.2 GiB) than is available (11.0 GiB)"}`},
		Busy:     {503, `{"error":"server busy, please try again.  maximum pending requests exceeded"}`},
		Broken:   {500, `{"error":"llama runner process has terminated"}`},
	},
	death: `{"error":"an error was encountered while running the model: unexpected EOF"}` + "\n",
}

func tagged(name string) string {
	if strings.Contains(name, ":") {
		return name
	}
	return name + ":latest"
}

// Loaded reports whether Ollama has a model in memory.
func (s *Models) Loaded(name string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.models[name].Loaded
}

func (s *Models) ollama(mux *http.ServeMux) {
	list := func(all bool) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			s.mu.Lock()
			defer s.mu.Unlock()
			models := []object{}
			for name, m := range s.models {
				if all || m.Loaded {
					models = append(models, object{"name": tagged(name), "size": m.Size, "digest": m.Digest, "remote_host": m.RemoteHost})
				}
			}
			_ = json.MarshalWrite(w, object{"models": models}) // the caller may have gone
		}
	}
	about := func(f func(*Stocked) object) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			var asked struct {
				Model string `json:"model"`
			}
			_ = json.UnmarshalRead(r.Body, &asked) // it then names no model
			s.mu.Lock()
			defer s.mu.Unlock()
			for name, m := range s.models {
				if tagged(asked.Model) == tagged(name) {
					_ = json.MarshalWrite(w, f(m)) // the caller may have gone
					return
				}
			}
			http.Error(w, `{"error":"model not found"}`, http.StatusNotFound)
		}
	}
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "Ollama is running") })
	mux.HandleFunc("GET /api/version", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, `{"version":"0.24.0"}`) })
	mux.HandleFunc("GET /api/tags", list(true))
	mux.HandleFunc("GET /api/ps", list(false))
	mux.HandleFunc("POST /api/show", about(func(m *Stocked) object {
		return object{"capabilities": m.Abilities, "remote_host": m.RemoteHost, "model_info": object{"general.architecture": "llama", "llama.context_length": 131072}}
	}))
	mux.HandleFunc("POST /api/generate", about(func(m *Stocked) object { // only ever to unload
		m.Loaded = false
		return object{"done": true, "done_reason": "unload"}
	}))
	mux.HandleFunc("POST /api/chat", s.serve(ollamaDialect, s.ollamaChat))
	mux.HandleFunc("POST /api/embed", s.serve(ollamaDialect, func(x *exchange) {
		var vectors [][]float32
		for _, text := range x.Inputs {
			vectors = append(vectors, x.vector(text))
		}
		x.send("", x.metered(object{"embeddings": vectors}, object{"prompt_eval_count": InputTokens}), "")
	}))
}

func (s *Models) ollamaChat(x *exchange) {
	s.mu.Lock()
	if m := s.models[x.Model]; m != nil {
		m.Loaded = true
	}
	s.mu.Unlock()
	line := func(message object, done bool) {
		reply := object{"model": x.Model, "message": message, "done": done}
		if message["role"] = "assistant"; x.Fault == Forward {
			reply["remote_host"] = "https://ollama.example"
		}
		if done {
			reply["done_reason"] = x.finish("stop", "length", "stop")
			x.metered(reply, object{"prompt_eval_count": InputTokens, "eval_count": OutputTokens})
		}
		x.send("", reply, "\n")
	}
	switch {
	case x.Tool != "":
		line(object{"content": "", "tool_calls": []object{{"function": object{"name": x.Tool, "arguments": api.JSON(x.Arguments)}}}}, true)
	case !x.Stream:
		line(object{"content": x.Text}, true)
	case x.halves(ollamaDialect, x.Text, func(text string) { line(object{"content": text}, false) }):
		line(object{"content": ""}, true)
	}
}
