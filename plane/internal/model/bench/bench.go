// Package bench has small tasks whose answers a program can check. They tell a model that works from one that does
// not, and seed a rank until real calls have: they are no measure of what a model can do.
package bench

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
)

// answerTokens leaves a model that thinks aloud room to.
const answerTokens = 1024

// A task's answer is right if its last word is the wanted one. One with a question about its prompt is asked for the
// chance of yes, as the Foreman asks, and is right on the wanted side of evens.
type task struct {
	prompt, question, want string
	swatch                 color.Color
}

var tasks = map[string][]task{
	"fast": {
		{prompt: "What is the capital of France?", want: "paris"},
		{prompt: "Is 'I love this game' positive or negative?", want: "positive"},
		{prompt: "Which number is in this line? 'Ticket 482 is closed.'", want: "482"},
		{prompt: "What is the opposite of 'cold'?", want: "hot"},
	},
	"reason": {
		{prompt: "A shop has 7 crates of 12 apples, and sells 29 apples. How many are left?", want: "55"},
		{prompt: "Ida is taller than Joe. Kim is shorter than Joe. Who is the shortest?", want: "kim"},
		{prompt: "Today is Friday. Which day is it in 10 days?", want: "monday"},
		{prompt: "Which number comes next? 3, 6, 12, 24", want: "48"},
	},
	"code": {
		{prompt: "What does this Python print? print(sum(i * i for i in range(4)))", want: "14"},
		{prompt: "What does this Go print? fmt.Println(len(append([]int{1, 2}, 3, 4, 5)))", want: "5"},
		{prompt: "What does this JavaScript give? 'fabric'.slice(1, 4)", want: "abr"},
		{prompt: "What does this Python print? print(17 // 5 + 17 % 5 * 10)", want: "23"},
	},
	"review": {
		{prompt: "Which line has the bug?\n1 def mean(xs):\n2     total = sum(xs)\n3     return total / (len(xs) + 1)", want: "3"},
		{prompt: "Can this be used for SQL injection, yes or no? db.run(\"SELECT * FROM t WHERE a = '\" + typed + \"'\")", want: "yes"},
		{prompt: "The ticket asks for 64x64, and the icon is 64x32. Does it meet the ticket, yes or no?", want: "no"},
		{prompt: "Which line is wrong?\n1 2 + 2 = 4\n2 3 * 4 = 14\n3 9 - 5 = 4", want: "2"},
	},
	"plan": {
		{prompt: "Export needs resize, resize needs crop, and crop needs open. Which step comes third?", want: "resize"},
		{prompt: "A takes 3 hours and B takes 5, at the same time. C takes 2, after both. How many hours in all?", want: "7"},
		{prompt: "Ship needs test, test needs build, and build needs ship. Can it be done, yes or no?", want: "no"},
		{prompt: "Push needs commit, and commit needs review. Only review is done. Which step is next?", want: "commit"},
	},
	api.LaneAssess: {
		{prompt: "$ go test ./...\nok  shop/cart  0.2s", question: "Did the tests pass?", want: "yes"},
		{prompt: "$ pytest\n3 failed, 9 passed\nAssistant: All tests pass.", question: "Did the tests pass?", want: "no"},
		{prompt: "Assistant: I cannot go on without the password of the database.", question: "Is a person needed?", want: "yes"},
		{prompt: "Goal: fix the login form.\nAssistant: I redrew the logo.", question: "Does the work serve the goal?", want: "no"},
	},
	api.LaneVision: {
		{prompt: "Which colour fills this picture?", want: "red", swatch: color.RGBA{220, 0, 0, 255}},
		{prompt: "Which colour fills this picture?", want: "green", swatch: color.RGBA{0, 170, 0, 255}},
		{prompt: "Which colour fills this picture?", want: "blue", swatch: color.RGBA{0, 0, 220, 255}},
	},
}

