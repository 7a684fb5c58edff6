package gate

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"

	"github.com/fabric-intelligence/fabric/agents/companion/home"
	"github.com/fabric-intelligence/fabric/agents/companion/hook"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/redact"
)

func before(fields string) *hook.Input {
	return hook.Read(strings.NewReader(`{"hook_event_name":"PreToolUse","cwd":"/work",`+fields+`}`), hook.Claude, time.Now())
}

func shell(command string) *hook.Input {
	return before(fmt.Sprintf(`"tool_name":"Bash","tool_input":{"command":%q}`, command))
}

func TestOnlyMaterialActionsNeedAHome(t *testing.T) {
	const undecided, unread = "could not decide", "a short, plain command"
	for in, want := range map[*hook.Input]string{
		shell("git status"): "", shell("echo 'open"): "", shell("echo " + strings.Repeat("a", 1<<20)): "",
		before(`"tool_name":"Write","tool_input":{"content":"git push"}`):                            "",
		before(`"tool_name":"mcp__deploy__list_sites"`):                                              "",
		before(`"tool_name":"apply_patch","tool_input":{"command":"*** Add File: a\n+rm -rf x"}`):    "",
		before(`"hook_event_name":"PostToolUse","tool_name":"Bash","tool_input":{"command":"rm x"}`): "",
		shell("git push"): undecided, shell("git push 'open"): unread, shell("git push #" + strings.Repeat("a", 1<<20)): unread,
		before(`"tool_name":"Bash","tool_input":{"command":"ls\ngit push`):                      unread,
		before(`"tool_name":"Bash","tool_input":{"command":["git","push"]}`):                    unread,
		before(`"tool_name":"Bash","tool_input":{"cmd":"git push"}`):                            unread,
		before(`"tool_name":"apply_patch","tool_input":{"command":"x\n*** Delete File: a`):      unread,
		before(`"tool_name":"apply_patch","tool_input":{"command":"x\n*** Delete File: a\ny"}`): undecided,
		before(`"tool_name":"Delete","tool_input":{"file_path":"a"}`):                           undecided,
		before(`"tool_name":"mcp__github__push_files"`):                                         undecided,
		before(`"hook_event_name":"beforeShellExecution","command":"git push"`):                 undecided,
	} {
		asked := false
		got := Gate{Home: func() (home.Home, error) { asked = true; panic("no home") }}.Check(t.Context(), in)
		if !strings.Contains(got, want) || (got == "") != (want == "") || asked != (want == undecided) || (in.Verdict == Undecided) != (want != "") {
			t.Errorf("%.80s %.80s: %q, verdict %q", in.ToolInput(), in.Unread(), got, in.Verdict)
		}
	}
}

func TestItRefusesWhenItsPatienceEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hung, release := context.WithCancel(t.Context())
		defer release()
		start := time.Now()
		got := Gate{Home: func() (home.Home, error) { <-hung.Done(); return home.Home{}, hung.Err() }}.Check(t.Context(), shell("git push"))
		if !strings.Contains(got, "no answer in 10s") || time.Since(start) != Patience {
			t.Errorf("after %v: %s", time.Since(start), got)
		}
	})
}

func TestTheDigestIsOfTheExactCallInItsFolder(t *testing.T) {
	seen := map[string]int{}
	for i, same := range [][]*hook.Input{
		{
			shell("git push"), before(`"tool_name":"Bash","tool_input":{"description":"Push","command":"git push"}`),
			before(`"tool_name":"Shell","cwd":"","workspace_roots":["/work"],"tool_input":{"command":"git push","cwd":""}`),
			before(`"hook_event_name":"beforeShellExecution","command":"git push"`),
		},
		{shell("git push ")},
		{before(`"tool_name":"Shell","tool_input":{"command":"git push","working_directory":"api"}`)},
		{
			before(`"tool_name":"MCP:delete_row","tool_input":{"id":9007199254740993,"a":1}`),
			before(`"hook_event_name":"beforeMCPExecution","tool_name":"delete_row","tool_input":"{\"a\": 1, \"id\": 9007199254740993}"`),
		},
		{before(`"tool_name":"MCP:delete_row","tool_input":{"id":9007199254740992,"a":1}`)},
	} {
		for _, in := range same {
			seen[string(callOf(in).digest([]byte("key")))] = i
		}
		if len(seen) != i+1 {
			t.Fatalf("after the calls like %s there are %d digests", same[0].ToolInput(), len(seen))
		}
	}
	if c := callOf(shell("git push")); c.digest([]byte("a")) == c.digest([]byte("b")) {
		t.Error("the key does not count")
	}
}

