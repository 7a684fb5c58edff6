package user

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
)

var now = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

func TestExpiry(t *testing.T) {
	for want, spellings := range map[string][]string{
		"2030-06-30T00:00:00.000Z": {
			"2030-06-30", "2030/6/30", "20300630", "30.06.2030", "6/30/2030", "30 June 2030", "30-JUN-2030", "June 30th, 2030", "Sunday, 30 June 2030",
		},
		"2030-06-30T17:30:00.000Z": {"2030-06-30T17:30:00Z", "2030-06-30T12:30:00-05:00", "2030-06-30 17:30", "30 Jun 2030 5:30 pm", "2030-06-30 17:30:00 UTC"},
		"2030-05-05T00:00:00.000Z": {"5/5/2030"},
		"2030-01-15T12:00:00.000Z": {"14d", "2w", "336h", "14 days"},
		"ambiguous":                {"01/02/2031", "1.2.2031 10:00"},
		"has passed":               {"2029-12-31", "0d"},
		"is not a date":            {"30", "30/6/30", "2030-02-30", "soon", "3m", "2030-06-30 17:30 EST"},
	} {
		for _, text := range spellings {
			got, err := parseExpiry(text, now)
			if err == nil && got.String() != want || err != nil && !strings.Contains(err.Error(), want) {
				t.Errorf("%q gave %s, %v; want %s", text, got, err, want)
			}
		}
	}
}

const job = "name: job\ngraph: g@1\nagents: desk\nruns: 5\nexpires: 2030-06-30\n"

func TestCommissionFile(t *testing.T) {
	c, err := parseCommission([]byte(job+"read: [in, 'art:icons/']\nquery: >\n  status = Ready\n"), "ada", now)
	if err != nil || !slices.Equal(c.Read, []api.Path{"in:.", "art:icons"}) || !slices.Equal(c.Starters, []string{"ada"}) || c.Query != "status = Ready" {
		t.Errorf("got %+v, %v", c, err)
	}
	if c, err := parseCommission([]byte(job+"starters: []\n"), "ada", now); err != nil || len(c.Starters) != 0 {
		t.Errorf("no starters became %q, %v", c.Starters, err)
	}
	for text, want := range map[string]string{
		"":                                      "needs a name",
		strings.Replace(job, "runs", "run", 1):  `line 4: unknown field "run" in the document; it takes agents, bounds,`,
		job + "bounds:\n  a.b:\n    max: 1\n":   `line 8: unknown field "max" in /bounds/a.b; it takes maximum,`,
		job + "schedule: @every 5s\n":           "in quotes",
		job + "schedule: * * * * *\n":           "in quotes",
		job + "schedule: */5 * * * *\n":         "in quotes",
		strings.Replace(job, "expires", "#", 1): "needs expires",
		job + "write: /tmp/out\n":               "write: ",
		job + "read: {in: true}\n":              "a list of names",
		job + "procedure: the wiki\n":           "procedure: ",
	} {
		if _, err := parseCommission([]byte(text), "ada", now); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}
