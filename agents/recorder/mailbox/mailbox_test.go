package mailbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/agents/recorder/feed"
	"github.com/fabric-intelligence/fabric/agents/worker/roots"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

// private is in every bad line, and must be in nothing that comes of one.
const private = "Zebra"

// A bench is a box whose clock and looks are the test's.
type bench struct {
	*Box
	t         *testing.T
	dir, root string
	clock     time.Time
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newBench(t *testing.T, application string) *bench {
	folder := InHome(t.TempDir(), application)
	b := &bench{t: t, dir: folder.Path(), root: must(filepath.EvalSymlinks(t.TempDir())), clock: time.Now()}
	q := feed.New(func() api.Time { return 1 }, []byte("key"))
	b.Box = Open(q, "r1", application, []Folder{folder}, []roots.Root{{Name: "art", Dir: b.root}})
	b.now = func() time.Time { return b.clock }
	return b
}

func (b *bench) line(sequence int, kind, members string) string {
	return string(b.session.Envelope(fmt.Appendf(nil, `{"recording":"r1","channel":"c","sequence":%d,"kind":%q%s}`, sequence, kind, members)))
}

func (b *bench) hello() string { return b.line(1, "hello", "") }

func (b *bench) change(sequence int, members ...string) string {
	return b.line(sequence, "change", `,"verb":"object.move"`+strings.Join(append([]string{""}, members...), ","))
}

func (b *bench) write(lines ...string) {
	file := must(os.OpenFile(filepath.Join(b.dir, "c"+observe.ChannelSuffix), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600))
	defer file.Close()
	must(file.WriteString(strings.Join(lines, "")))
}

// hear writes lines to the channel c, and returns what comes of a look.
func (b *bench) hear(lines ...string) []feed.Event {
	b.write(lines...)
	b.look(b.t.Context())
	return b.taken()
}

func (b *bench) taken() []feed.Event {
	b.t.Helper()
	events, _ := b.queue.Take()
	for _, e := range events {
		if err := e.Check(); err != nil {
			b.t.Errorf("the plane would refuse %+v: %v", e, err)
		}
	}
	return events
}

// expect compares events, in brief, with a part of each.
func (b *bench) expect(events []feed.Event, want ...string) {
	b.t.Helper()
	var got []string
	for _, e := range events {
		switch {
		case e.Report != nil:
			got = append(got, fmt.Sprintf("%s: %s (%d)", cmp.Or(string(e.Report.Condition), "refused"), e.Report.Cause, e.Report.Lost))
		case e.Change != nil:
			got = append(got, fmt.Sprintf("change, unordered %t", e.Change.Unordered))
		default:
			got = append(got, string(e.Kind))
		}
	}
	if !slices.EqualFunc(got, want, strings.Contains) {
		b.t.Errorf("got %q, want %q", got, want)
	}
}

func encoded(events []feed.Event) (all string) {
	for _, e := range events {
		all += string(must(api.Marshal([]any{e.Before, e.Observation})))
	}
	return all
}

const ordered, unordered = "unordered false", "unordered true"

func TestABadLineIsRefusedAndCostsNoOther(t *testing.T) {
	name := `"subject":{"name":"` + private + `"}`
	signed := func(b *bench, message string) string { return string(b.session.Envelope([]byte(message))) }
	for _, c := range []struct {
		name, reason string
		// genuine is whether it stands for the message with the sequence 2.
		genuine bool
		line    func(*bench) string
	}{
		{"unsigned", "not signed", false, func(*bench) string { return private + "\n" }},
		{"altered", "not signed", false, func(b *bench) string { return strings.Replace(b.change(2, name), "move", "drop", 1) }},
		{"another key", "not signed", false, func(b *bench) string { return newBench(b.t, "files").change(2, name) }},
		{"another recording", "not signed", false, func(b *bench) string {
			return signed(b, `{"recording":"r2","channel":"c","sequence":2,"kind":"beat"}`)
		}},
		{"another channel", "file of its channel", false, func(b *bench) string {
			return signed(b, `{"recording":"r1","channel":"d","sequence":2,"kind":"beat"}`)
		}},
		{"long and unsigned", "not signed", false, func(*bench) string { return strings.Repeat(private, 1<<20) + "\n" }},
		{"replayed", "replay", false, (*bench).hello},
		{"unnumbered", "no sequence", false, func(b *bench) string { return b.change(0, name) }},
		{"long", "longer than 64 KiB", true, func(b *bench) string { return b.change(2, `"version":"`+strings.Repeat(private, 1<<16)+`"`) }},
		{"no JSON", "not a message", true, func(b *bench) string { return b.change(2, name, `"after":{"x":NaN}`) }},
		{"unknown member", "not a message", true, func(b *bench) string { return b.change(2, `"`+private+`":1`) }},
		{"unknown kind", "no known kind", true, func(b *bench) string { return b.line(2, private, "") }},
		{"second hello", "hello already", true, func(b *bench) string { return b.line(2, "hello", "") }},
		{"no verb", "a verb is", true, func(b *bench) string { return b.line(2, "change", `,"verb":"`+private+`"`) }},
		{"keys before", "never kept", true, func(b *bench) string { return b.change(2, `"before":{"keys":"`+private+`"}`) }},
		{"clipboard in a snapshot", "never kept", true, func(b *bench) string { return b.line(2, "snapshot", `,"after":{"clipboard":"`+private+`"}`) }},
		{"a script", "more than one line", true, func(b *bench) string { return b.change(2, `"arguments":{"body":"a\n`+private+`"}`) }},
		{"a huge number", "too large", true, func(b *bench) string { return b.change(2, `"after":{"`+private+`":9007199254740993}`) }},
		{"too large once canonical", "up to 8 KiB", true, func(b *bench) string {
			return b.change(2, `"after":{"x":[`+strings.Repeat("1e20,", 1000)+`1]}`)
		}},
		{"a relative path", "full path", true, func(b *bench) string { return b.change(2, `"reads":{"source":"`+private+`"}`) }},
		{"a file of no argument", "named as an argument", true, func(b *bench) string { return b.change(2, fmt.Sprintf(`"reads":{%q:%q}`, private, b.root)) }},
	} {
		t.Run(c.name, func(t *testing.T) {
			b, next := newBench(t, "files"), 2
			if c.genuine {
				next++
			}
			events := b.hear(b.hello(), c.line(b), b.change(next))
			b.expect(events, "working", ordered, c.reason)
			if strings.Contains(encoded(events), private) {
				t.Errorf("the line is quoted: %s", encoded(events))
			}
		})
	}
}

func TestASkipUnordersTheRestOfItsChannel(t *testing.T) {
	b := newBench(t, "files")
	b.expect(b.hear(b.hello(), b.change(2), b.change(4), b.change(3), b.change(5), b.change(5)),
		"working", ordered, unordered, unordered, "replay", "out of order", "skipped")

	other := must(Join(b.dir))
	defer other.Close()
	must(0, errors.Join(other.Send(observe.Message{Kind: observe.Hello}), other.Send(observe.Message{Kind: observe.Edit, Verb: "move"})))
	b.expect(b.hear(), "working", ordered)
}

func TestAnUnreadableLineExcusesOneSkipOnce(t *testing.T) {
	b := newBench(t, "files")
	bad := b.change(2, `"what":1`)
	b.expect(b.hear(b.hello(), bad, b.change(3), bad, b.change(5)), "working", ordered, unordered, "replay", "not a message", "skipped")
}

func TestHelloComesFirstAndGoodbyeLast(t *testing.T) {
	b := newBench(t, "files")
	b.expect(b.hear(b.change(2), b.hello(), b.change(3), b.line(4, "bye", ""), b.change(5)),
		"working", unordered, "ended", "skipped", "not said hello", "said goodbye")
}

func TestAFloodIsCounted(t *testing.T) {
	b := newBench(t, "files")
	b.expect(b.hear(strings.Repeat("junk\n", 1000)), "(1000)")
	b.expect(b.hear("junk\n"))
	b.expect(b.hear("junk\n"))
	b.clock = b.clock.Add(refuseEvery)
	b.expect(b.hear(), "(2)")
}

func TestALineMayComeInPartsAndAFileMayBeCut(t *testing.T) {
	b := newBench(t, "files")
	line := strings.Replace(b.change(2), "\n", "\r\n", 1)
	b.expect(b.hear(b.hello(), line[:80]), "working")
	b.expect(b.hear(line[80:]), ordered)
	must(0, os.Truncate(filepath.Join(b.dir, "c.jsonl"), 0))
	b.expect(b.hear(b.change(3)), ordered)
	b.expect(b.hear(line[:80]))
	b.conclude()
	b.expect(b.taken(), "cut short", "before its adapter said goodbye")
}

func TestSilenceIsAFailureUntilItEnds(t *testing.T) {
	b := newBench(t, "blender")
	b.expect(b.hear(), "waiting: no adapter has said hello; run `fabric-agent record install blender`")
	b.expect(b.hear(b.hello()), "working")
	b.clock = b.clock.Add(maxSilence - 1)
	b.expect(b.hear(b.line(2, "beat", "")))
	b.clock = b.clock.Add(maxSilence)
	b.expect(b.hear("junk\n"), "crashed or hangs", "not signed")
	b.expect(b.hear())
	b.expect(b.hear(b.change(3), b.line(4, "bye", "")), "working", ordered, "ended")
	b.clock = b.clock.Add(maxSilence)
	b.expect(b.hear())
}

func TestACrashIsAGapAfterTheApplicationIsBack(t *testing.T) {
	b := newBench(t, "blender")
	b.hear(b.hello())
	b.clock = b.clock.Add(maxSilence)
	again := b.channel("another")
	again.hello, again.heard = true, b.clock
	b.expect(b.hear(), "crashed or hangs", "working")
}

func TestNoIDOrFolderLeavesTheWorkstation(t *testing.T) {
	b := newBench(t, "files")
	inside, outside := filepath.Join(b.root, "a.blend"), filepath.Join(t.TempDir(), private, "a.glb")
	must(0, errors.Join(os.WriteFile(inside, []byte("one"), 0o600), os.Mkdir(filepath.Dir(outside), 0o700), os.WriteFile(outside, []byte("two"), 0o600)))
	ids := `"document":"` + private + `","subject":{"type":"object","id":"` + private + `","name":"Cube"}`
	files := fmt.Sprintf(`"reads":{"source":%q,"folder":%q},"writes":{"dest":%q}`, inside, b.root, outside)
	events := b.hear(b.hello(),
		b.change(2, ids, files, fmt.Sprintf(`"after":{"says":%q,"node":"/Player/Arm"}`, "wrote "+outside)),
		b.change(3, ids, fmt.Sprintf(`"arguments":{"texture":%q}`, outside)))
	if all := encoded(events); strings.Contains(all, private) || strings.Contains(all, b.root) || !strings.Contains(all, "/Player/Arm") {
		t.Errorf("kept %s", all)
	}
	first, second := events[1], events[2]
	if first.Subject.ID == "" || first.Subject != second.Subject || first.Change.Document == "" || first.Change.Document != second.Change.Document {
		t.Errorf("ids are not stable: %s", encoded(events))
	}
	if first.Change.Unsupported != "" || !strings.Contains(second.Change.Unsupported, "full path") {
		t.Errorf("unsupported: %q and %q", first.Change.Unsupported, second.Change.Unsupported)
	}
	for argument, want := range map[string]observe.File{
		"source": {Name: "a.blend", Path: "art:a.blend", Digest: api.DigestOf([]byte("one"))},
		"folder": {Name: filepath.Base(b.root), Path: "art:."},
		"dest":   {Name: "a.glb", Digest: api.DigestOf([]byte("two")), Written: true},
	} {
		got := first.Change.Files[argument]
		if want.ID = got.ID; got != want || got.ID == "" {
			t.Errorf("%s: got %+v, want %+v", argument, got, want)
		}
	}

	must(0, errors.Join(os.WriteFile(inside, []byte("three"), 0o600), os.Truncate(outside, maxHashed+1)))
	if got := b.hear(b.change(4, files))[0].Change.Files; got["source"].Digest != api.DigestOf([]byte("three")) || got["dest"].Digest != "" {
		t.Errorf("a file that changed, and one that is too large: %+v", got)
	}
}

func TestASecretIsRedacted(t *testing.T) {
	token := "ghp_" + strings.Repeat("a1", 18)
	for _, members := range []string{
		`"subject":{"name":"` + token + `"}`,
		`"before":{"note":"` + token + `"}`,
		`"after":{"` + token + `":1}`,
		`"arguments":{"note":"password = a1a1a1a1"}`,
		`"arguments":{"signing_key":"a1a1a1a1"}`,
		`"writes":{"dest":"ROOT/` + token + `.png"}`,
	} {
		b := newBench(t, "files")
		events := b.hear(b.hello(), b.change(2, strings.Replace(members, "ROOT", filepath.ToSlash(b.root), 1)))
		if all := encoded(events); strings.Contains(all, "a1a1a1a1") || !strings.Contains(all, `"unsupported":"a secret`) {
			t.Errorf("%s gave %s", members, all)
		}
	}
}

func TestALinkLeadsNowhere(t *testing.T) {
	project, elsewhere := t.TempDir(), t.TempDir()
	if err := os.Symlink(elsewhere, filepath.Join(project, "Library")); err != nil {
		t.Skip(err)
	}
	b := newBench(t, "files")
	Open(b.queue, "r1", "unity", []Folder{InProject(project)}, nil)
	b.expect(b.taken(), "waiting", "cannot be written")
	if left := must(os.ReadDir(elsewhere)); len(left) > 0 {
		t.Errorf("wrote %v outside the project", left)
	}
}

// watch runs the box by the machine's clock, and returns what ends it.
func (b *bench) watch() (stop, cut func(), done chan struct{}) {
	b.now, done = time.Now, make(chan struct{})
	patient, cut := context.WithCancel(b.t.Context())
	capturing, stop := context.WithCancel(patient)
	go func() { defer close(done); b.Watch(capturing, patient) }()
	return stop, cut, done
}

func TestAStopAsksForWhatIsPending(t *testing.T) {
	b := newBench(t, "files")
	for name, mode := range map[string]os.FileMode{"": 0o700, observe.SessionFile: 0o600} {
		if got := must(os.Stat(filepath.Join(b.dir, name))).Mode().Perm(); got != mode && runtime.GOOS != "windows" {
			t.Errorf("%q has the mode %v", name, got)
		}
	}
	b.write(b.hello())
	stop, _, done := b.watch()
	stop()
	for s := b.session; !s.Closing; time.Sleep(time.Millisecond) {
		must(0, api.Unmarshal(must(os.ReadFile(filepath.Join(b.dir, observe.SessionFile))), &s))
	}
	b.write(b.change(2), b.line(3, "bye", ""))
	<-done
	b.expect(b.taken(), "working", ordered, "ended")
	if left := must(os.ReadDir(b.dir)); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestALateMessageGoesNowhere(t *testing.T) {
	b := newBench(t, "files")
	_, cut, done := b.watch()
	cut()
	<-done
	if _, err := Join(b.dir); !errors.Is(err, ErrNoSession) {
		t.Errorf("joined after the end: %v", err)
	}
	b.write(b.hello(), b.change(2))
	next := Open(b.queue, "r1", "files", b.folders, nil)
	next.look(t.Context())
	b.expect(b.taken())
	b.write(b.hello())
	next.look(t.Context())
	b.expect(b.taken(), "not signed")
}

func TestTheRelaySigns(t *testing.T) {
	b, build := newBench(t, "files"), api.DigestOf(nil)
	sent, err := Relay(t.Context(), b.dir, build, strings.NewReader("\ufeff"+`{"kind":"change","verb":"move"}`+"\r\n\r\n"+`{"knid":"change"}`))
	if sent != 1 || err == nil || !strings.Contains(err.Error(), "message 2") {
		t.Errorf("sent %d: %v", sent, err)
	}
	events := b.hear()
	if b.expect(events, "working", ordered); events[1].Change.Build != build {
		t.Errorf("the build is %s", events[1].Change.Build)
	}
}

func TestTheDocumentedExampleWorks(t *testing.T) {
	_, example, _ := strings.Cut(string(must(os.ReadFile(filepath.Join(rig.Root(), "docs", "adapters.md")))), "```python\n")
	example, _, _ = strings.Cut(example, "```")
	b := newBench(t, "files")
	b.session.Expires = time.Now().Add(time.Hour).Unix()
	must(0, errors.Join(b.folders[0].post(b.session), os.WriteFile(filepath.Join(b.root, "old.txt"), []byte("hello"), 0o600)))
	python := exec.CommandContext(t.Context(), rig.Need(t, "python3"), "-c", example, b.dir, "old.txt", "été.txt")
	python.Dir = b.root
	rig.Run(t, python).Exits(0)
	events := b.hear()
	b.expect(events, "working", ordered, "ended")
	if c := events[1].Change; c.Check != observe.Passed || c.Files["dest"].Path != "art:été.txt" || string(events[1].Before.State) != `{"name":"old.txt"}` {
		t.Errorf("got %s", encoded(events))
	}
}
