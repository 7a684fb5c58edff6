package planner

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	language "github.com/fabric-intelligence/fabric/api/graph"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/planner/reading"
	"github.com/fabric-intelligence/fabric/plane/internal/specialist"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
	"github.com/fabric-intelligence/fabric/plane/internal/world"
)

// maxHint is the most of a passage that a suggestion takes, since that outlives its source.
const maxHint = 200

// described is the origin of a value in what the description asks for.
var described = record.Binding{From: record.FromDescription, By: "the description"}

// inProse is where its other values are, if they have no label.
const inProse = "the description's prose"

// asker returns the origin of a value in the goal.
func (d *draft) asker() record.Binding {
	switch terms := d.made.Terms; {
	case !terms.Typed:
		return record.Binding{From: record.FromDescription, By: "the summary"}
	case terms.Assisted:
		return record.Binding{From: record.FromAssistant, By: terms.Author}
	default:
		return record.Binding{From: record.FromGoal, By: terms.Author}
	}
}

// hear reads a clause for some inputs, which go by their arguments' names too. What those leave may be labelled for others.
func (d *draft) hear(clause reading.Clause, origin record.Binding, own, others []*input) {
	if origin.By == described.By {
		d.heard = append(d.heard, clause)
	}
	slots := slotsOf(own)
	for i, in := range own {
		slots[i].Labels = append(slices.Clip(in.Labels), in.argument)
	}
	for _, found := range clause.Values(slots) {
		in := d.input(found.Name)
		if label, text, pair := strings.Cut(found.Text, "="); in == nil && pair && labelled(others, label) != nil {
			in, found.Text, found.Sure = labelled(others, label), text, true
		}
		switch {
		case in == nil && (d.made.Terms.Typed || d.family == nil):
			d.disagreements = append(d.disagreements, fmt.Sprintf("no input takes the %.60q that is asked for", found.Text))
		case in == nil:
		case found.Sure && (origin.By != described.By || in.open()):
			in.offer(&in.stated, found.Text, origin)
		default:
			in.offer(&in.hints, found.Text, origin)
		}
	}
}

// gather finds what the ticket, the commission, the named sources and any retrieved passages have for the inputs.
func (d *draft) gather(ctx context.Context) error {
	d.readTicket()
	for _, hit := range slices.Concat(d.hits.Evidence, d.hits.Skills) {
		found, _ := reading.Lines(hit.Text, slotsOf(d.inputs))
		for _, f := range slices.DeleteFunc(found, func(f reading.Found) bool { return len(f.Text) > maxHint }) {
			d.input(f.Name).offer(&d.input(f.Name).hints, f.Text, record.Binding{From: record.FromPassage, By: hit.Source})
		}
	}
	return cmp.Or(d.readCommission(ctx), d.readSources(ctx))
}

func (d *draft) readTicket() {
	if d.ticket.unread != "" {
		d.disagreements = append(d.disagreements, d.ticket.unread)
	}
	for _, in := range d.inputs {
		text, filled, err := d.ticket.Text(in.Jira)
		if err == nil && (!filled || in.Type == "string" && !in.List && reading.Blank(text)) {
			continue
		}
		// As a run reads it, since a field that is only nearly a value is a mistake.
		if value, typeErr := language.ParseInput(in.Input, text); cmp.Or(err, typeErr) == nil {
			in.written = append(in.written, record.Binding{Value: value, From: record.FromField, By: in.Jira})
		} else {
			in.unreadable = fmt.Sprintf("the ticket's field %s is no %s", in.Jira, specialist.TypeOf(in.Input))
		}
	}
	lines, prose := reading.Lines(d.ticket.description, slotsOf(d.inputs))
	for _, f := range lines {
		if in := d.input(f.Name); in.open() {
			in.offer(&in.written, f.Text, record.Binding{From: record.FromDescription, By: fmt.Sprint("line ", f.Line, " of the description")})
		}
	}
	d.readProse(d.title + "\n" + prose)
}

