package backend

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
)

// noul is TypeSafe's word for a question whose answer is the probability of yes.
const noul = "noul"

var errNotForJev = Fail(api.Rejected, "it writes no text, and only gives chances: send one user message of text, after at most one system message, "+
	"with no tools, and a JSON schema whose properties are each an integer from 0 to 100 with its question as the description")

type jevRequest struct {
	Model     string                 `json:"model"`
	State     string                 `json:"state"`
	Questions map[string]jevQuestion `json:"questions"`
}

type jevQuestion struct {
	Type         string `json:"type"`
	Instructions string `json:"instructions"`
}

type jevReply struct {
	Answers map[string]struct {
		Noul *float64 `json:"noul"`
	} `json:"answers"`
	Usage struct {
		Input  int64 `json:"input_tokens"`
		Output int64 `json:"output_tokens"`
	} `json:"usage"`
}

func (t Target) typeSafeChat(ctx context.Context, r api.ChatRequest, hear Listener) (End, error) {
	request, ok := jevRequestOf(t.Card.Served(), r)
	if !ok {
		return End{}, errNotForJev
	}
	var reply jevReply
	if err := t.fetch(ctx, "/v1/systemone", request, &reply); err != nil {
		return End{}, err
	}
	end, chances := End{"stop", reply.Usage.Input, reply.Usage.Output}, map[string]int{}
	for name := range request.Questions {
		p := reply.Answers[name].Noul
		if p == nil || *p < 0 || *p > 1 {
			return end, Fail(api.Malformed, "it gave no probability for %.60q", name)
		}
		chances[name] = percent(*p)
	}
	text, _ := json.Marshal(chances, json.Deterministic(true)) // the names have been written once already
	return end, hear(api.Speech{Content: new(string(text))})
}

// jevRequestOf makes the messages the state, so that a system message is sent and paid for once and not with each question.
func jevRequestOf(model string, r api.ChatRequest) (_ jevRequest, ok bool) {
	var roles, texts []string
	for _, m := range r.Messages {
		if slices.ContainsFunc(m.Content, func(part api.ContentPart) bool { return part.ImageURL != nil }) {
			return jevRequest{}, false
		}
		roles, texts = append(roles, m.Role), append(texts, m.Content.Text())
	}
	var schema struct {
		Properties map[string]struct {
			Type        string   `json:"type"`
			Minimum     *float64 `json:"minimum"`
			Maximum     float64  `json:"maximum"`
			Description string   `json:"description"`
		} `json:"properties"`
	}
	if shape := fmt.Sprint(roles); shape != "[user]" && shape != "[system user]" || len(r.Tools) > 0 || json.Unmarshal(r.Schema(), &schema) != nil {
		return jevRequest{}, false
	}
	questions := map[string]jevQuestion{}
	for name, p := range schema.Properties {
		if p.Type != "integer" || p.Minimum == nil || *p.Minimum != 0 || p.Maximum != 100 || strings.TrimSpace(p.Description) == "" {
			return jevRequest{}, false
		}
		questions[name] = jevQuestion{noul, p.Description}
	}
	return jevRequest{model, strings.Join(texts, "\n\n"), questions}, len(questions) > 0
}

// percent rounds a probability down, so that it reaches a threshold in whole percents exactly when the probability does.
// The product alone will not do: 0.29 * 100 is 28.999999999999996.
func percent(p float64) int {
	n := math.Round(p * 100)
	if n/100 > p {
		n--
	}
	return int(n)
}
