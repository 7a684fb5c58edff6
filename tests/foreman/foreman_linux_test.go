package foreman

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/fabric-intelligence/fabric/agents/companion/foreman"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/tests/standin"
)

// The cases share a plane, whose policy has no grace and allows 12 events.
func TestTheForeman(t *testing.T) {
	s := found(t)
	for _, c := range []struct {
		name, harness string
		run           func(*desk)
	}{
		{"a finish review", "claude", finishReview},
		{"a finish review", "codex", finishReview},
		{"a finish review", "cursor", finishReview},
		{"it steers, and then escalates", "claude", steerThenEscalate},
		{"it steers, and then escalates", "cursor", steerThenEscalate},
		{"one message for each input", "codex", oneMessage},
		{"it only records", "claude", recordOnly},
		{"it binds to one session", "claude", oneSession},
		{"a turn that the user broke off", "cursor", aborted},
		{"each turn", "claude", eachTurn},
		{"the limit of events", "codex", eventsRunOut},
		{"insufficient evidence", "claude", insufficient},
		{"what happens during a call wins", "claude", duringACall},
		{"the plane is down", "claude", planeDown},
		{"consent and refusals", "claude", refusals},
		{"consent at a terminal", "claude", atATerminal},
		{"the assessor fails", "claude", assessorFails},
		{"Jev", "claude", jev},
	} {
		t.Run(c.name+"/"+c.harness, func(t *testing.T) { c.run(s.desk(t, c.harness)) })
	}
	s.home.Verify()
	s.plane.Kill()
	lacks(t, s.home.Dir, private)
}

func finishReview(d *desk) {
	d.write("AGENTS.md", "\ufeff"+private+"rules\r\nUse tabs.\r\n")
	d.judges(finished)
	d.start("--instructions", "AGENTS.md")
	d.event("SessionStart", "sessionStart", nil)
	d.prompt(private + "prompt")
	d.shell("go test ./...", private+"ok\npassword = Xk39fj20sLq1\n")
	for range 4 {
		d.silent(d.shell("git status", "clean"))
	}
	if info, err := os.Stat(filepath.Join(d.dir, "foreman", "running.json")); err != nil || info.Mode().Perm() != 0o600 {
		d.Errorf("its state is in %v: %v", info, err)
	}
	lacks(d.T, d.dir, "Xk39fj20sLq1", private+"prompt")
	d.says(d.settle().tell, "check each acceptance item")

	if s := d.is(api.StepFinishReview, true); !s.Delivered || s.Assessments != 1 || s.Tokens != standin.InputTokens+standin.OutputTokens {
		d.Errorf("got %+v", s)
	}
	d.says(d.code("foreman", "status").Exits(0).Stdout, d.goal, "the tests pass", "0.90 ready_to_finish", "after_tool shell", "delivered")
	d.silent(d.settle())
	if shown := d.shown(); len(shown) != 1 {
		d.Errorf("the assessor was asked %d times", len(shown))
	} else {
		d.says(shown[0], `\"`+private+`rules\\nUse tabs.`, "go test ./...", private+"ok", "password = [redacted]", "last words")
	}
	lacks(d.T, d.dir, private+"rules", private+"ok", "last words")
}

func steerThenEscalate(d *desk) {
	d.judges(stuck)
	d.start()
	d.prompt("go")
	steer := d.settle().tell
	d.says(steer, "may be stuck")
	d.prompt(steer + "\n") // as a harness sends it back
	d.is(api.StepSteer, false)
	d.silent(d.settle())
	d.says(d.is(api.StepEscalate, true).Why, "did not help")
}

func oneMessage(d *desk) {
	d.judges(unfinished)
	d.start()
	d.prompt("go")
	resume := d.settle().tell
	d.says(resume, "does not look met")
	d.silent(d.settle())
	d.says(d.try("--consent", "judge").Exits(3).Stderr, "foreman stop")
	d.code("foreman", "stop").Exits(0)
	d.is(foreman.StepStop, true)

	// Neither the message coming back nor a prompt in another session is new input to this one.
	other := *d
	other.session = "second"
	d.prompt(resume)
	other.prompt("something else")
	d.start()
	d.silent(d.settle())
	d.is(api.StepResume, false)

	d.says(d.prompt(resume).notice, "new input") // it was said once, so this is the user's
	d.is(api.StepRetire, true)
	d.start()
	d.says(d.settle().tell, "does not look met")
}

func recordOnly(d *desk) {
	d.judges(finished)
	d.start("--record-only")
	d.says(d.silent(d.settle()).notice, "ready for a review")
	if s := d.is(api.StepFinishReview, true); s.Delivered || s.Message == "" {
		d.Errorf("got %+v", s)
	}
}

