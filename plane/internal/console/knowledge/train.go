package knowledge

import (
	"net/url"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
)

func mayTrain(v *web.Visit) bool { return v.May(api.AddSource{}, "") || v.May(api.TeachMemory{}, "") }

func train(v *web.Visit, view record.KnowledgeView) error { return trained(v, view, nil) }

// trained is the Train panel, below what became of any files that were just sent.
func trained(v *web.Visit, view record.KnowledgeView, sent *batch) error {
	lead := "Give this workspace something to look up. No model is changed, and likely secrets are left out."
	return v.Page(tab(v, view, "Train", lead, "upload.js"), trainPage(v, view, sent))
}

func addNote(v *web.Visit) error {
	return add(v, api.AddSource{Data: []byte(v.Text("text"))}, "The note is added.")
}

func addPage(v *web.Visit) error {
	address := v.Value("address")
	if u, err := url.Parse(address); err != nil || u.Host == "" { // the plane would take it for a note or an upload
		return api.Invalidf("%.80q is not a URL; give all of it, from https:// on", address)
	}
	return add(v, api.AddSource{Address: address, Restore: true}, "The page is added.")
}

// add leads back to the panel, for the next one.
func add(v *web.Visit, action api.AddSource, done string) error {
	action.Label, action.Collection = v.Value("label"), v.Value("collection")
	d, err := v.Ask(v.Ctx, action)
	if err != nil {
		return err
	}
	if d.Verdict != api.Allow {
		return v.Decided(d, v.From(), done)
	}
	flash := ui.Flash{Tone: ui.Good, Text: done, Link: ui.Link{Text: "Open it", URL: ui.PathOf(v.Ctx, api.ParseKey(d.Resource))}}
	switch s := added(v, d); {
	case s.Problem != "":
		flash.Tone, flash.Text = ui.Warning, "It is added, but could not be fetched, and will be tried again. "+ui.Sentence(s.Problem)
	case s.Secrets > 0:
		flash.Tone, flash.Text = ui.Warning, done+" It has "+particulars(s)+"."
	}
	return v.Done(v.From(), flash)
}

// added returns the source that a decision made, without its document. It is there even if this cannot read it.
func added(v *web.Visit, d api.Decision) (s record.SourceView) {
	s.ID = api.ParseKey(d.Resource).ID
	if page, err := sources(v, api.Listing{Prefix: s.ID, Limit: 1}); err == nil && len(page.Items) == 1 {
		return page.Items[0]
	}
	return s
}

func teach(v *web.Visit) error {
	d, err := v.Ask(v.Ctx, api.TeachMemory{Text: v.Text("text"), About: v.Value("about"), Private: v.Value("private") != ""})
	if err != nil {
		return err
	}
	if d.Verdict != api.Allow {
		return v.Decided(d, v.From(), "")
	}
	return v.Done(v.From(), ui.Flash{Tone: ui.Good, Text: "It is remembered.", Link: ui.Link{Text: "Open it", URL: ui.PathOf(v.Ctx, api.ParseKey(d.Resource))}})
}
