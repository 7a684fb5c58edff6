package photoshop_test

import (
	"bytes"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/agents/plugins/capturetest"
	"github.com/fabric-intelligence/fabric/agents/recorder/mailbox"
	"github.com/fabric-intelligence/fabric/agents/worker/job"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
)

const (
	recording    = "listeners: 1; panel: Recording"
	notRecording = "listeners: 0; panel: nothing"
	noVerb       = "edit unsupported: the document changed in a way that has no verb"
)

// A desk is a studio in which the artist has the sample open, and whose session is yet to be posted.
type desk struct {
	studio
	box *capturetest.Mailbox
}

func newDesk(s studio) desk {
	s.ps.Do("artist", "open", s.Name("in:sample.psd"))
	return desk{s, capturetest.New(s.TB, mailbox.InHome(string(s.Home), "photoshop").Path(), "photoshop", "photoshop")}
}

func (d desk) record() desk {
	d.box.Post()
	d.ps.Await("recording", recording)
	return d
}

func (d desk) until(what string, holds func() bool) {
	d.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.Fatalf("there is never %s in %s", what, d.box.Text())
		}
	}
}

// gives wants the news of the artist's actions. What should give none is seen not to by the next that does.
func (d desk) gives(actions string, want ...string) {
	d.Helper()
	d.ps.Do("artist", actions)
	var news []string
	d.until(strings.Join(want, ", "), func() bool {
		news = append(news, d.box.News()...)
		return len(news) >= len(want)
	})
	if !capturetest.Fit(news, want) {
		d.Errorf("%s gives\n\t%s\nwant\n\t%s", actions, strings.Join(news, "\n\t"), strings.Join(want, "\n\t"))
	}
}

// close wants a goodbye, and no news besides what is given.
func (d desk) close(want ...string) {
	d.Helper()
	d.box.Closing = true
	d.box.Post()
	d.until("a goodbye", func() bool { return len(d.box.Of(observe.Goodbye)) > 0 })
	d.ps.Await("recording", notRecording)
	if news := d.box.News(); !capturetest.Fit(news, want) {
		d.Errorf("at the end there is %q, want %q", news, want)
	}
}

// replays wants the provider, given the recorded changes, to make the document that the artist has.
func (d desk) replays() {
	d.Helper()
	var calls [][]string
	for _, m := range d.box.Of(observe.Edit) {
		var arguments map[string]any
		if api.Unmarshal(m.Arguments, &arguments) != nil || m.Writes != nil {
			continue
		}
		call := []string{"photoshop." + m.Verb, "source=in:sample.psd"}
		for name, value := range arguments {
			if _, isText := value.(string); !isText {
				value = must(api.Marshal(value))
			}
			call = append(call, fmt.Sprintf("%s=%s", name, value))
		}
		calls = append(calls, call)
	}
	calls = append(calls, []string{"photoshop.export.psd", "source=in:sample.psd", "dest=out:replayed.psd"})
	d.ends(job.Run(d.Context(), d.Sequence(record.Live, calls...)), record.OutcomeSucceeded, "")
	d.ps.Await("desk", "modal: false")
	d.ps.Do("artist", "save", d.Name("out:artists.psd"))
	inspect := func(file string) string {
		r := d.Run(record.Live, "photoshop.document.inspect", "source="+file)
		d.ends(r, record.OutcomeSucceeded, "")
		return regexp.MustCompile(`"id":\d+`).ReplaceAllString(fmt.Sprintf("%s", r.Outputs), "")
	}
	if got, want := inspect("out:replayed.psd"), inspect("out:artists.psd"); got != want {
		d.Errorf("the recording gives\n%s\nand the artist has\n%s", got, want)
	}
}