// readProse suggests the values outside the description's orders. If there is any, it may be a correction, so those in them are no longer sure.
func (d *draft) readProse(prose string) {
	outer, alone := slotsOf(d.outer()), true
	for _, clause := range reading.Clauses(prose) {
		if d.wasHeard(clause.Request()) {
			continue
		}
		for _, f := range clause.Values(outer) {
			if alone = false; d.input(f.Name) != nil {
				d.input(f.Name).offer(&d.input(f.Name).hints, f.Text, record.Binding{From: record.FromDescription, By: inProse})
			} else if clause.Corrects() {
				d.disagreements = append(d.disagreements, fmt.Sprintf("the description corrects something to %.60q", f.Text))
			}
		}
	}
	for _, in := range d.inputs {
		if i := slices.IndexFunc(in.stated, func(b record.Binding) bool { return b.By == described.By }); i >= 0 && !alone {
			in.hints, in.stated = slices.Concat(in.stated[i:], in.hints), in.stated[:i]
		}
	}
}

func (d *draft) readCommission(ctx context.Context) error {
	if d.made.Head.Commission == "" {
		return nil
	}
	commission, err := world.Get[record.Commission](ctx, d.state, d.made.Head.Commission)
	if err != nil {
		return err
	}
	if !d.sees(record.KindCommission, commission.ID, "") {
		checklist, err := d.starting(ctx)
		if err != nil || slices.ContainsFunc(checklist.Unmet, func(l api.Line) bool { return l.ID == "starter" }) {
			return cmp.Or(err, api.Problemf(http.StatusNotFound, "there is no commission %s that you can see or start", commission.ID))
		}
	}
	charter, err := transition.Statement[record.Charter](ctx, d.Workspace, commission.Seal)
	if err != nil {
		return err
	}
	d.commission = &charter.Commission
	for name, value := range d.commission.Inputs {
		if in := d.input(name); in != nil {
			in.fixed = &record.Binding{Value: value, From: record.FromCommission, By: commission.ID}
		}
	}
	return nil
}

// readSources reads those that the definition or the caller names. Only one that is authoritative for the caller binds.
func (d *draft) readSources(ctx context.Context) error {
	wanted := map[string][]*input{}
	for _, address := range d.made.Terms.Sources {
		wanted[address] = d.inputs
	}
	for _, in := range d.inputs {
		if in.source != "" && !slices.Contains(wanted[in.source], in) {
			wanted[in.source] = append(wanted[in.source], in)
		}
	}
	for _, address := range slices.Sorted(maps.Keys(wanted)) {
		s, err := world.Get[record.Source](ctx, d.state, record.SourceID(address))
		if err != nil {
			return err
		}
		if s.Content == "" || !d.sees(record.KindSource, s.ID, s.Principal) || !d.onBranch(address) {
			d.disagreements = append(d.disagreements, fmt.Sprintf("there is no source %.200q to read, on this branch", address))
			continue
		}
		view, err := d.Knowledge.Show(ctx, d.reader, s)
		if err != nil {
			return err
		} else if view.Document == nil {
			continue
		}
		origin := record.Binding{From: record.FromPassage, By: address, Revision: view.Revision}
		if view.Authority == record.TrustAuthoritative && view.Type != api.SourceImage {
			origin.From = record.FromSource
		}
		for _, passage := range view.Document.Passages {
			found, _ := reading.Lines(passage.Text, slotsOf(wanted[address]))
			for _, f := range found {
				if in := d.input(f.Name); in.open() {
					in.offer(&in.written, f.Text, origin)
				}
			}
		}
	}
	return nil
}

// onBranch reports whether a source is not in Git, or is on the branch that the work is for, if it is for one.
func (d *draft) onBranch(address string) bool {
	_, place, _ := strings.Cut(address, "#")
	ref, _, _ := strings.Cut(place, ":")
	return d.made.Terms.Branch == "" || !strings.HasPrefix(address, "git+") || strings.TrimPrefix(ref, "refs/heads/") == d.made.Terms.Branch
}
