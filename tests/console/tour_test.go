package console

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/tests/rig"
)

const (
	// screenshotsVariable names a folder for pictures of the pages that the tour opens.
	screenshotsVariable = "FABRIC_SCREENSHOTS"
	// onlyVariable limits the pages that are checked to those whose path, below the overview, starts with it.
	onlyVariable = "FABRIC_TOUR"
	// ofEachShape is how many pages are read. Those with markup that is new go to the browser too.
	ofEachShape = 12
	maxWeight   = 300_000
)

// TestTour follows every kind of link from the overview, so a new page is covered as soon as something leads to it.
func TestTour(t *testing.T) {
	for name, start := range map[string]func(*testing.T, ...string) *Plane{"full": withRecordings, "empty": Empty} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := start(t)
			crawler, b := p.Crawler("admin"), p.SignIn(t, "admin")
			before, err := p.Client("admin").Status(t.Context())
			p.must(err)

			pages, seen, opened, quoted := crawler.Crawl(ofEachShape), map[string]bool{}, map[string]int{}, false
			for _, page := range pages {
				quoted = quoted || bytes.Contains(page.Body, []byte(html.EscapeString(Markup)))
				shape, _, _ := strings.Cut(rig.Shape(page.URL), "?")
				if !strings.HasPrefix(shape, os.Getenv(onlyVariable)) || !sound(t, page) || !novel(page, seen) && opened[shape] > 0 {
					continue
				}
				opened[shape]++
				shoot := func(look string) {
					if dir := os.Getenv(screenshotsVariable); dir != "" {
						label := cmp.Or(strings.NewReplacer("/", "-", "*", "one").Replace(shape), "overview")
						b.Screenshot(filepath.Join(dir, name, fmt.Sprint(label, "-", opened[shape], "-", look, ".png")))
					}
				}
				b.Wide().Light().Go(page.URL.String())
				b.Axe()
				b.Fits()
				shoot("wide")
				if opened[shape] == 1 {
					b.Dark().Axe("color-contrast", "link-in-text-block")
					shoot("dark")
				}
				b.Light().Narrow().Fits()
				if opened[shape] == 1 {
					b.Axe("scrollable-region-focusable", "link-name", "button-name")
				}
				shoot("narrow")
			}
			t.Logf("read %d pages, and opened these: %v", len(pages), opened)
			if len(opened) == 0 || name == "full" && !quoted {
				t.Error("the tour did not get far: it should open a page, and on a full plane meet the markup as text")
			}
			for d, err := range p.Client("admin").Decisions(t.Context(), before.Entries) {
				p.must(err)
				t.Errorf("the log grew while pages were only read: %s by %s on %s", d.Action, d.Principal, d.Resource)
			}
		})
	}
}

// novel reports whether a page has a kind of element, with its classes, that no page before it had.
func novel(page *rig.Page, seen map[string]bool) bool {
	known := len(seen)
	for _, n := range page.Elements {
		seen[n.Data+" "+rig.Attribute(n, "type")+" "+rig.Attribute(n, "class")] = true
	}
	return len(seen) > known
}

// guards are what the headers of every page must match.
var guards = []struct{ header, pattern string }{
	{"Content-Security-Policy", `default-src '(none|self)'`},
	{"Content-Security-Policy", `frame-ancestors 'none'`},
	{"Content-Security-Policy", `base-uri '(none|self)'`},
	{"Content-Security-Policy", `form-action 'self'`},
	{"X-Content-Type-Options", `^nosniff$`},
	{"Referrer-Policy", `^(same-origin|no-referrer)$`},
	{"Cache-Control", `no-store`},
}

// glued finds a word that runs into a link, a time or some code, as when templ drops the space beside a part.
var glued = regexp.MustCompile(`[\w ]{0,20}[a-z,:]<(a|time|code|q)[ >]|</(a|time|code)>[a-zA-Z][\w ]{0,20}`)

// sound checks what needs no browser, and reports whether there is a page to open.
func sound(t *testing.T, page *rig.Page) bool {
	t.Helper()
	fault := func(format string, args ...any) {
		t.Helper()
		t.Errorf("%s, linked from %s: %s", page.URL, page.From, fmt.Sprintf(format, args...))
	}
	if page.Status != http.StatusOK {
		fault("its status is %d", page.Status)
		return false
	}
	if page.Elements == nil {
		return false
	}
	for _, guard := range guards {
		if value := page.Header.Get(guard.header); !regexp.MustCompile(guard.pattern).MatchString(value) || strings.Contains(value, "'unsafe-") {
			fault("its %s is %q; want %s, and nothing unsafe", guard.header, value, guard.pattern)
		}
	}
	if page.Weight >= maxWeight {
		fault("it weighs %d bytes", page.Weight)
	}
	if joint := glued.Find(page.Body); joint != nil {
		fault("a space is missing in %s", joint)
	}
	headings, titled := 0, false
	for _, n := range page.Elements {
		if n.Data == "h1" {
			headings++
		}
		titled = titled || n.Data == "title" && n.Namespace == "" && n.FirstChild != nil && strings.TrimSpace(n.FirstChild.Data) != ""
		for _, a := range n.Attr {
			if strings.HasPrefix(a.Key, "on") || a.Key == "style" {
				fault("a %s has the attribute %s=%q", n.Data, a.Key, a.Val)
			}
		}
	}
	if headings != 1 || !titled {
		fault("it has %d h1, and a title: %t", headings, titled)
	}
	return true
}