func TestCaptureOfLayersAgainstTheStandIn(t *testing.T) {
	d := newDesk(paired(t)).record()
	d.gives("rename Hero Герой", `layer.rename {"layer":"Hero","name":"Герой"} passed`)
	d.gives("opacity Star 80; opacity Star 60; opacity Star 40", `layer.opacity {"layer":"Star","opacity":40} passed`)
	d.gives("colour; blend Star multiply", `layer.blend {"blend":"multiply","layer":"Star"} passed`)
	d.gives("move Badge 1 0; move Badge 2 -1", `layer.move {"down":-1,"layer":"Badge","right":3} passed`)
	d.gives("order Герой placeBefore Badge", `layer.order {"layer":"Герой","other":"Badge","where":"above"} passed`)
	d.gives("transform Герой 50 50 90 6",
		`layer.scale {"layer":"Герой","percent":50} passed`, `layer.rotate {"degrees":90,"layer":"Герой"} passed`, `layer.move {"down":0,"layer":"Герой","right":6} passed`)
	d.gives("transform Герой 100 100 -30 0", `layer.rotate {"degrees":-30,"layer":"Герой"} passed`)
	d.gives("flip Star vertical", `layer.flip {"direction":"vertical","layer":"Star"} passed`)
	d.gives("duplicate Star", `layer.duplicate {"layer":"Star","name":"Star copy"} passed`)
	d.gives("group Cast Герой Frame", `layer.group {"layers":["Герой","Frame"],"name":"Cast"} passed`)
	d.gives("ungroup Cast", `layer.ungroup {"layer":"Cast"} passed`)
	d.gives("rename Frame Star", `layer.rename {"layer":"Frame","name":"Star"} passed`)
	d.gives("hide Star", `layer.show {"layer":"@5","visible":false} passed`)
	d.gives("delete Badge", `layer.delete {"layer":"Badge"} passed`)
	d.close()
	d.replays()

	if hello := d.box.Messages()[0]; hello.Build != must(observe.Build(os.DirFS(d.ps.Plugin))) || hello.Version != "stand-in" {
		t.Errorf("its hello is %+v", hello)
	}
}

func TestCaptureOfTheCanvasAndExportsAgainstTheStandIn(t *testing.T) {
	d := newDesk(paired(t)).record()
	d.gives("guide horizontal 12", `guide.add {"direction":"horizontal","position":12} passed`)
	d.gives("resize 32 24", `document.resize {"height":24,"width":32} passed`)
	d.gives("resolution 300", `document.resolution {"resolution":300} passed`)
	d.gives("canvas 30 20", `canvas.resize {"anchor":"bottom_right","height":20,"width":30} passed`)
	d.gives("crop 2 0 28 16", `canvas.crop {"bottom":4,"left":2,"right":2,"top":0} passed`)
	d.gives("turn -90", `canvas.rotate {"degrees":270} passed`)
	d.gives("mirror", `canvas.flip {"direction":"horizontal"} passed`)
	d.gives("unguide; save "+d.Name("out:a.png"), "guide.clear {} passed", "export.png {} passed")
	d.gives("save "+d.Name("out:a.jpg"), `export.jpeg {"quality":83} passed`)
	for _, format := range []string{"bmp", "gif", "webp", "psb", "psd"} {
		d.gives("save "+d.Name(api.Path("out:a."+format)), "export."+format+" {} passed")
	}
	d.close()
	d.replays()

	changes := d.box.Of(observe.Edit)
	for _, m := range changes {
		if m.Reads["source"] != d.Name("in:sample.psd") || m.Document != changes[0].Document {
			t.Errorf("%s is of %v, as the document %s", m.Verb, m.Reads, m.Document)
		}
	}
	last, size := changes[len(changes)-1], must(os.Stat(d.Name("out:a.psd"))).Size()
	if last.Writes["dest"] != d.Name("out:a.psd") || !bytes.Contains(last.After, fmt.Appendf(nil, `"bytes":%d`, size)) {
		t.Errorf("the last export wrote %v, and left %s", last.Writes, last.After)
	}
}