func oneSession(d *desk) {
	d.judges(finished)
	d.start()
	other, away := *d, *d
	other.session, away.session, away.repo = "second", "third", d.TempDir()
	away.prompt("in another repository")
	other.event("Notification", "", nil)
	d.says(d.code("foreman", "status").Stdout, "no hook has reported")

	d.shell("ls", "main.go")
	other.prompt("in another session")
	d.silent(other.settle())
	d.silent(d.event("SubagentStop", "", object{"agent_id": "helper"}))
	d.silent(d.event("Stop", "", object{"agent_id": "helper"}))
	if s := d.is("", false); s.Events != 1 {
		d.Errorf("got %+v", s.History)
	}
	d.prompt("it was at work, so this is new")
	d.is(api.StepRetire, true)

	d.start()
	d.prompt("go")
	other.event("SessionEnd", "", nil)
	d.is("", false)
	d.event("SessionEnd", "", nil)
	if d.is(foreman.StepStop, true); len(d.shown()) != 0 {
		d.Error("the assessor was asked")
	}
}

func aborted(d *desk) {
	d.judges(unfinished)
	d.start()
	d.silent(d.event("", "stop", object{"status": "aborted"}))
	if s := d.is("", false); s.Events != 1 {
		d.Errorf("got %+v", s.History)
	}
}

func eachTurn(d *desk) {
	d.judges(unfinished)
	d.start("--each-turn")
	d.silent(d.shell("make", "error"))
	d.is(api.StepContinue, false)
	d.judges(stuck)
	d.says(d.shell("make", "error").tell, "may be stuck")

	// A tool that ends during an assessment neither waits for it nor starts another.
	d.silent(d.during(func() said { return d.shell("make", "ok") }, func() { d.silent(d.shell("ls", "")) }))
	if n := len(d.shown()); n != 3 {
		d.Errorf("the assessor was asked %d times", n)
	}
}

func eventsRunOut(d *desk) {
	d.start()
	for range 11 {
		d.shell("ls", "")
	}
	d.is("", false)
	d.says(d.shell("ls", "").notice, "reached a limit")
	if d.is(api.StepLimit, true); len(d.shown()) != 0 {
		d.Error("the assessor was asked")
	}
}

func insufficient(d *desk) {
	d.judges(finished)
	d.start()
	d.shell("go test -v", strings.Repeat("PASS\n", 2<<20))
	d.silent(d.settle())
	d.says(d.is(api.StepInsufficient, false).Why, "cut")

	d.write("main.go", "package main // by the assistant")
	d.shell("gofmt -w . && go test", "ok")
	d.write("main.go", "package main // by somebody else")
	d.silent(d.settle())
	d.says(d.is(api.StepInsufficient, false).Why, "another revision")

	d.shell("go test", "ok")
	d.says(d.settle().tell, "check each acceptance item")
}

func duringACall(d *desk) {
	for step, meanwhile := range map[string]func(){
		api.StepRetire:       func() { d.prompt("wait") },
		foreman.StepStop:     func() { d.code("foreman", "stop").Exits(0) },
		api.StepInsufficient: func() { d.write("main.go", "package changed") },
	} {
		// The plane hears nothing of it, so the workstation alone holds the message back.
		d.prompt("go")
		d.start()
		d.silent(d.during(d.settle, func() {
			d.down.Store(true)
			meanwhile()
			d.down.Store(false)
		}))
		if s := d.status(); s.Step != step || s.Ended == 0 || s.Delivered || !d.onPlane().Spoken {
			d.Errorf("%s: got %+v", step, s)
		}
	}
}

func planeDown(d *desk) {
	for step, end := range map[string]func(){
		api.StepEscalate: func() { d.says(d.silent(d.settle()).notice, "cannot reach the plane") },
		api.StepRetire:   func() { d.prompt("new") },
		foreman.StepStop: func() { d.says(d.code("foreman", "stop").Exits(0).Stdout, "has ended", "The plane was not told") },
	} {
		d.down.Store(false)
		d.start() // which tidies up after the last
		d.down.Store(true)
		d.shell("make", private+"output")
		end()
		if s := d.status(); s.Step != step || s.Ended == 0 || d.onPlane().State != record.Active {
			d.Errorf("%s: got %+v", step, s)
		}
		lacks(d.T, d.dir, private+"output")
	}
	d.says(d.try("--consent", "judge").Exits(1).Stderr, "cannot reach the plane")
	d.down.Store(false)
	d.code("foreman", "stop").Exits(0)
	if w := d.onPlane(); w.State == record.Active {
		d.Errorf("got %+v", w)
	}
}

