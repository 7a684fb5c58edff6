package backend

import (
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/tests/standin"
)

const chance = `{"type":"integer","minimum":0,"maximum":100,"description":"Is it done?"}`

func chanceRequest(property string, roles ...string) api.ChatRequest {
	schema := api.JSON(`{"type":"object","properties":{"done":` + property + `}}`)
	r := api.ChatRequest{ResponseFormat: &api.ResponseFormat{Type: "json_schema", JSONSchema: &api.NamedSchema{Schema: schema}}}
	for _, role := range roles {
		r.Messages = append(r.Messages, api.ChatMessage{Role: role, Content: api.Say(role + " text")})
	}
	return r
}

func askJev(t *testing.T, s *standin.Models, r api.ChatRequest) (text string, end End, outcome api.CallOutcome, says string) {
	target := Target{Card: s.Card("jev-latest", api.Cloud, 0.9, api.LaneAssess), URL: s.URL, Key: "k"}
	end, err := target.Chat(t.Context(), r, func(s api.Speech) error { text += s.Text(); return nil })
	if f, ok := errors.AsType[*Failure](err); ok {
		return text, end, f.Outcome, f.Says
	}
	return text, end, api.Answered, ""
}

func TestJevIsAskedInItsOwnForm(t *testing.T) {
	s := standin.NewModels(t, api.TypeSafe)
	s.Answer(standin.Reply{Text: `{"done":0.29}`})
	if text, end, _, says := askJev(t, s, chanceRequest(chance, "system", "user")); text != `{"done":29}` || end != (End{"stop", standin.InputTokens, standin.OutputTokens}) {
		t.Errorf("got %s, %+v, %s", text, end, says)
	}
	want := `{"model":"jev-latest","state":"system text\n\nuser text","questions":{"done":{"type":"noul","instructions":"Is it done?"}}}`
	if got := s.Requests()[0]; string(got.Body) != want || got.Key != "Bearer k" {
		t.Errorf("it was sent %s with the key %q", got.Body, got.Key)
	}
}

func TestAPercentageIsRoundedDown(t *testing.T) {
	for n := range 101 {
		p, _ := strconv.ParseFloat(fmt.Sprintf("%d.%02d", n/100, n%100), 64)
		if got, below := percent(p), percent(math.Nextafter(p, 0)); got != n || below != max(n-1, 0) {
			t.Errorf("%v is %d%%, and just below it %d%%", p, got, below)
		}
	}
}

func TestJevIsSentNothingElse(t *testing.T) {
	s := standin.NewModels(t, api.TypeSafe)
	text, tools, image := chanceRequest(chance, "user"), chanceRequest(chance, "user"), chanceRequest(chance, "user")
	text.ResponseFormat, tools.Tools = nil, []api.ChatTool{{Type: "function"}}
	image.Messages[0].Content = api.Content{{Type: "image_url", ImageURL: &api.ImageURL{}}}
	requests := []api.ChatRequest{text, tools, image, chanceRequest(chance, "system"), chanceRequest(chance, "user", "assistant", "user"), chanceRequest("true", "user")}
	for _, edit := range [][2]string{{"integer", "number"}, {`"minimum":0,`, ""}, {":0", ":1"}, {"100", "10"}, {"Is it done?", " "}} {
		requests = append(requests, chanceRequest(strings.Replace(chance, edit[0], edit[1], 1), "user"))
	}
	for i, r := range requests {
		if _, _, outcome, says := askJev(t, s, r); outcome != api.Rejected || !strings.Contains(says, "only gives chances") {
			t.Errorf("request %d: %s, %s", i, outcome, says)
		}
	}
	if n := s.Connections.Load(); n != 0 {
		t.Errorf("its server saw %d connections", n)
	}
}

func TestJevsFailures(t *testing.T) {
	s := standin.NewModels(t, api.TypeSafe)
	for _, c := range []struct {
		reply standin.Reply
		want  api.CallOutcome
	}{
		{standin.Reply{Text: `{}`}, api.Malformed},
		{standin.Reply{Text: `{"done":1.01}`}, api.Malformed},
		{standin.Reply{Text: `{"done":-0.01}`}, api.Malformed},
		{standin.Reply{Fault: standin.Garbage}, api.Malformed},
		{standin.Reply{Fault: standin.Cut}, api.CutOff},
		{standin.Reply{Fault: standin.Busy}, api.Busy},
		{standin.Reply{Fault: standin.Broken}, api.Unavailable},
	} {
		s.Answer(c.reply)
		if text, _, outcome, _ := askJev(t, s, chanceRequest(chance, "user")); outcome != c.want || text != "" {
			t.Errorf("%+v: got %s and %q, want %s", c.reply, outcome, text, c.want)
		}
	}
	for _, c := range []struct {
		status     int
		body, says string
		want       api.CallOutcome
	}{
		{401, `{"detail":"bad key k"}`, "it refused the plane's key", api.Unavailable},
		{408, `{"detail":{"message":"too slow"}}`, "too slow", api.TimedOut},
		{422, `{"detail":[{"loc":["body","state"],"msg":"Field required"}]}`, "Field required", api.Rejected},
		{429, `{"detail":"slow down"}`, "slow down", api.Busy},
	} {
		if f := refused(c.status, http.Header{}, []byte(c.body)); f.Outcome != c.want || f.Says != c.says {
			t.Errorf("%d: got %s, %s", c.status, f.Outcome, f.Says)
		}
	}
}

func TestJevIsDiscoveredAsACloudAssessor(t *testing.T) {
	s := standin.NewModels(t, api.TypeSafe, "jev-latest")
	u, _ := url.Parse(s.URL)
	cards, err := Discover(t.Context(), u, "k")
	if want := []api.ModelCard{s.Card("jev-latest", api.Cloud, draftScore, api.LaneAssess)}; err != nil || !reflect.DeepEqual(cards, want) || cards[0].Check() != nil {
		t.Errorf("got %+v, %v", cards, err)
	}
}
