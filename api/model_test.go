package api_test

import (
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
)

const cards = `models:
  - name: qwen2.5:72b
    api: ollama
    url: http://127.0.0.1:11434
    location: local
    context: 32768
    capabilities: {reason: 0.9, plan: 0.8}
`

func TestCardsAsPeopleSaveThem(t *testing.T) {
	want, err := api.ParseModelCards([]byte(cards))
	if err != nil || want[0].Capabilities["plan"] != 0.8 {
		t.Fatalf("got %+v, %v", want, err)
	}
	for _, text := range []string{
		"\ufeff" + strings.ReplaceAll(cards, "\n", "\r\n"),
		"# Our models\n---\n\n" + cards + "\n\n",
		strings.NewReplacer("ollama", "Ollama", "local", "LOCAL", "reason", "Reason").Replace(cards),
	} {
		if got, err := api.ParseModelCards([]byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}

func TestABadCardNamesItsCause(t *testing.T) {
	for _, c := range [][3]string{
		{"reason:", "reasoning:", "the lanes are fast, reason"},
		{"0.9", "90", "from 0 to 1"},
		{"plan:", "Reason:", "twice"},
		{"api: ollama", "api: vllm", "ollama, openai, anthropic or typesafe"},
		{"api: ollama", "api: typesafe", "only in assess"},
		{cards, "models: [{name: jev, api: typesafe, location: local, capabilities: {assess: 1}}]", "write location: cloud"},
		{"api: ollama", "api: openai", "includes /v1"},
		{"11434", "11434/v1/", "leave that out"},
		{"http://", "", "http://HOST:PORT"},
		{"    location: local\n", "", "location must be"},
		{"32768", "32k", "line 6"},
		{"context", "key: sk-s3cret\n    context", "key_env"},
		{"context", "key_env: sk-s3cret\n    context", "never the key itself"},
		{"11434", "11434?key=s3cret", "no user, password or query"},
		{"models:\n", cards, "one card with nodes"},
		{cards, cards + "---\n" + cards, "more than one YAML document"},
		{"models:\n", "", "bare list"},
		{"  - name", "\t- name", "a tab"},
		{"context", "price: {input: 3}\n    context", "both input and output"},
		{"context", "price: {input: $3, output: $15}\n    context", "takes a number"},
		{cards, "models: []", "no cards"},
	} {
		_, err := api.ParseModelCards([]byte(strings.Replace(cards, c[0], c[1], 1)))
		if err == nil || !strings.Contains(err.Error(), c[2]) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("with %q: got %v, want it to say %q", c[1], err, c[2])
		}
	}
}

func TestMoney(t *testing.T) {
	for money, want := range map[api.Money]string{0: "0.00", 1: "0.000001", 1_500_000: "1.50", (&api.Price{Input: 0.15, Output: 0.6}).Of(1000, 1): "0.000151"} {
		if money.String() != want {
			t.Errorf("%d is written %s, want %s", money, money, want)
		}
	}
}

func TestAMisspeltWishIsRefused(t *testing.T) {
	for _, header := range []http.Header{{"Fabric-Locale": {"1"}}, {"Fabric-Local": {"yes"}}} {
		if _, err := api.ParseWishes(header); err == nil {
			t.Errorf("%v was taken", header)
		}
	}
}
