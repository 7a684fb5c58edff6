package transcripts

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

var heldRequest = regexp.MustCompile(`fabric approve (\w+)`)

// A workstation has a repository, a user's folder and a home for fabric-code, all new.
type workstation struct {
	*testing.T
	user, repo string
	plane      *rig.Home
	server     *rig.Process
}

func newWorkstation(t *testing.T) *workstation {
	w := &workstation{T: t, user: t.TempDir(), repo: t.TempDir()}
	w.git("init", "--initial-branch=main")
	w.write("cart.py", "def total():\n    return 1\n")
	return w
}

func (w *workstation) git(args ...string) {
	rig.Run(w, exec.CommandContext(w.Context(), "git", append([]string{"-C", w.repo}, args...)...)).Exits(0)
}

func (w *workstation) write(name, text string) {
	if err := os.WriteFile(filepath.Join(w.repo, name), []byte(text), 0o644); err != nil {
		w.Fatal(err)
	}
}

func (w *workstation) command(args ...string) *exec.Cmd {
	cmd := rig.Command(w.Context(), "fabric-code", args...)
	cmd.Dir, cmd.Env = w.repo, append(cmd.Env, "HOME="+w.user, "XDG_DATA_HOME=", "CLAUDE_CONFIG_DIR=", "CODEX_HOME=")
	return cmd
}

func (w *workstation) join() {
	w.plane = rig.Quickstart(w, "sqlite")
	w.server = w.plane.Serve()
	invitation := invitations.FindString(w.plane.Fabric("invite", "coder", "--role", "assistant", "--sponsor", "operator").Exits(0).Stdout)
	rig.Run(w, w.command("join", w.server.URL, invitation)).Exits(0)
}

// consult asks the index, as the skill tells an assistant to.
func (w *workstation) consult() {
	session := connect(w.T, w.command("mcp")).session
	for _, call := range []*mcp.CallToolParams{
		{Name: "fabric_status", Arguments: with{}}, {Name: "fabric_query", Arguments: with{"text": "total"}}, {Name: "fabric_impact", Arguments: with{}},
	} {
		if result, err := session.CallTool(w.Context(), call); err != nil {
			w.Fatal(err)
		} else if result.IsError {
			w.Fatalf("%s: %v", call.Name, result.Content[0])
		}
	}
}

// approve returns once the plane has decided the request again.
func (w *workstation) approve(request string) {
	w.plane.Fabric("--as", "reviewer", "approve", request).Exits(0)
	for deadline := time.Now().Add(time.Minute); w.request(request).State != record.Granted; {
		if time.Now().After(deadline) {
			w.Fatal("the request was never granted")
		}
	}
}

func (w *workstation) request(id string) (r record.RequestView) {
	if err := w.plane.As("reviewer").Client().Get(w.Context(), r.Kind(), id, &r); err != nil {
		w.Fatal(err)
	}
	return r
}

func (w *workstation) hook(payload string, args ...string) rig.Result {
	cmd := w.command(args...)
	cmd.Stdin = strings.NewReader(payload)
	return rig.Run(w, cmd)
}

func (w *workstation) payload(fields with) string {
	fields["session_id"], fields["cwd"] = "s", w.repo
	data, _ := json.Marshal(fields)
	return string(data)
}

func (w *workstation) bash(call, command string) string {
	return w.payload(with{"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_use_id": call, "tool_input": with{"command": command}})
}

// gated returns the gate's reply, which must have some text, or be empty if that is.
func (w *workstation) gated(payload, want string, flags ...string) string {
	w.Helper()
	got := w.hook(payload, append([]string{"hook", "claude", "--gate"}, flags...)...).Exits(0).Stdout
	if !strings.Contains(got, want) || (want == "") != (got == "") || strings.Contains(got, `"allow"`) {
		w.Fatalf("%s\nwas answered %q, want %q", payload, got, want)
	}
	return got
}

func (w *workstation) held(payload string, flags ...string) (request string) {
	w.Helper()
	return heldRequest.FindStringSubmatch(w.gated(payload, "held for a person", flags...))[1]
}

