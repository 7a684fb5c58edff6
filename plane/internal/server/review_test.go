package server_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/provider"
	imaging "github.com/fabric-intelligence/fabric/agents/provider/image"
	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

const character = `
family: character-production
inputs:
  name: {type: string, default: centred}
nodes:
  sheet:
    uses: review.sheet@%s
    with: {folder: "in:art", files: ["in:art/${inputs.name}.png"], dest: "out:${run.id}.png", margin: 2, report_only: true}
  last: {approval: "Is it right?", shows: [sheet], final: true}
`

// dot is a clear picture of 8 by 8 pixels with one that shows.
func dot(x, y int) string {
	var out bytes.Buffer
	m := image.NewNRGBA(image.Rect(0, 0, 8, 8))
	m.Set(x, y, color.White)
	must(0, png.Encode(&out, m))
	return out.String()
}

func (w *world) addSheets() {
	contract, _ := contracts.Find(api.ReviewSheet)
	w.grant(api.AddCapability{Contract: contract})
}

// An atelier makes contact sheets, under a policy by which two runs earn a final review. admin starts the runs,
// and admin2 approves their writes, so only rae has no hand in them.
type atelier struct {
	*station
	graph string
}

func newAtelier(t *testing.T, data ...string) atelier {
	w := newWorld(t, setup{files: edited(append(data, "reviewed_runs: 20", "reviewed_runs: 2")...)})
	w.add("rae", "reviewer")
	w.add("helper", "assistant")
	s := w.station("a", "in", "out")
	s.stop()
	must(0, worker.SetRoots(s.home, []worker.Root{{Name: "in", Dir: s.roots["in"], Pictures: true}, {Name: "out", Dir: s.roots["out"], Pictures: true}}))
	s.more = []provider.Provider{imaging.New()}
	s.start()
	w.until("the image provider", func() bool { return len(get[record.Agent](w, "a").Providers) == 2 })
	w.addSheets()
	s.pilot(api.ReviewSheet)
	s.write("in:art/centred.png", dot(4, 4))
	s.write("in:art/edge.png", dot(0, 4))
	return atelier{s, w.publish(fmt.Sprintf(character, get[record.Capability](w, api.ReviewSheet).Digest.Short()), nil)}
}

func (a atelier) begin(ticket, name string) (run string) {
	start := named(a.graph, name)
	start.Ticket = ticket
	run = a.grant(start).ID
	a.allowed(a.approve("admin2", a.event(run, at("sheet", record.Held)).Request))
	return run
}

// asks runs a ticket as far as its final review, which must wait for a person.
func (a atelier) asks(ticket string) (run, request string) {
	run = a.begin(ticket, "centred")
	return run, a.event(run, at("last", record.Held)).Request
}

func (a atelier) passes(ticket string) {
	run, request := a.asks(ticket)
	a.allowed(a.approve("rae", request))
	a.ended(run, record.Succeeded)
}

func (a atelier) stands(want string) {
	a.Helper()
	says(a.T, user.FinalReview(must(a.as("auditor").Ready(a.Context(), record.KindGraph, a.graph))), want)
}

func TestAFinalReviewIsEarned(t *testing.T) {
	a := newAtelier(t)
	outline := strings.Join(user.Outline(must(a.as("rae").Graph(t.Context(), a.graph))), "\n")
	says(t, outline, "family: character-production")
	says(t, outline, "shows sheet, the final review")
	run, request := a.asks("ART-1")
	a.denied("approver")(a.approve("admin", request))
	a.held(a.approve("admin2", request))
	a.allowed(a.approve("rae", request))
	a.ended(run, record.Succeeded)
	a.passes("art-1")
	a.stands("1 of 2")

	run, request = a.asks("ART-2")
	a.allowed(a.do("rae", api.Reject{Request: request, Reason: "Too pale."}))
	a.ended(run, record.Failed)
	a.stands("0 of 2")

	a.passes("ART-3")
	a.passes("ART-4")
	a.stands("left to the sheets' checks")
	a.ended(a.begin("ART-5", "centred"), record.Succeeded)
	says(t, a.ended(a.begin("ART-6", "edge"), record.Failed).Cause, "a check of sheet failed")

	// The run that a person rejected does not pass on what others have earned since.
	a.grant(api.ResumeRun{Run: run})
	a.until("a second request", func() bool { return len(a.summary(run, api.StepListing{}).Holds) == 1 })

	a.graph = a.publish(strings.Replace(fmt.Sprintf(character, get[record.Capability](a.world, api.ReviewSheet).Digest.Short()), "margin: 2", "margin: 1", 1), nil)
	a.stands("0 of 2")
	a.asks("ART-7")
}

