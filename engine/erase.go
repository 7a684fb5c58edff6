package engine

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// Erasable reports whether a decision may lose the blobs that its replay needs. A denial
// always may: it changed nothing, and anyone can have one logged that cites anything. One that erased never may.
func (c Catalogue) Erasable(action string, verdict api.Verdict) bool {
	return verdict == api.Deny || c[action].Erasable && (!c[action].Erases || verdict == api.Hold)
}

// Term returns the age at which retention erases an action's decisions, or 0 if it does not.
func (s *Settings) Term(action string) api.Seconds {
	if term, ok := s.Retention[action]; ok {
		return term
	}
	noun, _, _ := strings.Cut(action, ".")
	return s.Retention[noun]
}

// checkRetention refuses a term that would erase nothing, while its author believes that it does.
func (b *Bundle) checkRetention() error {
	erasable := slices.DeleteFunc(slices.Sorted(maps.Keys(b.Catalogue)), func(action string) bool { return !b.Catalogue.Erasable(action, api.Allow) })
	for _, name := range slices.Sorted(maps.Keys(b.Settings.Retention)) {
		if !slices.ContainsFunc(erasable, func(action string) bool { return strings.HasPrefix(action+".", name+".") }) {
			return fmt.Errorf("retention names %q, which is no erasable action or noun; %s has %s", name, catalogueFile, cmp.Or(strings.Join(erasable, ", "), "none"))
		}
	}
	return nil
}

// erase adds to an allowed entry what its gate says that it erases, if the catalogue lets it.
func (b *Bundle) erase(e *evaluation, entry *api.Entry) error {
	if !e.gate.listing.Erases {
		return nil
	}
	var erases struct {
		Blobs  []api.Digest `json:"blobs"`
		Covers []api.Cover  `json:"covers"`
	}
	if err := e.decode(e.gate.erases, &erases); err != nil {
		return err
	}
	for _, c := range erases.Covers {
		if !b.Catalogue.Erasable(c.Action, c.Verdict) {
			return fail(api.FailCatalogue, "the catalogue keeps %s replayable", c.Action)
		}
	}
	own := append([]api.Digest{entry.Request, entry.Bundle}, entry.Evidence...)
	if slices.ContainsFunc(erases.Blobs, func(d api.Digest) bool { return slices.Contains(own, d) }) {
		return fail(api.FailCatalogue, "an erasure cannot erase what it rests on")
	}
	entry.Erases, entry.Covers = erases.Blobs, erases.Covers
	return nil
}

// Vet checks all of an entry that needs neither its request's body nor the evidence that is gone: that Cedar
// let it through, and that it wrote no more than the catalogue and its verdict allow. It does not ask the gate,
// so it never shows that the verdict was right.
func (b *Bundle) Vet(q *Question, logged *api.Entry, gone []api.Digest) error {
	switch {
	case len(logged.Erases)+len(logged.Covers) > 0:
		return errors.New("an erasure must itself replay")
	case logged.Resource != b.resource(q).String():
		return errors.New("it names another resource than it read")
	case logged.Verdict == api.Deny && len(logged.Writes) > 0:
		return errors.New("it is a denial that writes")
	case logged.Verdict == api.Deny:
		return nil
	}
	if err := q.check(b.Blob.Digest); err != nil {
		return err
	}
	if _, known := b.Catalogue[logged.Action]; !known {
		return errors.New("its bundle does not know the action")
	}
	if refusal, err := b.permit(q); err != nil || refusal != "" {
		return errors.New("no Cedar policy permits it")
	}
	if logged.Verdict != api.Allow {
		return vetHold(q, logged)
	}
	g := b.gate(logged.Action)
	if g == nil { // an action without a gate writes each kind in the slot of that name
		g = &gate{listing: b.Catalogue[logged.Action], slots: map[string]slot{}}
		for name := range g.listing.Writes {
			g.slots[name] = slot{Kind: name}
		}
	}
	in, err := g.input(q)
	if err != nil {
		return err
	}
	due, err := g.allow(q, in)
	if err != nil {
		return err
	}
	written := slices.DeleteFunc(slices.Clone(logged.Writes), func(w api.Write) bool {
		old := q.read(SlotEvidence, record.KindEvidence, w.ID)
		return w.As == SlotEvidence && old != nil && old.Key == w.Key && old.Version == 0 && slices.Contains(gone, api.Digest(w.ID))
	})
	if !slices.EqualFunc(written, due, func(a, b api.Write) bool { return a.As == b.As && a.Key == b.Key && bytes.Equal(a.Value, b.Value) }) {
		return errors.New("it writes a request's or a statement's record otherwise than the engine does")
	}
	return nil
}

func vetHold(q *Question, logged *api.Entry) error {
	old := q.read(SlotHold, record.KindRequest, q.Request.ID)
	if logged.Verdict == api.Hold && len(logged.Writes) == 1 && logged.Writes[0].Key == old.Key {
		held := NewRecord(old.Key, 0, logged.Writes[0].Value)
		if held.State() == record.Held && held.text("digest") == string(q.Digest) && held.text("action") == logged.Action &&
			slices.Equal(held.texts("approvals"), old.texts("approvals")) {
			return nil
		}
	}
	return errors.New("it is no allow, and writes something other than its own request as held")
}