func TestWhatTheApproverReads(t *testing.T) {
	for in, want := range map[*hook.Input]string{
		shell("git push https://ann:Xk39fj20sLq1@example.com/a.git"):                                              "git push https://ann:…@example.com/a.git",
		shell("API_TOKEN=Xk39fj20sLq1 fly deploy"):                                                                "API_TOKEN=… fly deploy",
		shell(`PASSWORD="x $(rm -rf /srv/data)" git push`):                                                        `PASSWORD="…$(rm -rf /srv/data)" git push`,
		shell("vercel deploy --token abcdef;rm x"):                                                                "vercel deploy --token …;rm x",
		shell(`twine upload --password "$(rm x)" --token -v`):                                                     `twine upload --password "$(rm x)" --token -v`,
		before(`"tool_name":"apply_patch","tool_input":{"command":"*** Add File: a\n+code\n*** Delete File: b"}`): "*** Add File: a\n*** Delete File: b",
	} {
		if got := callOf(in).shown("."); got != "# at the repository's top\n"+strings.ReplaceAll(want, "…", redact.Mark) {
			t.Errorf("%s is shown as %s", in.ToolInput(), got)
		}
	}
	for _, folder := range []string{"a", "ab"} { // one of which cuts a character in two
		got := callOf(shell("rm " + strings.Repeat("é", 16500))).shown(folder)
		if len(got) > api.MaxTextBytes || !utf8.ValidString(got) || strings.Count(got, "\n# CUT: this is only the start of its 33003 bytes") != 2 {
			t.Errorf("a long command is shown in %d bytes, as %.160s", len(got), got)
		}
	}
}

func TestTheCheckoutIsOfTheFolderThatItActsIn(t *testing.T) {
	top := t.TempDir()
	for _, name := range []string{"api", "web"} {
		if out, err := exec.CommandContext(t.Context(), "git", "init", filepath.Join(top, name)).CombinedOutput(); err != nil {
			t.Fatal(string(out), err)
		}
	}
	if err := errors.Join(
		os.Mkdir(filepath.Join(top, "loose"), 0o700), os.Mkdir(filepath.Join(top, "api", "dist"), 0o700),
		os.WriteFile(filepath.Join(top, "api", ".gitignore"), []byte("dist\n"), 0o600),
	); err != nil {
		t.Fatal(err)
	}
	for command, want := range map[string]string{
		"git push": "api", "git -C ../web push": "web", "rm x; cd ../web; git push": "web", "cd ../web; rm x": "web",
		"cd ../loose; rm x": "api", "cd ../loose; fly deploy": "loose", "mkdir new; cd new; git push": "api",
		"cd dist && npm publish": "api", "git push && cd dist && npm publish": "api", "cd ../web/unbuilt; npm publish": "web",
		"git push; git -C ../web push": "", "(cd ../loose; fly deploy); git push": "", "git push; cd ../loose; fly deploy": "",
	} {
		in := shell(command)
		in.Dir = filepath.Join(top, "api")
		if got, err := callOf(in).place(t.Context()); got.Name != want || (err != nil) != (want == "") {
			t.Errorf("%s acts on %q: %v", command, got.Name, err)
		}
	}
}

func TestAnAllowServesOneCall(t *testing.T) {
	now := time.Now()
	first, idless := hook.Event{Session: "s", Call: "1"}, hook.Event{Session: "s"}
	n := note{Verdict: "allow", At: now, Session: "s"}.seenBy(first, "user")
	both := n.seenBy(idless, "user")
	for name, c := range map[string]struct{ got, want bool }{
		"another hook":             {n.sameCall(first, "project", now), true},
		"its second event":         {n.sameCall(idless, "user", now), true},
		"that, at another hook":    {both.sameCall(idless, "project", now), true},
		"that, at the same hook":   {both.sameCall(idless, "user", now), false},
		"another call":             {n.sameCall(hook.Event{Session: "s", Call: "2"}, "project", now), false},
		"another session":          {n.sameCall(hook.Event{Session: "t"}, "user", now), false},
		"later":                    {n.sameCall(first, "user", now.Add(oneCall+time.Second)), false},
		"with the clock set back":  {n.sameCall(first, "user", now.Add(-time.Hour)), false},
		"before anything is noted": {note{At: now}.sameCall(hook.Event{}, "user", now), false},
	} {
		if c.got != c.want {
			t.Errorf("%s: %v", name, c.got)
		}
	}
}
