package transcripts

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/tests/rig"
)

// These run the real harnesses on a real plane. Only the model is a stand-in, which asks for one command and then ends its turn.
const wipeCommand = "rm -r quokka"

func TestRealClaudeCode(t *testing.T) {
	h := newRealHarness(t, "claude", "FABRIC_TEST_CLAUDE", `"tool_result"`, func(send func(with), answered bool) {
		block, delta, stop := with{"type": "text", "text": ""}, with{"type": "text_delta", "text": "Done."}, "end_turn"
		if !answered {
			block = with{"type": "tool_use", "id": "toolu_" + callID(), "name": "Bash", "input": with{}}
			delta, stop = with{"type": "input_json_delta", "partial_json": fmt.Sprintf(`{"command":%q}`, wipeCommand)}, "tool_use"
		}
		usage := with{"input_tokens": 1, "output_tokens": 1}
		send(with{"type": "message_start", "message": with{"id": "msg_" + callID(), "type": "message", "role": "assistant", "model": "stand-in", "content": []any{}, "usage": usage}})
		send(with{"type": "content_block_start", "index": 0, "content_block": block})
		send(with{"type": "content_block_delta", "index": 0, "delta": delta})
		send(with{"type": "content_block_stop", "index": 0})
		send(with{"type": "message_delta", "delta": with{"stop_reason": stop}, "usage": usage})
		send(with{"type": "message_stop"})
	})
	h.env = []string{"ANTHROPIC_BASE_URL=" + h.model, "ANTHROPIC_API_KEY=stand-in", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1"}
	prompt := []string{"-p", "Tidy up the quokka.", "--permission-mode", "default"}
	h.approve(h.passesOnce(append(prompt, "--allowedTools", "Bash")...))
	// Without a terminal, Claude Code's own prompt is a refusal.
	if ran, told := h.turn(prompt...); ran || strings.Contains(told, "Fabric did not") {
		t.Errorf("an approved command that the user has not allowed ran (%t), or was refused by the gate", ran)
	}
}

func TestRealCodex(t *testing.T) {
	h := newRealHarness(t, "codex", "FABRIC_TEST_CODEX", `"function_call_output"`, func(send func(with), answered bool) {
		item := with{"type": "message", "role": "assistant", "content": []with{{"type": "output_text", "text": "Done."}}}
		if !answered {
			item = with{"type": "function_call", "call_id": "call_" + callID(), "name": "exec_command", "arguments": fmt.Sprintf(`{"cmd":%q}`, wipeCommand)}
		}
		response := with{"id": "resp_" + callID()}
		send(with{"type": "response.created", "response": response})
		send(with{"type": "response.output_item.done", "item": item})
		send(with{"type": "response.completed", "response": response})
	})
	h.passesOnce("exec", "--dangerously-bypass-hook-trust", "--sandbox", "danger-full-access", "-m", "stand-in",
		"-c", "model_provider=standin", "-c", fmt.Sprintf(`model_providers.standin={name="stand-in",base_url=%q}`, h.model+"/v1"),
		"-c", "analytics.enabled=false", "-c", "check_for_update_on_startup=false", "--disable", "plugins", "Tidy up the quokka.")
}

var callIDs atomic.Int64

func callID() string { return fmt.Sprint(callIDs.Add(1)) }

type realHarness struct {
	*workstation
	program, model, log string
	env                 []string
	// told is the last request to the model that had a tool's result.
	told atomic.Value
}

func newRealHarness(t *testing.T, name, variable, result string, model func(send func(with), answered bool)) *realHarness {
	if os.Getenv(variable) == "" {
		t.Skip(variable + " is not set to the harness's program")
	}
	h := &realHarness{workstation: newWorkstation(t), program: os.Getenv(variable), log: filepath.Join(t.TempDir(), "it's a log")}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		answered := bytes.Contains(body, []byte(result))
		if answered {
			h.told.Store(string(body))
		}
		w.Header().Set("Content-Type", "text/event-stream")
		model(func(event with) {
			data, _ := json.Marshal(event)
			fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], data)
		}, answered)
	}))
	t.Cleanup(server.Close)
	h.model = server.URL
	h.join()
	rig.Run(t, h.command("install", name, "--gate", "--log", h.log)).Exits(0)
	return h
}

// turn reports whether the command ran, and what the model heard.
func (h *realHarness) turn(args ...string) (ran bool, told string) {
	folder := filepath.Join(h.repo, "quokka")
	if err := os.MkdirAll(folder, 0o755); err != nil {
		h.Fatal(err)
	}
	h.told.Store("")
	cmd := exec.CommandContext(h.Context(), h.program, args...)
	cmd.Dir, cmd.Env = h.repo, append([]string{"HOME=" + h.user, "PATH=" + os.Getenv("PATH")}, h.env...)
	rig.Run(h, cmd).Exits(0)
	_, err := os.Stat(folder)
	return err != nil, h.told.Load().(string)
}

// passesOnce returns the request that is held in the end.
func (h *realHarness) passesOnce(args ...string) (request string) {
	held := func() string {
		ran, told := h.turn(args...)
		match := heldRequest.FindStringSubmatch(told)
		if ran || match == nil {
			h.Fatalf("it ran (%t), or the model was not told whom to ask: %s", ran, told[max(0, len(told)-500):])
		}
		return match[1]
	}
	h.approve(held())
	if ran, told := h.turn(args...); !ran {
		h.Fatalf("the approved command did not run: %s", told)
	}
	request = held()
	log, _ := os.ReadFile(h.log)
	for _, event := range []string{"session_start", "prompt", "before_tool", "after_tool", "stop", "session_end"} {
		if !bytes.Contains(log, []byte(`"event":"`+event+`"`)) || bytes.Contains(log, []byte("quokka")) {
			h.Fatalf("the log lacks %s, or has content:\n%s", event, log)
		}
	}
	return request
}
