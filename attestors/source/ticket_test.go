package source_test

import (
	"testing"
	"unicode"

	"github.com/fabric-intelligence/fabric/attestors/source"
)

var tickets = map[string][]string{
	"ART-7": {
		" art-7 ", "ART-007", "ART–7", "ART\u22127", "ART\u20117", "ART 7", "ART - 7", "ART #7", "#ART-7", "[ART-7]", "([#art-7]).",
		"ＡＲＴ－７", "A\u200bRT\u00ad-7\ufe0f", "\u202eART\u00a07",
		"https://acme.atlassian.net/browse/ART-7", "<https://acme.atlassian.net/browse/art-07/?focusedId=1#c>",
		"https://acme.atlassian.net/jira/software/projects/ART/boards/1?a=b&selectedIssue=ART-7",
		"https://acme.atlassian.net/browse/ART-1?selectedIssue=ART-7",
		"https://acme.atlassian.net/jira/software/c/projects/ART/issues/ART-7",
	},
	"ART-70": {"art-070"},
	"ART2-0": {"art2-00"},
	"12":     {"#12", "012", "＃１２"},
	"https://github.com/acme/art/issues/12": {
		"https://GitHub.com/Acme/Art/issues/12/", "http://www.github.com/acme/art/issues/12#issuecomment-1",
		"https://a:s3cret@github.com/acme/art/issues/12?notification_referrer_id=1",
	},
	"https://bugs.example/show_bug.cgi?id=7": {"https://bugs.example/show_bug.cgi?id=7#c1"},
	"grösse der icons":                       {" Größe  der\tIcons\n", "GRO\u0308SSE DER ICONS"},
	"[art] hero [2]":                         {"[ART] Hero [2]"},
	"":                                       {" ", "#", "[]", "\u200b\u3164\u2800", "\x00"},
}

func TestTicketKey(t *testing.T) {
	for want, spellings := range tickets {
		for _, ticket := range append(spellings, want) {
			if got := source.TicketKey(ticket); got != want {
				t.Errorf("%+q gave %+q, want %+q", ticket, got, want)
			}
		}
	}
}

func settles(t *testing.T, ticket string) {
	key := source.TicketKey(ticket)
	if again := source.TicketKey(key); again != key {
		t.Errorf("%+q gave %+q, and that %+q", ticket, key, again)
	}
}

func TestEveryCasedLetterSettles(t *testing.T) {
	for r := range unicode.MaxRune {
		if unicode.SimpleFold(r) != r {
			settles(t, string(r)+"\u0307")
		}
	}
}

func FuzzTicketKeyIsIdempotent(f *testing.F) {
	for _, spellings := range tickets {
		for _, ticket := range spellings {
			f.Add(ticket)
		}
	}
	f.Fuzz(settles)
}
