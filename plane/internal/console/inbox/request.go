package inbox

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/a-h/templ"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/policies"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// A sheet is a request with all that an approval of it would cover.
type sheet struct {
	item
	user.Cover
	// Files are those of an operation, and Proposal is the preview of a bundle.
	Files    files
	Proposal templ.Component
	// Planned is the plan that it would carry out.
	Planned *record.PlanView
	// Advice is on its contact sheets. Only a request's own page has it.
	Advice templ.Component
	// Unshown is why some of it is missing. It is then not offered for approval.
	Unshown error
	// Shares is set if it shares its page with others, and Drawn is what there was room for.
	Shares bool
	Drawn  templ.Component
}

// sheetsOf reads what requests cover, and returns what completes the sheet of each in the room that is left for it.
func sheetsOf(v *web.Visit, items []item) (func(item, ui.Budget) sheet, error) {
	sheets := make([]sheet, len(items))
	err := web.Each(len(items), func(i int) error {
		s := &sheets[i]
		if s.item, s.Unshown = items[i], api.Problemf(http.StatusGone, "its content was erased"); !items[i].Erased {
			s.Cover, s.Unshown = v.Cover(v.Ctx, s.Held)
		}
		return nil
	})
	return func(it item, room ui.Budget) sheet {
		s := sheets[slices.Index(ids(items), it.ID)]
		if s.Unshown == nil {
			s.Unshown = s.complete(v, room)
		}
		return s
	}, err
}

func (s *sheet) complete(v *web.Visit, room ui.Budget) (err error) {
	if _, ok := user.Asks[api.ActivatePolicy](s.Held); ok {
		if _, err = room.Fit(v.Ctx, covered(*s)); err == nil { // the proposal has what the rest leaves
			s.Proposal, err = policies.Proposal(v, s.Held, room)
		}
	}
	if submit, ok := user.Asks[api.Submit](s.Held); ok {
		plan, _ := user.Exactly[record.OperationView](v.Ctx, v.User, submit.Plan)
		s.Files = s.planned(submit, plan)
	}
	if s.Plan() != "" {
		plan, err := v.PlanOf(v.Ctx, s.Held)
		if err != nil {
			return err
		}
		s.Planned = &plan
	}
	if i := slices.IndexFunc(s.Sheets, func(c user.ContactSheet) bool { return !c.Kept }); i >= 0 && s.open() {
		return fmt.Errorf("%w: %s", errNoSheet, s.Sheets[i].Absence())
	}
	return err
}

// planned takes what is read and replaced on the request's own word, which is what is signed. The dry run only adds to it.
func (it item) planned(submit api.Submit, plan record.OperationView) files {
	f := filesOf(plan)
	wrote := map[api.Path]api.Digest{}
	if plan.Folders() != nil { // only its provider knows which files it creates
		maps.Copy(wrote, f.Wrote)
	}
	for _, path := range slices.Concat(it.Creates, it.Replaces, it.Edits) {
		wrote[path] = f.Wrote[path]
	}
	f.Read, f.Replaced, f.Wrote, f.Edits, f.Removes, f.Dry = submit.Expect, submit.Replace, wrote, it.Edits, it.Removes, true
	return f
}

var errNoSheet = errors.New("a contact sheet is not here")

// concerns reports whether the request is about a record that has a page already, and is not shown in full below.
func (s sheet) concerns(key api.Key) bool {
	unmade := []string{record.KindWorkspace, record.KindInvitation, record.KindKey, record.KindPolicy, record.KindCommand, record.KindMemory}
	return key.ID != s.ID && !slices.Contains(unmade, key.Kind) && s.Action != api.CreateCommission{}.Action() && s.Action != api.AddCapability{}.Action()
}