func TestTheGateOfACodingAssistant(t *testing.T) {
	t.Parallel()
	const push = "git push https://ann:Xk39fj20sLq1@example.com/quokka.git"
	w := newWorkstation(t)
	w.gated(w.bash("1", push), "fabric-code join")
	w.join()

	w.gated(w.bash("2", "rm quokka.txt"), "")
	w.gated(w.bash("3", push), "call fabric_status, fabric_query and fabric_impact")
	w.consult()
	first := w.held(w.bash("4", push))
	if again := w.held(w.bash("5", push)); again != first || w.request(first).Shown != nil {
		t.Fatalf("it was held as %s and as %s, and shows %v", first, again, w.request(first).Shown)
	}
	w.approve(first)
	w.held(w.bash("6", push+" main"))
	var hooks sync.WaitGroup
	for range 3 {
		hooks.Go(func() {
			if got := w.hook(w.bash("7", push), "hook", "codex", "--gate"); got.Code != 0 || got.Stdout != "" {
				t.Errorf("one of a call's hooks answered %+v", got)
			}
		})
	}
	hooks.Wait()

	second := w.held(w.bash("8", push), "--send-command")
	if shown := w.request(second).Shown; second == first || shown == nil || shown.Text != "# at the repository's top\ngit push https://ann:[redacted]@example.com/quokka.git" {
		t.Fatalf("it was held again as %s, and shows %v", second, shown)
	}
	w.approve(second)
	w.write("cart.py", "def total():\n    return 2\n")
	w.gated(w.bash("9", push), "The checkout has changed since request "+second)
	w.gated(w.bash("9", push), "The checkout has changed since the lookups")
	w.gated(w.bash("9", push), "own log is in it", "--log", "cart.py")

	w.staysWhereItWasApproved()
	w.showsWhereAndHowMuch()

	const wipe = "rm -rf quokka"
	cursor := func(call string) (both []string) {
		return []string{
			w.payload(with{"cursor_version": "1", "hook_event_name": "preToolUse", "tool_name": "Shell", "tool_use_id": call, "tool_input": with{"command": wipe}}),
			w.payload(with{"cursor_version": "1", "hook_event_name": "beforeShellExecution", "command": wipe}),
		}
	}
	w.approve(w.held(cursor("10")[0]))
	log := filepath.Join(w.user, "log")
	for _, event := range cursor("11") {
		w.gated(event, "{}", "--log", log)
	}
	w.plane.Fabric("--as", "reviewer", "reject", w.held(cursor("12")[1], "--log", log), "--reason", "keep build").Exits(0)
	w.gated(cursor("13")[0], `was rejected. Do not try again, or another way; tell the user. The approver's reason, in their own words: \"keep build\"`)
	if text, _ := os.ReadFile(log); bytes.Count(text, []byte(`"classes":["delete"],"verdict":"allow"`)) != 2 || !bytes.Contains(text, []byte(`"verdict":"hold"`)) {
		t.Errorf("the log is:\n%s", text)
	}

	for _, dir := range []string{w.plane.Verify(), w.user} {
		err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			if data, _ := os.ReadFile(path); bytes.Contains(data, []byte("quokka")) {
				t.Errorf("%s has a command", path)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}

	w.server.Kill()
	w.gated(w.bash("14", "rm quokka.txt"), "cannot reach the plane")
	w.gated(w.bash("15", "git status"), "")
}

func (w *workstation) staysWhereItWasApproved() {
	const push = "git push origin HEAD"
	w.git("remote", "add", "origin", "https://example.com/shop.git")
	w.consult()
	request := w.held(w.bash("a", push))
	if shown := w.plane.Fabric("--as", "reviewer", "get", "request", request).Exits(0).Stdout; w.request(request).Subjects["branch"] != "main" || !strings.Contains(shown, "main") {
		w.Errorf("the approver is shown %s", shown)
	}
	w.approve(request)
	w.git("symbolic-ref", "HEAD", "refs/heads/release")
	w.gated(w.bash("b", push), "has changed since request "+request)
	w.git("symbolic-ref", "HEAD", "refs/heads/main")
	for _, setting := range []string{"remote.origin.pushurl", "url.https://example.org/.pushInsteadOf"} {
		w.git("config", setting, "https://example.com/")
		w.held(w.bash("c", push))
		w.git("config", "--unset", setting)
	}
	w.gated(w.bash("d", push), "")
}

func (w *workstation) showsWhereAndHowMuch() {
	long := w.payload(with{"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": with{"workdir": "src", "command": "rm -rf " + strings.Repeat("a", 33000)}})
	if shown := w.request(w.held(long, "--send-command")).Shown.Text; !strings.HasPrefix(shown, `# in "src", from the repository's top`+"\n# CUT") {
		w.Errorf("it is shown as %.200s", shown)
	}
}

func TestInstallAndStatusSayWhatIsOn(t *testing.T) {
	t.Parallel()
	w := newWorkstation(t)
	says := func(code int, want string, args ...string) {
		t.Helper()
		if got := w.hook("", args...).Exits(code); !strings.Contains(got.Stdout+got.Stderr, want) {
			t.Errorf("%v said %+v, want %q", args, got, want)
		}
	}
	loose := t.TempDir()
	says(1, "would change the checkout", "install", "claude", "--log", "logs/my events.jsonl")
	says(1, "would change the checkout", "install", "claude", "--project", loose, "--log", filepath.Join(loose, "events.jsonl"))
	says(0, "none; `fabric-code install`", "status")
	w.write(".gitignore", "logs/\n")
	on := "gate on, sending commands on, log " + filepath.Join(w.repo, "logs", "my events.jsonl")
	says(0, on, "install", "claude", "--log", "logs/my events.jsonl", "--gate", "--send-command")
	says(0, "claude: "+on, "status")
	says(0, "This turned off the gate and sending commands and the log", "install", "claude")
	says(0, `"gate"`, "install", "cursor", "--project", ".", "--gate", "--json")
	says(0, "cursor: gate on, sending commands off, log off", "status")
}

func TestAHookNeverBreaksItsHarness(t *testing.T) {
	t.Parallel()
	w := newWorkstation(t)
	log, list := filepath.Join(t.TempDir(), "log"), w.bash("1", "ls")
	payloads := []string{list, "\uFEFF" + list, "", "{", "git push", w.payload(with{"hook_event_name": "New", "output": strings.Repeat("a", 10<<20)})}
	for _, payload := range payloads {
		if got := w.hook(payload, "hook", "claude", "--gate", "--log", log).Exits(0); got.Stdout+got.Stderr != "" {
			t.Errorf("%.40q was answered %+v", payload, got)
		}
	}
	if text, _ := os.ReadFile(log); bytes.Count(text, []byte("\n")) != len(payloads) {
		t.Errorf("the log is:\n%s", text)
	}
	for line, code := range map[string]int{
		"hook claude --log " + w.repo: 0, "hook claude --log": 0, "hook claude --gaet -x": 0, "hook claude --gate=maybe": 0,
		"hook": 1, "hook gemini": 1, "--wrong hook claude": 1,
	} {
		if got := w.hook(list, strings.Fields(line)...).Exits(code); got.Stdout != "" || got.Stderr == "" {
			t.Errorf("%s: %+v", line, got)
		}
	}
	w.gated(w.payload(with{"hook_event_name": "SessionStart"}), `{"systemMessage":"fabric-code hook: unknown flag --wrong"}`, "--wrong")
	if got := w.hook(w.bash("2", "git push"), "hook", "claude", "--wrong", "--log", w.repo, "--gate").Exits(0); !strings.Contains(got.Stdout, `"deny"`) {
		t.Errorf("a wrong flag or log turned the gate off: %+v", got)
	}
	if left, _ := os.ReadDir(w.user); len(left) != 0 {
		t.Errorf("it made %v", left)
	}
}

func TestTheHooksGuide(t *testing.T) {
	follow(t, "docs/hooks.md", func(r *reader) { r.env = append(r.env, "HOME="+r.dir, "CLAUDE_CONFIG_DIR=", "CODEX_HOME=") })
}