func TestWhatCaptureCannotMakeOutOrReadBack(t *testing.T) {
	d := newDesk(paired(t)).record()
	d.gives("opacity Hero 50/40", `layer.opacity {"layer":"Hero","opacity":40} mismatch`)
	d.gives("transform Hero 50/75 50 0 0", `layer.scale {"layer":"Hero","percent":75} mismatch`)
	d.gives("resize 32/30 24", `document.resize {"height":24,"width":30} mismatch`)
	d.gives("save "+d.Name("out:lost.png")+" lost", "export.png {} mismatch")

	for _, action := range []string{"paint", "style Hero", "transform Hero 200 100 0 0", "guide vertical 0.5", "marquee", "flip Hero vertical"} {
		d.gives(action, noVerb)
	}
	d.gives("paint; rename Hero Orc", "layer.rename {", noVerb)
	d.gives("canvas 40 30", "canvas.resize {", "edit unsupported: Photoshop extended the Background")
	d.gives("export", "export unsupported")
	d.gives("save "+d.Name("out:a.tif"), "export unsupported")
	d.gives("save "+d.Name("in:sample.psd"), "export.psd unsupported: it was saved over its source")

	// Photoshop names a text layer after its words.
	d.gives("write hunter2", noVerb)
	d.gives("move hunter2 1 1", `layer.move {"down":1,"layer":"@3","right":1} passed`)
	d.gives("rasterize hunter2", noVerb)
	d.gives("hide hunter2", `layer.show {"layer":"@3","visible":false} passed`)
	d.close()
	if text := d.box.Text(); strings.Contains(text, "hunter2") || strings.Contains(text, "_obj") {
		t.Errorf("the channel has %s", text)
	}
}

func TestCaptureIgnoresAnOperation(t *testing.T) {
	d := newDesk(paired(t)).record()
	d.ps.Do("hang", "0")
	j, result := d.sequence("canvas.flip direction=vertical", "layer.rename layer=Hero name=Orc dest=out:orc.png"), make(chan job.Result, 1)
	go func() { result <- job.Run(t.Context(), j) }()
	d.ps.Await("hanging", "true")
	beats := len(d.box.Of(observe.Beat))
	d.until("a beat", func() bool { return len(d.box.Of(observe.Beat)) > beats }) // so it has looked for new documents
	d.ps.Do("release")
	d.ends(<-result, record.OutcomeSucceeded, "")
	d.ps.Await("desk", "modal: false")

	// An edit that is pending is sent on closing.
	d.ps.Do("artist", "hide Hero")
	d.close(`layer.show {"layer":"Hero"`)
}

func TestCaptureNeedsALiveSession(t *testing.T) {
	d := newDesk(paired(t))
	// Each command of an operation comes with the session, if there is one.
	silent := func(when string) {
		t.Helper()
		before := len(d.box.Of(observe.Hello))
		d.ends(job.Run(t.Context(), d.sequence("guide.list")), record.OutcomeSucceeded, "")
		d.ps.Await("desk", "modal: false")
		if d.ps.Do("artist", "paint"); d.ps.Do("recording") != notRecording || len(d.box.Of(observe.Hello)) != before {
			t.Errorf("%s, the plug-in has %s, and has said %s", when, d.ps.Do("recording"), d.box.Text())
		}
	}
	live := d.box.Expires
	silent("with no session")
	d.box.Expires = time.Now().Unix()
	d.box.Post()
	silent("with an expired session")
	d.box.Expires, d.box.Closing = live, true
	d.box.Post()
	silent("with a session that was closing when it came")

	d.box.Closing = false
	for when, end := range map[string]func(){"once it has expired": func() { d.box.Expires = 1; d.box.Post() }, "once it is gone": d.box.Withdraw} {
		d.box.Expires = live
		d.record()
		end()
		d.ps.Await("recording", notRecording)
		silent(when)
	}

	// A new pairing ends the link.
	d.box.Expires = live
	d.record().renew(time.Now())
	d.says(d.health(), "not paired")
	d.ps.Await("recording", notRecording)
	if news := d.box.News(); len(news) > 0 {
		t.Errorf("it has reported %q", news)
	}
}