func TestAReviewerSeesTheSheetThatIsSigned(t *testing.T) {
	a := newAtelier(t)
	run, request := a.asks("ART-1")
	rae := a.as("rae")
	held := must(rae.Held(t.Context(), request))
	sheet := must(rae.Cover(t.Context(), held)).Sheets[0]
	file := must(os.ReadFile(a.path(api.Path("out:" + run + ".png"))))
	shown, _, err := rae.Picture(t.Context(), sheet.Operation, sheet.Digest)
	if err != nil || !bytes.Equal(shown, file) || held.Subjects["sheet out:"+run+".png"] != string(api.DigestOf(file)) {
		t.Errorf("%d bytes are shown of %d (%v), and %v is signed", len(shown), len(file), err, held.Subjects)
	}
	if _, _, err := a.as("helper").Picture(t.Context(), sheet.Operation, sheet.Digest); api.StatusOf(err) != http.StatusForbidden {
		t.Errorf("an assistant that may not read the operation got %v", err)
	}

	// An approval of another sheet is no approval, and a client does not show one sheet for another.
	held.Subjects["sheet out:"+run+".png"] = string(api.DigestOf([]byte(dot(1, 1))))
	a.denied("signed")(must(rae.Approve(t.Context(), held))[0], nil)
	_, err = rae.Cover(t.Context(), held)
	says(t, fmt.Sprint(err), "another contact sheet")
}

func TestOnlyASheetIsTakenAsOne(t *testing.T) {
	w := newWorld(t, setup{})
	p := w.puppet("station")
	p.health.Providers = append(p.health.Providers, record.ProviderHealth{Name: "image", Build: "stand-in", Healthy: true})
	p.report()
	w.addSheets()
	p.pilot("file.copy", api.ReviewSheet)
	send := func(agent, id string, sheet []byte) (api.Decision, error) { //nolint:unparam // as refused takes it
		return api.Decision{}, w.as(agent).SendSheet(w.Context(), id, sheet)
	}
	copied := p.queue("out:b")
	r := p.take()
	w.refused(http.StatusForbidden, "makes no contact sheet")(send(p.name, copied, blank(1)))
	w.allowed(p.finish(r))

	call := api.Call{Capability: api.ReviewSheet, Arguments: api.JSON(`{"folder":"in:art","files":["in:art/a.png"],"dest":"out:sheet.png"}`)}
	id := w.allowed(w.approve("admin2", w.held(p.ask("admin", api.Submit{Calls: []api.Call{call}})).Request)).ID
	p.take()
	w.refused(http.StatusForbidden, "is not running")(send("admin", id, blank(1)))
	for says, bad := range map[string][]byte{
		"whole PNG": []byte(`<svg xmlns="http://www.w3.org/2000/svg"/>`), "pixels a side": blank(api.MaxSheetSide + 1),
		"20 MiB": append(blank(1), make([]byte, api.MaxSheetBytes)...),
	} {
		w.refused(http.StatusUnprocessableEntity, says)(send(p.name, id, bad))
	}
	must(send(p.name, id, append(blank(api.MaxSheetSide), make([]byte, api.MaxBodyBytes)...)))
}
