package source_test

import (
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/attestors/source"
)

var addresses = map[string][]string{
	"confluence https://acme.atlassian.net/wiki/pages/123": {
		" https://ACME.atlassian.net:443/wiki/spaces/ART/pages/123/Export+icons?atlOrigin=s3cret#Steps\n",
		"https://acme.atlassian.net/wiki/spaces/~5b1/pages/0123",
		"https://acme.atlassian.net/wiki/spaces/ART/pages/edit-v2/123",
		"https://acme.atlassian.net/wiki/pages/viewpage.action?spaceKey=ART&pageId=123",
		"https://acme.atlassian.net/pages/viewpage.action?pageId=123",
	},
	"git git+https://git.example/art/docs.git#release/1.0:how%20to/export.md": {
		"GIT+HTTPS://Git.Example/art/docs.git/#release/1.0:how to/export.md",
	},
	"url https://docs.example/":               {"HTTPS://Docs.Example", "https://docs.example:0443/?#top"},
	"url https://docs.example:8443/a%2Fb%20c": {"https://docs.example:8443/a%2Fb%20c#x"},
	"url https://docs.example/wiki/Export":    {"https://docs.example/wiki/Export"},
	"url http://[::1]/a":                      {"http://[::1]:80/a"},
}

func TestAddress(t *testing.T) {
	for want, texts := range addresses {
		for _, text := range texts {
			if canonical, kind, err := source.Address(text); kind+" "+canonical != want {
				t.Errorf("%q gave %s %s, error %v", text, kind, canonical, err)
			}
		}
	}
}

func TestRefusedAddress(t *testing.T) {
	const repository = "git+https://git.example/docs.git"
	for want, texts := range map[string][]string{
		"not a web address": {"", "docs.example/s3cret", "file:///s3cret", "git+ssh://git.example/a#b:c", "git+ext::sh#b:c", "https://a/%zzs3cret"},
		"user or password":  {"https://s3cret@docs.example/", "git+https://a:s3cret@git.example/a.git#main:a", "https://a:s3cret@a.example/wiki/pages/1"},
		"has a query":       {"https://docs.example/a?token=s3cret", repository + "?s3cret#main:a"},
		"plain http":        {"http://docs.example/", "http://127.0.0.1.example/", "http://192.0.2.1/", "git+http://git.example/a#b:c"},
		"not a plain name":  {"https://do\u0441s.example/", "https://:443/", "https://[fe80::1%25a]/"},
		"port":              {"https://docs.example:0/", "https://docs.example:65536/"},
		"no page id":        {"https://acme.atlassian.net/wiki/x/AbC", "https://acme.atlassian.net/wiki/pages/viewpage.action?pageId=../1"},
		"#REF:PATH":         {repository, repository + "#main", "https://git.example/docs.git#main:a"},
		"its REF":           {repository + "#--upload-pack:a", repository + "#:a", repository + "#+main:a", repository + "#a..b:c", repository + "#main~1:a", repository + "#refs/*:a"},
		"its PATH":          {repository + "#main:", repository + "#main:../a", repository + "#main:/a", repository + "#main:-a", repository + "#main:a%0Ab", repository + "#main:a/"},
		"bytes long":        {"https://docs.example/" + strings.Repeat("é", 400)},
	} {
		for _, text := range texts {
			_, _, err := source.Address(text)
			fails(t, err, want)
		}
	}
}

var sheetAddresses = map[string][]string{
	"https://docs.google.com/spreadsheets/d/1Ab-c_D": {
		" https://Docs.Google.com:443/spreadsheets/d/1Ab-c_D/edit?usp=sharing#gid=0\n",
		"https://docs.google.com/spreadsheets/u/0/d/1Ab-c_D/htmlview",
		"https://docs.google.com/a/acme.example/spreadsheets/d/1Ab-c_D/",
		"https://docs.google.com/spreadsheets/d/1Ab-c_D/export?format=csv",
		"https://sheets.googleapis.com/v4/spreadsheets/1Ab-c_D?key=s3cret",
	},
	"http://127.0.0.1:8080/v4/spreadsheets/1Ab-c_D": {"http://127.0.0.1:8080/v4/spreadsheets/1Ab-c_D/"},
}

func TestLocate(t *testing.T) {
	for want, texts := range addresses {
		for _, text := range texts {
			if canonical, kind, err := source.Locate(text); kind+" "+canonical != want {
				t.Errorf("%q gave %s %s, error %v", text, kind, canonical, err)
			}
		}
	}
	for want, texts := range sheetAddresses {
		for _, text := range append(texts, want) {
			if canonical, kind, err := source.Locate(text); canonical != want || kind != source.KindSheet {
				t.Errorf("%q gave %s %s, error %v", text, kind, canonical, err)
			}
			_, _, err := source.Address(text)
			fails(t, err, "cannot be a procedure")
			refuses(t, &source.Client{}, text, "cannot be a procedure")
		}
	}
	for _, text := range []string{
		"https://docs.google.com/spreadsheets/d/e/2PACX/pubhtml", "https://docs.google.com/document/d/1Ab/edit", "https://docs.google.com.example/spreadsheets/d/1Ab",
	} {
		if _, kind, err := source.Locate(text); kind != source.KindURL {
			t.Errorf("%q is a %s, error %v", text, kind, err)
		}
	}
}

func TestNeedsHost(t *testing.T) {
	for address, want := range map[string]string{
		"https://docs.google.com/spreadsheets/d/1Ab":      "sheets.googleapis.com",
		"http://127.0.0.1:8080/v4/spreadsheets/1Ab":       "127.0.0.1:8080",
		"https://acme.atlassian.net/wiki/pages/123":       "acme.atlassian.net",
		"git+https://git.example:8443/docs.git#main:a.md": "git.example:8443",
		"https://docs.example/a":                          "docs.example",
		"notes/a.md":                                      "",
	} {
		if got := source.NeedsHost(address); got != want {
			t.Errorf("%s needs %q", address, got)
		}
	}
}

func FuzzAddressIsIdempotent(f *testing.F) {
	for _, texts := range addresses {
		for _, text := range texts {
			f.Add(text)
		}
	}
	for _, texts := range sheetAddresses {
		for _, text := range texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		canonical, kind, err := source.Locate(text)
		if err != nil {
			return
		}
		if again, same, err := source.Locate(canonical); again != canonical || same != kind {
			t.Errorf("%q gave %s %q, and that %s %q, error %v", text, kind, canonical, same, again, err)
		}
	})
}
