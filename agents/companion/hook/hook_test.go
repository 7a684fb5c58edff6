package hook

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"golang.org/x/text/encoding/unicode"

	"github.com/fabric-intelligence/fabric/api"
)

var noon = time.Date(2026, 5, 4, 12, 0, 0, 0, time.UTC)

func read(harness Harness, payload string) *Input {
	return Read(strings.NewReader(payload), harness, noon)
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func line(in *Input) string { return string(must(api.Marshal(in.Event))) }

// recorded returns the payloads of real runs.
func recorded(t *testing.T) map[Harness][]string {
	dir := os.Getenv("FABRIC_FIXTURES")
	if dir == "" {
		t.Skip("FABRIC_FIXTURES is not set")
	}
	all := map[Harness][]string{}
	for harness, name := range map[Harness]string{Claude: "claude-code", Codex: "codex", Cursor: "cursor"} {
		all[harness] = strings.Split(strings.TrimSpace(string(must(os.ReadFile(filepath.Join(dir, "hooks", "recorded", name+".jsonl"))))), "\n")
	}
	return all
}

// eachString visits the strings of a JSON value, also those of JSON inside a string.
func eachString(key string, v any, visit func(key, s string)) {
	switch v := v.(type) {
	case map[string]any:
		for key, member := range v {
			eachString(key, member, visit)
		}
	case []any:
		for _, item := range v {
			eachString(key, item, visit)
		}
	case string:
		if inner := map[string]any{}; json.Unmarshal([]byte(v), &inner) == nil {
			eachString(key, inner, visit)
		}
		visit(key, v)
	}
}

func TestRecordedPayloadsLeaveOnlyMetadata(t *testing.T) {
	kept := map[string]bool{"permission_mode": true, "source": true, "reason": true, "notification_type": true, "final_status": true, "_pixtuoid_source": true}
	for harness, payloads := range recorded(t) {
		for _, payload := range payloads {
			in, log := read(harness, payload), filepath.Join(t.TempDir(), "log")
			if in.Kind == Unknown || in.Kind == Unreadable || in.Tool == OtherTool || in.Session == "" || in.Dir != "/private/tmp/pixtuoid-capture/proj" {
				t.Errorf("%s is read as %+v", payload, in)
			}
			if err := in.Append(log); err != nil {
				t.Fatal(err)
			}
			var sent, logged any
			if err := json.Unmarshal([]byte(payload), &sent); err != nil {
				t.Fatal(err)
			}
			if err := json.Unmarshal(must(os.ReadFile(log)), &logged); err != nil {
				t.Fatal(err)
			}
			eachString("", logged, func(_, out string) {
				eachString("", sent, func(key, s string) {
					if s != "" && !kept[key] && strings.Contains(out, s) || strings.ContainsAny(out, `/\@ `) {
						t.Errorf("the log has %q, from %s %q", out, key, s)
					}
				})
			})
		}
	}
}

func TestNoFieldCarriesContentIntoAnEvent(t *testing.T) {
	for harness, payloads := range recorded(t) {
		for _, payload := range payloads {
			for _, odd := range []any{"hunter2", "claude-hunter2", "mcp__hunter2__x", "ann@hunter2.example", 1e30, []any{"hunter2"}, map[string]any{"hunter2": 1}, nil} {
				var fields map[string]any
				if err := json.Unmarshal([]byte(payload), &fields); err != nil {
					t.Fatal(err)
				}
				for name := range strings.FieldsSeq("session_id prompt_id turn_id generation_id tool_use_id tool_name model permission_mode source " +
					"trigger reason status failure_type notification_type agent_id duration duration_ms loop_count user_email new") {
					fields[name] = odd
				}
				in := read(harness, string(must(json.Marshal(fields))))
				if got := line(in); strings.Contains(got, "hunter2") || in.Kind != read(harness, payload).Kind || in.Milliseconds != 0 {
					t.Fatalf("with %v, the event is %s", odd, got)
				}
			}
		}
	}
	if got := line(read(Claude, `{"hook_event_name":"hunter2"}`)); got != `{"time":"2026-05-04T12:00:00.000Z","harness":"claude","event":"unknown"}` {
		t.Error(got)
	}
}

func TestHowAPayloadIsSavedDoesNotMatter(t *testing.T) {
	const payload = `{"hook_event_name":"postToolUse","cursor_version":"1","conversation_id":"c","tool_name":"Shell","duration":357.7,` + "\n" +
		`"cwd":"","workspace_roots":["/w"],"tool_input":{"command":"ls"},"tool_output":"é","model":"composer-2.5"}`
	want := Event{Time: api.At(noon), Harness: Cursor, Kind: AfterTool, Session: digest("c"), Tool: Shell, Model: "composer", Milliseconds: 357}
	for name, text := range map[string]string{
		"plain": payload, "BOM and CRLF": "\uFEFF" + strings.ReplaceAll(payload, "\n", "\r\n") + "\r\n",
		"UTF-16":         must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(payload)),
		"half a pair":    `{"x":"\ud83d","x":1,` + payload[1:],
		"10 MB":          `{"x":"` + strings.Repeat("a", 10<<20) + `",` + payload[1:],
		"cut short":      payload[:len(payload)-1] + `,"x":"abc`,
		"past the limit": payload[:len(payload)-1] + `,"x":"` + strings.Repeat("a", maxPayload) + `"}`,
	} {
		r := strings.NewReader(text)
		in := Read(r, Claude, noon)
		if !reflect.DeepEqual(in.Event, want) || in.Dir != "/w" || in.Argument("command") != "ls" || in.ToolOutput() != "é" || r.Len() != 0 {
			t.Errorf("%s: %+v in %q, with %d bytes left", name, in.Event, in.Dir, r.Len())
		}
	}
	for _, text := range []string{"", "null", "[]", "{", "\xff\xfe\x00", "not JSON", strings.Repeat(`{"a":`, 20000)} {
		if in := read(Codex, text); in.Kind != Unreadable {
			t.Errorf("%.20q is %s", text, in.Kind)
		}
	}
}