// otherSubjects are those that no other part of the sheet shows.
func (s sheet) otherSubjects() (others []member) {
	rest := maps.Clone(s.Subjects)
	showing := func(name, value string) {
		if rest[name] == value {
			delete(rest, name)
		}
	}
	if submit, ok := user.Asks[api.Submit](s.Held); ok && s.Unshown == nil {
		showing("ticket", submit.Ticket)
		showing("agent", submit.Agent)
		for _, call := range submit.Calls {
			delete(rest, call.Capability)
		}
		for _, path := range s.Creates {
			showing("create "+string(path), "a new file")
		}
		for verb, digests := range map[string]map[api.Path]api.Digest{"read ": submit.Expect, "replace ": submit.Replace, "edit ": submit.Replace, "remove ": submit.Replace} {
			for path, digest := range digests {
				showing(verb+string(path), string(digest))
			}
		}
	}
	if p := s.Planned; p != nil {
		showing("plan", p.ID)
		showing("values", string(p.Seal))
	}
	for _, c := range s.Sheets {
		showing(record.SubjectSheet+string(c.Path), string(c.Digest))
		showing(record.SubjectChecks+c.Node, string(c.Receipt))
	}
	for _, name := range slices.Sorted(maps.Keys(rest)) {
		others = append(others, member{name, rest[name]})
	}
	return others
}

// progress is how far a request has come. It lacks the decisions that the visitor may not read.
type progress struct {
	// History has each decision that changed the request, and Gate is the latest word of its own gate.
	History []api.Match
	Gate    api.Explanation
	// Made is the operation that it became, if it did.
	Made record.OperationView
}

func progressOf(v *web.Visit, it item) (p progress, err error) {
	found, err := v.Search(v.Ctx, api.Query{Wrote: api.Key{Kind: record.KindRequest, ID: it.ID}.String()}, "", api.MaxPage)
	if p.History = found.Items; err != nil && !user.Unseen(err) {
		return p, err
	}
	var latest int64
	for _, d := range p.History {
		if d.Action == it.Action {
			latest = d.Index
		}
	}
	if latest = cmp.Or(it.Denial, latest); latest != 0 {
		if p.Gate, err = v.Explain(v.Ctx, latest); err != nil && !user.Unseen(err) {
			return p, err
		}
	}
	if it.State == record.Granted && it.Action == (api.Submit{}).Action() {
		p.Made, _ = user.Exactly[record.OperationView](v.Ctx, v.User, it.ID) // the link to it will do
	}
	return p, nil
}

func (p progress) approvers() (names []string) {
	for _, d := range p.History {
		if d.Action == (api.Approve{}).Action() && !slices.Contains(names, d.Principal) {
			names = append(names, d.Principal)
		}
	}
	return names
}

// deed words one decision of a request's history.
func deed(it item, d api.Match, first bool) string {
	switch {
	case first && d.Verdict == api.Hold:
		return d.Principal + " asked"
	case d.Verdict == api.Hold:
		return "Policy held it again"
	case d.Action == it.Action:
		return "Policy granted it"
	case d.Action == api.Approve{}.Action():
		return d.Principal + " approved"
	case d.Action == api.Reject{}.Action() && d.Principal == it.Requester:
		return d.Principal + " withdrew it"
	case d.Action == api.Reject{}.Action():
		return d.Principal + " rejected it"
	default:
		return "It was closed, as " + string(it.State)
	}
}

func show(v *web.Visit) error {
	items, err := read(v, v.ID())
	if err != nil {
		return err
	}
	budget := ui.PageBudget
	sheetOf, err := sheetsOf(v, items)
	if err != nil {
		return err
	}
	s := sheetOf(items[0], budget)
	if s.Advice, err = adviceOn(v, s); err != nil {
		return err
	}
	p, err := progressOf(v, s.item)
	if err := cmp.Or(err, s.fit(v.Ctx, &budget)); err != nil {
		return err
	}
	return v.Page(ui.Page{Title: s.Title, State: string(s.State), Above: above(v), Live: s.open() || p.Made.Waiting()}, request(s, p))
}

func above(v *web.Visit) ui.Link { return ui.Link{Text: "Inbox", URL: v.Path("inbox")} }

func review(v *web.Visit) error {
	items, err := read(v, v.Request.URL.Query()["request"]...)
	if err != nil {
		return err
	}
	if len(items) == 0 {
		return v.Page(ui.Page{Title: "Review requests", Above: above(v)}, noneTicked())
	}
	sheetOf, err := sheetsOf(v, items)
	if err != nil {
		return err
	}
	sheets, err := share(v.Ctx, items, sheetOf)
	if err != nil {
		return err
	}
	return v.Page(ui.Page{
		Title: "Review " + ui.Count(len(items), "request"), Above: above(v), Lead: "All that each covers is below. The decision is at the end.",
	}, together(sheets, items))
}