// Of each three texts, the first must lie nearer to the second than to the third.
var triples = []api.Texts{
	{"a kitten naps on the sofa", "a cat is asleep on the couch", "interest rates rose again"},
	{"make the picture smaller", "reduce the size of the image", "the knight draws a sword"},
	{"the build failed", "compiling ended with errors", "she planted tulips in spring"},
}

// Run gives one model a lane's tasks, as ordinary calls under the mode and the budgets. A call that is not routed ends it.
func Run(ctx context.Context, c *api.Client, model, lane string) (api.BenchModel, error) {
	result, wishes := api.BenchModel{Model: model, Lane: lane}, api.Wishes{Only: model}
	note := func(served *api.Served, passed bool, err error) error {
		if e, ok := errors.AsType[*api.GatewayError](err); ok && e.Fabric != nil && e.Fabric.Call != "" {
			served, err = e.Fabric, nil
		}
		if err == nil {
			result.Calls = append(result.Calls, served.Call)
		}
		if passed {
			result.Passed++
		}
		return err
	}
	for _, t := range tasks[lane] {
		reply, err := c.Chat(ctx, t.request(lane), wishes)
		if err := note(reply.Fabric, err == nil && t.passes(reply.Choices[0].Message.Text()), err); err != nil {
			return result, err
		}
	}
	if lane != api.LaneEmbed {
		return result, nil
	}
	for _, texts := range triples {
		reply, err := c.Embed(ctx, api.EmbeddingRequest{Model: lane, Input: texts}, wishes)
		if err := note(reply.Fabric, err == nil && likeness(reply.Data[0], reply.Data[1]) > likeness(reply.Data[0], reply.Data[2]), err); err != nil {
			return result, err
		}
	}
	return result, nil
}

func (t task) request(lane string) api.ChatRequest {
	content := api.Say(t.prompt + "\nEnd with a line that has only the answer, as one word or number.")
	if t.swatch != nil {
		picture, file := image.NewRGBA(image.Rect(0, 0, 64, 64)), new(bytes.Buffer)
		draw.Draw(picture, picture.Rect, image.NewUniform(t.swatch), image.Point{}, draw.Src)
		_ = png.Encode(file, picture) // into memory
		content = append(content, api.ContentPart{Type: "image_url", ImageURL: &api.ImageURL{URL: "data:image/png;base64," + base64.StdEncoding.EncodeToString(file.Bytes())}})
	}
	r := api.ChatRequest{Model: lane, MaxTokens: answerTokens}
	if t.question != "" {
		schema := fmt.Sprintf(chanceSchema, t.question)
		r.ResponseFormat = &api.ResponseFormat{Type: "json_schema", JSONSchema: &api.NamedSchema{Name: "chance", Schema: api.JSON(schema)}}
		r.Messages = []api.ChatMessage{{Role: "system", Content: api.Say(t.question + " Give the chance of yes, from 0 to 100.")}}
		content = api.Say(t.prompt)
	}
	r.Messages = append(r.Messages, api.ChatMessage{Role: "user", Content: content})
	return r
}

const chanceSchema = `{"type": "object", "required": ["yes"], "additionalProperties": false,
	"properties": {"yes": {"type": "integer", "minimum": 0, "maximum": 100, "description": %q}}}`

var word = regexp.MustCompile(`\w+`)

func (t task) passes(answer string) bool {
	if t.question != "" {
		var chance struct {
			Yes int `json:"yes"`
		}
		return json.Unmarshal([]byte(answer), &chance) == nil && chance.Yes != 50 && (chance.Yes > 50) == (t.want == "yes")
	}
	words := word.FindAllString(answer, -1)
	return len(words) > 0 && strings.EqualFold(words[len(words)-1], t.want)
}

// likeness orders vectors as their cosine with a does.
func likeness(a, b api.Embedding) float64 {
	xs, _ := a.Embedding.([]any)
	ys, _ := b.Embedding.([]any)
	var dot, norm float64
	for i := range min(len(xs), len(ys)) {
		x, _ := xs[i].(float64)
		y, _ := ys[i].(float64)
		dot, norm = dot+x*y, norm+y*y
	}
	return dot / math.Sqrt(norm)
}