func refusals(d *desk) {
	d.says(d.try().Exits(2).Stderr, "the plane at http://127.0.0.1", "the local model judge at "+d.model.URL, "--consent judge")
	d.says(d.try("--consent", "yes").Exits(2).Stderr, "would go to judge")
	d.write("long.md", strings.Repeat("é", 4001))
	d.write("huge.md", strings.Repeat("a", 1<<20))
	for want, flags := range map[string][]string{
		"2001 characters": {"--goal", strings.Repeat("é", 2001)},
		"301 characters":  {"--check", strings.Repeat("é", 301)},
		"4001 characters": {"--instructions", "long.md"},
	} {
		d.says(d.try(append(flags, "--consent", "judge")...).Exits(3).Stderr, want)
	}
	d.says(d.try("--instructions", "huge.md").Exits(1).Stderr, "never cut")
	d.says(d.try("--instructions", "Use tabs.").Exits(1).Stderr, "takes a file")
	d.says(d.code("foreman", "status").Exits(0).Stdout, "No watch has run")
	d.says(d.code("foreman", "stop").Exits(0).Stdout, "No watch was running")

	d.says(d.try("--consent", "judge").Exits(0).Stderr, "No hooks are installed")
	d.code("foreman", "stop").Exits(0)
	d.code("install", "codex", "--project", ".").Exits(0)
	if r := d.try("--consent", "judge", "--goal", strings.Repeat("é", 1996)+"\x1b[2J").Exits(0); strings.Contains(r.Stderr, "No hooks") {
		d.Error(r.Stderr)
	}
	d.says(d.code("foreman", "status").Stdout, `é\x1b[2J`)
}

func atATerminal(d *desk) {
	for _, c := range []struct {
		typed string
		code  int
	}{{"\n", 1}, {"yesterday\n", 1}, {"Y\n", 0}} {
		keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
		if err != nil {
			d.Fatal(err)
		}
		d.Cleanup(func() { _ = keyboard.Close() })
		n, err := unix.IoctlGetInt(int(keyboard.Fd()), unix.TIOCGPTN)
		unlocked := unix.IoctlSetPointerInt(int(keyboard.Fd()), unix.TIOCSPTLCK, 0)
		terminal, opened := os.OpenFile(fmt.Sprint("/dev/pts/", n), os.O_RDWR|unix.O_NOCTTY, 0)
		_, typed := keyboard.WriteString(c.typed)
		if err := errors.Join(err, unlocked, opened, typed); err != nil {
			d.Fatal(err)
		}
		cmd := d.command("foreman", "start", "--goal", d.goal, "--check", "one")
		cmd.Stdin, cmd.Stderr = terminal, terminal
		err = errors.Join(cmd.Run(), terminal.Close())
		screen, _ := io.ReadAll(keyboard) // it ends with an error
		if d.says(string(screen), "the local model judge", "Do you agree?"); cmd.ProcessState.ExitCode() != c.code || (d.status().ID != "") != (c.code == 0) {
			d.Errorf("after %q: %v\n%s", c.typed, err, screen)
		}
	}
}

func assessorFails(d *desk) {
	d.start() // and the stand-in answers with no JSON
	d.says(d.silent(d.settle()).notice, "the assessment failed", "whole percentages")
	d.is(api.StepEscalate, true)
}

func jev(d *desk) {
	cloud := standin.NewModels(d, api.TypeSafe)
	cloud.Answer(standin.Reply{Text: unfinished.text(100)})
	d.allow(d.T, api.AddModel{Card: cloud.Card("jev-latest", api.Cloud, 0.95, api.LaneAssess)})
	d.allow(d.T, api.SetMode{Mode: api.Hybrid})
	d.says(d.try().Exits(2).Stderr, "the local model judge")
	d.allow(d.T, api.PinModel{Lane: api.LaneAssess, Model: "jev-latest"})
	d.says(d.try("--consent", "judge").Exits(2).Stderr, "the cloud model jev-latest at "+cloud.URL)
	if d.start("--consent", "jev-latest"); cloud.Connections.Load() != 0 {
		d.Error("Jev was reached before any assessment")
	}
	d.says(d.settle().tell, "does not look met")
	if p := d.is(api.StepResume, false).Probabilities; *p != (api.Probabilities{MeaningfulProgress: 0.29}) {
		d.Errorf("got %+v", p)
	}
	d.says(string(cloud.Requests()[0].Body), d.goal, `"needs_human":{"type":"noul","instructions":"Does going on`)

	cloud.Answer(standin.Reply{Text: `{"yes": 0.9}`})
	d.says(d.home.Fabric("model", "bench", "jev-latest").Exits(0).Stdout, "assess: 2 of 4 right")

	// No other model was consented to.
	cloud.Answer(standin.Reply{Fault: standin.Broken})
	d.silent(d.settle())
	if d.is(api.StepEscalate, true); len(d.shown()) != 0 {
		d.Error("the local model was asked")
	}
	d.says(d.home.Fabric("ask", "assess", "Say hello.", "--only", "jev-latest").Stderr, "only gives chances")
}
