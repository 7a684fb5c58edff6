package standin

import (
	"net/http"

	"github.com/go-json-experiment/json"
)

// Its errors are in the three shapes that such servers use: OpenAI's, vLLM's and older vLLM's.
var openAIDialect = dialect{
	refusals: map[Fault]refusal{
		Overflow: {400, `{"object":"error","message":"This model's maximum context length is 8192 tokens.","type":"BadRequestError","param":null,"code":400}`},
		NoMemory: {500, `{"error":{"message":"CUDA out of memory.","type":"InternalServerError","param":null,"code":500}}`},
		Busy:     {429, `{"error":{"message":"Rate limit reached.","type":"tokens","param":null,"code":"rate_limit_exceeded"}}`},
		Broken:   {500, `{"error":{"message":"The server had an error.","type":"server_error","param":null,"code":null}}`},
	},
	death: `data: {"error":{"message":"The engine is dead.","type":"InternalServerError","code":500}}` + "\n\ndata: [DONE]\n\n",
}

func (s *Models) openAI(mux *http.ServeMux) {
	mux.HandleFunc("GET /v1/models", func(w http.ResponseWriter, _ *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		models := []object{}
		for name := range s.models {
			models = append(models, object{"id": name, "object": "model", "max_model_len": 16384})
		}
		_ = json.MarshalWrite(w, object{"object": "list", "data": models}) // the caller may have gone
	})
	mux.HandleFunc("POST /v1/chat/completions", s.serve(openAIDialect, openAIChat))
	mux.HandleFunc("POST /v1/embeddings", s.serve(openAIDialect, func(x *exchange) {
		var data []object
		for i, text := range x.Inputs {
			data = append([]object{{"index": i, "embedding": x.vector(text)}}, data...) // their order is not promised
		}
		x.send("", x.metered(object{"data": data}, object{"usage": object{"prompt_tokens": InputTokens}}), "")
	}))
}

func openAIChat(x *exchange) {
	usage := object{"usage": object{"prompt_tokens": InputTokens, "completion_tokens": OutputTokens, "prompt_tokens_details": nil}}
	finish, call := x.finish("stop", "length", "tool_calls"), object{"id": "call_1", "type": "function", "function": object{"name": x.Tool, "arguments": x.Arguments}}
	if !x.Stream {
		message := object{"role": "assistant", "content": x.Text}
		if x.Tool != "" {
			message["content"], message["tool_calls"] = nil, []object{call}
		}
		x.send("", x.metered(object{"model": x.Model, "choices": []object{{"index": 0, "message": message, "finish_reason": finish}}}, usage), "")
		return
	}
	x.w.Header().Set("Content-Type", "text/event-stream")
	chunk := func(delta object, finish any) {
		x.send("data: ", object{"model": x.Model, "choices": []object{{"index": 0, "delta": delta, "finish_reason": finish}}}, "\n\n")
	}
	chunk(object{"role": "assistant", "content": ""}, nil)
	text, piece := x.Text, func(text string) { chunk(object{"content": text}, nil) }
	if x.Tool != "" {
		call["index"], call["function"] = 0, object{"name": x.Tool, "arguments": ""}
		chunk(object{"tool_calls": []object{call}}, nil)
		text, piece = x.Arguments, func(text string) {
			chunk(object{"tool_calls": []object{{"index": 0, "function": object{"arguments": text}}}}, nil)
		}
	}
	if x.halves(openAIDialect, text, piece) {
		chunk(object{}, finish)
		x.send("data: ", x.metered(object{"choices": []object{}}, usage), "\n\ndata: [DONE]\n\n")
	}
}