func TestReplies(t *testing.T) {
	all := Reply{Deny: "no", Tell: "go on"}
	for _, c := range []struct {
		harness Harness
		event   string
		reply   Reply
		want    string
	}{
		{Claude, "PreToolUse", Reply{}, ""},
		{Claude, "PreToolUse", all, `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"no"}}`},
		{Codex, "Stop", all, `{"decision":"block","reason":"go on"}`},
		{Codex, "PostToolUse", all, `{"hookSpecificOutput":{"hookEventName":"PostToolUse","additionalContext":"go on"}}`},
		{Claude, "UserPromptSubmit", all, ""},
		{Claude, "Stop", Reply{Notice: "look"}, `{"systemMessage":"look"}`},
		{Cursor, "preToolUse", Reply{Notice: "look"}, `{}`},
		{Cursor, "beforeShellExecution", all, `{"permission":"deny","user_message":"no","agent_message":"no"}`},
		{Cursor, "stop", all, `{"followup_message":"go on"}`},
		{Cursor, "postToolUse", all, `{"additional_context":"go on"}`},
		{Cursor, "afterShellExecution", all, `{}`},
	} {
		var out bytes.Buffer
		err := read(c.harness, fmt.Sprintf(`{"hook_event_name":%q}`, c.event)).Answer(&out, c.reply)
		if got := strings.TrimSuffix(out.String(), "\n"); err != nil || got != c.want {
			t.Errorf("%s %s %+v: %s, %v", c.harness, c.event, c.reply, got, err)
		}
	}
}

func TestLinesDoNotInterleave(t *testing.T) {
	log, in := filepath.Join(t.TempDir(), "new", "log"), read(Claude, `{"hook_event_name":"Stop","session_id":"s"}`)
	var writers sync.WaitGroup
	for range 16 {
		writers.Go(func() {
			for range 100 {
				if err := in.Append(log); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	if got := string(must(os.ReadFile(log))); got != strings.Repeat(line(in)+"\n", 1600) {
		t.Errorf("the log has %d lines in %d bytes", strings.Count(got, "\n"), len(got))
	}
	if mode := must(os.Stat(log)).Mode().Perm(); mode != 0o600 {
		t.Errorf("its mode is %v", mode)
	}
}
