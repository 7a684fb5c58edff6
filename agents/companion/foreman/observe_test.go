package foreman

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/agents/companion/home"
	"github.com/fabric-intelligence/fabric/agents/companion/hook"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/worktree"
)

// watching returns a home with a watch and no plane. What needs one is in tests/foreman.
func watching(t *testing.T) (s store, root string) {
	s = store{home.Home{Dir: t.TempDir()}}
	root, err := worktree.Root(t.Context(), t.TempDir())
	if err == nil {
		err = s.change(t.Context(), func(st *state) {
			st.watch = &Watch{Status: Status{ID: "w", Goal: "the goal", Instructions: "private rules", Root: root, Since: api.At(time.Now()), Limits: limits}}
		})
	}
	if err != nil {
		t.Fatal(err)
	}
	return s, root
}

func TestWithoutAWatchNothingIsWritten(t *testing.T) {
	h := home.Home{Dir: t.TempDir()}
	for _, name := range []string{"UserPromptSubmit", "PostToolUse", "Stop"} {
		reply, delivered := Observe(t.Context(), h, input(time.Now(), object{"hook_event_name": name, "session_id": "a"}))
		if files, _ := os.ReadDir(h.Dir); reply != (hook.Reply{}) || delivered != nil || len(files) != 0 {
			t.Errorf("%s: got %+v, and the files %v", name, reply, files)
		}
	}
}

func TestAnyEventEndsAWatchWhoseTimeIsUp(t *testing.T) {
	for _, shift := range []time.Duration{time.Second, -time.Second} {
		s, root := watching(t)
		Observe(t.Context(), s.Home, input(time.Now(), object{"hook_event_name": "PostToolUse", "session_id": "a", "cwd": root, "tool_input": "private call"}))
		since := s.load().watch.Since.Std()
		for _, seconds := range []time.Duration{899, 900} {
			Observe(t.Context(), s.Home, input(since.Add(seconds*shift), object{"hook_event_name": "Notification", "session_id": "b"}))
			if s.has(runningFile) != (seconds == 899) {
				t.Errorf("after %s, it runs: %t", seconds*shift, s.has(runningFile))
			}
		}
		if left, _ := os.ReadFile(s.path(endedFile)); strings.Contains(string(left), "private") || s.load().watch.Step != api.StepLimit {
			t.Errorf("it left %s", left)
		}
	}
}

func TestHooksAtOnceLoseNoEvent(t *testing.T) {
	s, root := watching(t)
	for round := range 17 {
		var all sync.WaitGroup
		for i := range 4 {
			all.Go(func() {
				Observe(t.Context(), s.Home, input(time.Now(), object{"hook_event_name": "PostToolUse", "session_id": "a", "cwd": root, "tool_use_id": fmt.Sprint(round, i)}))
			})
		}
		all.Wait()
	}
	if w := s.load().watch; w.Events != 68 || len(w.History) != maxHistory {
		t.Errorf("it counted %d events, and shows %d", w.Events, len(w.History))
	}
}

func TestWhatCursorReportsTwiceCountsOnce(t *testing.T) {
	s, root := watching(t)
	now := time.Now()
	send := func(name string, at time.Time) {
		Observe(t.Context(), s.Home, input(at, object{
			"hook_event_name": name, "cursor_version": "3", "conversation_id": "a", "generation_id": "g", "tool_use_id": "t", "cwd": root,
		}))
	}
	for _, name := range []string{"beforeSubmitPrompt", "beforeSubmitPrompt", "postToolUse", "postToolUse"} {
		send(name, now)
	}
	if w := s.load().watch; w.Events != 2 || w.Ended != 0 {
		t.Errorf("got %+v", w.History)
	}
	if send("beforeSubmitPrompt", now.Add(repeatWithin)); s.load().watch.Step != api.StepRetire {
		t.Error("a later prompt did not retire the watch")
	}
}

func TestADamagedWatchIsDropped(t *testing.T) {
	s, _ := watching(t)
	if err := os.WriteFile(s.path(runningFile), []byte(`{"goal": "priv`), 0o600); err != nil {
		t.Fatal(err)
	}
	if reply, _ := Observe(t.Context(), s.Home, input(time.Now(), object{"hook_event_name": "Stop", "session_id": "a"})); reply != (hook.Reply{}) || s.has(runningFile) {
		t.Errorf("got %+v, and the file is there: %t", reply, s.has(runningFile))
	}
}

func TestOnlyTheLatestSessionsAreKept(t *testing.T) {
	var all sessions
	name := all.of("busy").Input
	for i := range 2 * maxSessions {
		if all.of(fmt.Sprint(i)); all.of("busy").Input != name || len(all) > maxSessions {
			t.Fatalf("after %d sessions it has %d, and another name for the busy one's input", i, len(all))
		}
	}
}

func TestTwoHooksOfOnePromptRetireNothing(t *testing.T) {
	s, root := watching(t)
	now := time.Now()
	for _, turn := range []string{"first", "first", "second"} {
		Observe(t.Context(), s.Home, input(now, object{"hook_event_name": "UserPromptSubmit", "session_id": "a", "prompt_id": turn, "cwd": root}))
		if ended := s.load().watch.Ended != 0; ended != (turn == "second") {
			t.Fatalf("after the %s prompt, ended is %t", turn, ended)
		}
	}
}
