package standin

import (
	"net/http"

	"github.com/go-json-experiment/json"
)

// The stand-in for TypeSafe's Jev follows the source of its SDK, @typesafe-ai/sdk 0.6.0. The real service was never seen,
// so the words of its errors are made up.
var typeSafeDialect = dialect{
	refusals: map[Fault]refusal{
		Busy:   {429, `{"detail":"the stand-in is busy"}`},
		Broken: {500, `{"detail":"the stand-in is broken"}`},
	},
}

// typeSafe takes a reply's text for a JSON object, with the probability of each question that it is to answer.
func (s *Models) typeSafe(mux *http.ServeMux) {
	mux.HandleFunc("GET /v1/models", func(w http.ResponseWriter, _ *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		var models []object
		for name := range s.models {
			models = append(models, object{"name": name, "description": "A stand-in, which runs no model.", "release_date": "2000-01-01"})
		}
		(&exchange{w: w}).send("", object{"models": models}, "")
	})
	mux.HandleFunc("POST /v1/systemone", s.serve(typeSafeDialect, func(x *exchange) {
		var chances map[string]float64
		_ = json.Unmarshal([]byte(x.Text), &chances) // any other text answers nothing
		answers := object{}
		for name, p := range chances {
			answers[name] = object{"type": "noul", "noul": p}
		}
		usage := object{"input_tokens": InputTokens, "output_tokens": OutputTokens}
		x.send("", x.metered(object{"model": x.Model, "answers": answers}, object{"usage": usage}), "")
	}))
}
