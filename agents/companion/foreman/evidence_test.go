package foreman

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/fabric-intelligence/fabric/agents/companion/hook"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

var limits = record.WatchLimits{Lifetime: 900, Events: 120, Turns: 4, Characters: 4096}

type object = map[string]any

func input(at time.Time, payload object) *hook.Input {
	data, _ := api.Marshal(payload)
	return hook.Read(bytes.NewReader(data), hook.Claude, at)
}

func used(tool string, arguments, result any) entry {
	return entryOf(input(time.Now(), object{"hook_event_name": "PostToolUse", "tool_name": tool, "tool_input": arguments, "tool_response": result}), limits.Characters)
}

func TestWhatAToolLeaves(t *testing.T) {
	file := strings.Repeat("a line of the file\n", 1000)
	for _, c := range []struct {
		got  entry
		want string
	}{
		{used("Bash", object{"command": "go test"}, object{"code": 0, "stderr": "", "stdout": "ok\r\npassword = \"Xk39fj20sLq1\""}),
			"Tool Bash\ncommand: go test\nResult:\ncode: 0\nstdout: ok\npassword = \"[redacted]\""},
		{used("Shell", "ls", `{"output":["a","b"],"api_key":"Xk39fj20sLq1zzP0"}`), "Tool Shell\nls\nResult:\noutput: a\noutput: b\napi_key: [redacted]"},
		{used("Bash", "make", `{"not": JSON`), "Tool Bash\nmake\nResult:\n{\"not\": JSON"},
		{used("Read", object{"file_path": "a.go"}, file), "Tool Read\nfile_path: a.go"},
		{used("AskUserQuestion", "which?", "the user's own words"), "Tool AskUserQuestion\nwhich?"},
		{used("Edit", object{"new_string": "x"}, object{"originalFile": file}), "Tool Edit\nnew_string: x"},
		{entryOf(input(time.Now(), object{"hook_event_name": "PostToolUseFailure", "tool_name": "Read", "error": "no such file"}), 99), "Tool Read\n\nIt failed:\nno such file"},
		{entryOf(input(time.Now(), object{"hook_event_name": "UserPromptSubmit", "prompt": "private"}), 99), ""},
	} {
		if c.got.Text != c.want || c.got.Cut {
			t.Errorf("got %+v, want %q", c.got, c.want)
		}
	}
	if got := used("Write", object{"content": file}, nil); got.Cut || got.size() != excerpt {
		t.Errorf("a long edit leaves %d characters, cut: %t", got.size(), got.Cut)
	}
}

func TestALongResultKeepsBothEnds(t *testing.T) {
	room := limits.Characters - used("Bash", "make", "").size()
	for _, n := range []int{room, room + 1, 1 << 20} {
		got := used("Bash", "make", "first"+strings.Repeat("é", n-9)+"last")
		if got.size() != limits.Characters || got.Cut != (n > room) || !utf8.ValidString(got.Text) || !strings.Contains(got.Text, "\nfirst") || !strings.HasSuffix(got.Text, "last") {
			t.Errorf("of %d characters it keeps %d, cut: %t", n, got.size(), got.Cut)
		}
	}
}

func TestNoHalfOfASecretSurvivesACut(t *testing.T) {
	for pad := range 80 {
		if got := clip(strings.Repeat(".", 200)+"\npassword = Xk39fj20sLq1\n"+strings.Repeat(".", pad), 80); strings.Contains(got.Text, "q1") {
			t.Fatalf("got %q", got.Text)
		}
	}
}

func TestTurnsAreTheLatestWorkWithinTheLimits(t *testing.T) {
	random, all := rand.New(rand.NewPCG(1, 2)), ""
	var e evidence
	for i := range 200 {
		next := clip(fmt.Sprint(i, strings.Repeat("語", random.IntN(1<<random.IntN(14)))), limits.Characters)
		e.add(next, 1, limits)
		all += between + next.Text
		turns := e.turns(limits)
		if len(turns) != limits.Turns && between+strings.Join(turns, between) != all || !strings.HasSuffix(all, strings.Join(turns, between)) {
			t.Fatalf("after %d entries, the %d turns are not the latest work", i, len(turns))
		}
		for _, turn := range turns {
			if n := utf8.RuneCountInString(turn); n > limits.Characters {
				t.Fatalf("a turn has %d characters", n)
			}
		}
	}
}

func TestACutCountsUntilTheCheckoutChanges(t *testing.T) {
	var e evidence
	for i, step := range []struct {
		state api.Digest
		cut   bool
		want  bool
	}{{"a", true, true}, {"a", false, true}, {"b", false, false}, {"c", true, true}, {"", false, true}} {
		e.saw(step.state)
		if e.add(entry{Text: "text", Cut: step.cut}, 1, limits); e.truncated() != step.want {
			t.Errorf("step %d: truncated is %t", i, !step.want)
		}
	}
}

func TestAnEditLeavesAResultBehind(t *testing.T) {
	var e evidence
	e.saw("a")
	e.add(used("Bash", "go test", strings.Repeat("PASS\n", 2000)), 1, limits)
	e.saw("b")
	e.add(used("Edit", "main.go", nil), 1, limits)
	if turns := strings.Join(e.turns(limits), ""); e.of() != "a" || strings.Contains(turns, "PASS") || !strings.Contains(turns, "go test") {
		t.Errorf("the evidence is of %s: %.200q", e.of(), turns)
	}
	if e.add(used("Bash", "go test", "ok"), 1, limits); e.of() != "b" {
		t.Errorf("after another run, the evidence is of %s", e.of())
	}
}