func TestTheAgentRelaysOnlyForALinkAndASession(t *testing.T) {
	d := newDesk(paired(t))
	d.ps.Await("polling", "true")
	link := map[string]string{"Fabric-Link": d.ps.Do("link")}
	envelope := func(s observe.Session, channel string) string {
		line := s.Envelope(must(api.Marshal(observe.Message{Recording: s.Recording, Channel: channel, Sequence: 1, Kind: observe.Hello})))
		return string(must(api.Marshal(map[string]string{"envelope": strings.TrimSpace(string(line))})))
	}
	measure := func(file api.Path) string {
		return d.post(http.MethodPost, "/measure", string(must(api.Marshal(map[string]string{"path": d.Name(file)}))), link)
	}
	good, other := envelope(d.box.Session, "a"), d.box.Session
	other.Key = "another"

	d.says(d.post(http.MethodPost, "/relay", good, link), "nothing in Photoshop is being recorded")
	d.says(measure("in:sample.png"), "nothing in Photoshop is being recorded")
	live := d.box.Expires
	d.box.Expires = time.Now().Unix()
	d.box.Post()
	d.says(d.post(http.MethodPost, "/relay", good, link), "nothing in Photoshop is being recorded")
	d.box.Expires, d.box.Closing = live, true // so that the plug-in itself says nothing
	d.box.Post()
	for _, path := range []string{"/next", "/relay", "/measure"} {
		if reply := d.post(http.MethodPost, path, good, nil); !strings.Contains(reply, "the link has ended") || strings.Contains(reply, d.box.Key) {
			t.Errorf("without the link, %s gives %s", path, reply)
		}
	}
	d.says(d.post(http.MethodPost, "/relay", envelope(other, "a"), link), "not signed for this recording")
	d.says(d.post(http.MethodPost, "/relay", envelope(d.box.Session, "../a"), link), "not one line of a channel")
	d.says(d.post(http.MethodPost, "/relay", good, link), "200")
	if got := must(filepath.Glob(filepath.Join(filepath.Dir(d.box.Dir), "*", "*.jsonl"))); len(got) != 1 || len(d.box.Messages()) != 1 {
		t.Errorf("the channels are %v, with %s", got, d.box.Text())
	}

	d.Write("in:notes.txt", []byte("a"))
	d.Write("in:old.png", []byte("a"))
	d.Write("in:new.png", []byte("a"))
	if err := os.Chtimes(d.Name("in:old.png"), time.Time{}, time.Now().Add(-time.Hour)); err != nil {
		t.Fatal(err)
	}
	for file, want := range map[api.Path]string{"in:new.png": `"bytes":1`, "in:notes.txt": `"bytes":0`, "in:old.png": `"bytes":0`} {
		d.says(measure(file), want)
	}
}

func TestNoSessionIsTakenFromAnotherProgram(t *testing.T) {
	s := paired(t)
	session := capturetest.New(t, t.TempDir(), "photoshop", "photoshop").Session
	reply := must(api.Marshal(map[string]any{"proof": "00", "challenge": "c", "granted": "g", "session": session}))
	other := &http.Server{ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(reply) })}
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	go other.Serve(listener) //nolint:errcheck // it ends with Close
	defer other.Close()

	// It gets the plug-in's next poll, on a link that the agent has granted. A closing session ends the one that is open.
	s.ps.Await("polling", "true")
	s.ps.Do("divert", fmt.Sprint(listener.Addr().(*net.TCPAddr).Port))
	box := newDesk(s).box
	box.Closing = true
	box.Post()
	s.ps.Await("panel", "that is not your agent")
	s.says(s.ps.Do("listened"), "false")
}
