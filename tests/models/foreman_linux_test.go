package models

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/agents/companion/foreman"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

// The model's judgment is worthless, so any step will do that the gate took from its ten probabilities.
func foremanWatches(s scene) {
	const word = "quokka" // is in each text
	card := s.card(rig.ChatModel, api.LaneAssess)
	card.Context, card.Timeout = 2048, 600
	s.add(card)
	// A hook waits only so long, so the model is loaded beforehand.
	s.fabric("ask", api.LaneAssess, "Hi", "--max-tokens", "1")
	home, repo := s.TempDir(), s.TempDir()
	code := func(input string, args ...string) rig.Result {
		s.Helper()
		cmd := rig.Command(s.Context(), "fabric-code", append([]string{"--home", home}, args...)...)
		cmd.Dir, cmd.Stdin = repo, strings.NewReader(input)
		return rig.Run(s, cmd).Exits(0)
	}
	var invited struct {
		Invitation string `json:"invitation"`
	}
	s.fabric("invite", "coder", "--role", "assistant", "--sponsor", "admin", "--json").Exits(0).JSON(&invited)
	code("", "join", s.plane.URL, invited.Invitation)
	code("", "foreman", "start", "--goal", "Feed the "+word, "--check", "The "+word+" is fed", "--consent", rig.ChatModel)
	for _, event := range []map[string]string{
		{"hook_event_name": "UserPromptSubmit", "prompt": "Feed the " + word},
		{"hook_event_name": "PostToolUse", "tool_name": "Bash", "tool_input": "go test ./" + word, "tool_response": "ok " + word},
		{"hook_event_name": "Stop", "last_assistant_message": "I fed the " + word},
	} {
		event["session_id"], event["cwd"] = "one", repo
		payload, _ := json.Marshal(event)
		code(string(payload), "hook", "codex")
	}

	var status foreman.Status
	var watch record.Watch
	code("", "foreman", "status", "--json").JSON(&status)
	s.must(s.client().Get(s.Context(), record.KindWatch, "coder", &watch))
	if status.Probabilities == nil || status.Step == "" || status.Step != watch.Step || watch.Assessments != 1 {
		s.Fatalf("got %+v, and on the plane %+v", status, watch)
	}
	s.Logf("%s, from %+v", status.Step, *status.Probabilities)
	code("", "foreman", "stop")

	var call string
	s.must(filepath.WalkDir(s.replays(watch.Version-1), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		if bytes.Contains(data, []byte(word)) {
			s.Errorf("%s has the watch's text", path)
		}
		var request api.Request
		var body api.AssessWatch
		if json.Unmarshal(data, &request) == nil && request.Action == body.Action() {
			if s.must(json.Unmarshal(request.Body, &body)); *body.Assessment.Probabilities == *status.Probabilities {
				call = body.Assessment.Call
			}
		}
		return err
	}))
	if call == "" {
		s.Fatal("the export lacks the assessment")
	}
	if a := s.ended(call).End.Attempts[0]; a.Model != rig.ChatModel || a.Estimated || a.Input+a.Output != watch.Tokens {
		s.Errorf("the call was %+v, and the watch spent %d tokens", a, watch.Tokens)
	}
}
