package knowledge

import (
	"slices"
	"strconv"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
	"github.com/fabric-intelligence/fabric/plane/internal/user/wording"
)

// passagesAtOnce keeps a source's page light.
const passagesAtOnce = 25

// An excerpt is the passages that one page of a source shows.
type excerpt struct {
	passages []record.Passage
	// start counts those before them, and marked is the index among them of one that was asked for.
	start, marked, total int
	next                 string
}

func source(v *web.Visit, view record.KnowledgeView) error {
	s, err := user.Named[record.SourceView](v.Ctx, v.User, v.ID())
	if err != nil {
		return err
	}
	var links record.Lineage
	if s.State != record.Removed {
		if err := v.Lineage(v.Ctx, sourceKey(s), 1, &links); err != nil {
			return err
		}
	}
	return v.Page(ui.Page{
		Title: s.Label, Lead: wording.When(s.Title != s.Label, ui.Brief(s.Title, 200)), State: string(s.State), Live: true, Restless: indexing(s),
		Above: ui.Link{Text: "Knowledge", URL: v.Path("knowledge")}, Actions: sourceMoves(v, s, view.Standings),
	}, sourcePage(v, s, excerptOf(v, s.Document), links))
}

func sourceKey(s record.SourceView) string {
	return api.Key{Kind: record.KindSource, ID: s.ID}.String()
}

// excerptOf opens a document at the address's cursor, or else at its place.
func excerptOf(v *web.Visit, d *record.Document) (e excerpt) {
	if d == nil {
		return e
	}
	place := v.Text("place")
	at := slices.IndexFunc(d.Passages, func(p record.Passage) bool { return place != "" && p.Place == place })
	start, err := strconv.Atoi(v.Value("cursor"))
	if err != nil {
		start = max(at, 0) / passagesAtOnce * passagesAtOnce
	}
	if start < 0 || start >= len(d.Passages) {
		start = 0
	}
	e = excerpt{passages: ui.First(d.Passages[start:], passagesAtOnce), start: start, marked: at - start, total: len(d.Passages)}
	if end := start + len(e.passages); end < e.total {
		e.next = strconv.Itoa(end)
	}
	return e
}

func indexing(s record.SourceView) bool { return s.State == record.Active && !s.Indexed }

// condition is a source's state or, while all is well, whether search has it.
func condition(s record.SourceView) (ui.Tone, string) {
	switch {
	case indexing(s):
		return ui.Busy, "indexing"
	case s.State == record.Active:
		return ui.Good, "indexed"
	default:
		return ui.ToneOf(s.State), string(s.State)
	}
}

// particulars says what was read of a source, and what sets it apart.
func particulars(s record.SourceView) string {
	return wording.Phrases(
		wording.When(s.Passages > 0, ui.Count(s.Passages, "passage")),
		wording.When(s.Secrets > 0, ui.Count(s.Secrets, "likely secret")+" left out"),
		wording.When(s.Duplicate != "", "a duplicate"),
		wording.When(s.Standing != "normal", s.Standing))
}

func amend(v *web.Visit) error {
	return v.Act(api.AmendSource{Source: v.ID(), Label: v.Value("label"), Collection: v.Value("collection")}, "It is amended.")
}

func rank(v *web.Visit) error {
	return v.Act(api.RankSource{Source: v.ID(), Standing: v.Value("standing")}, "Its standing is set.")
}

func replace(v *web.Visit) error {
	s, err := user.Named[record.Source](v.Ctx, v.User, v.ID())
	if err != nil {
		return err
	}
	if s.Type != api.SourceNote || s.State == record.Removed {
		return api.Invalidf("only a note that is not removed can have its text replaced")
	}
	return v.Act(api.AddSource{Address: s.Address, Data: []byte(v.Text("text"))}, "Its text is replaced.")
}

func remove(v *web.Visit) error {
	return v.Act(api.RemoveSource{Source: v.ID()}, "It is removed, and no search finds it.")
}
