package mailbox

import (
	"cmp"
	"errors"

	"github.com/fabric-intelligence/fabric/api/observe"
)

// observation returns what a snapshot and a change share. An adapter's own ids may say anything, so none is kept.
func (b *Box) observation(kind observe.Kind, m observe.Message, s *scrubber) observe.Observation {
	return observe.Observation{
		Application: b.application, Source: observe.Adapter, Kind: kind, State: s.value(m.After),
		Subject: observe.Subject{Type: s.text(m.Subject.Type), ID: b.id(m, "subject", m.Subject.ID), Name: s.text(m.Subject.Name)},
	}
}

// id leaves one that the adapter did not give empty, since that bears on a grade.
func (b *Box) id(m observe.Message, of, id string) string {
	if id == "" {
		return ""
	}
	return b.queue.ID(of, b.application, m.Channel, m.Document, id)
}

func (b *Box) putSnapshot(m observe.Message) error {
	s := newScrubber(m)
	o := b.observation(observe.Snapshot, m, s)
	if err := cmp.Or(s.err, o.Check()); err != nil {
		return err
	}
	b.queue.Put(o)
	return nil
}

func (b *Box) putChange(c *channel, m observe.Message) error {
	s := newScrubber(m)
	o := b.observation(observe.Changed, m, s)
	before := observe.Observation{Application: o.Application, Source: o.Source, Kind: observe.Before, State: s.value(m.Before)}
	s.shortened = false // a path matters only in what would be run
	o.Change = &observe.Change{
		Verb: m.Verb, Document: b.id(m, "document", m.Document), Arguments: s.value(m.Arguments), Deduced: m.Deduced,
		Check: m.Check, Build: c.build, Unordered: c.skipped != nil,
	}
	shortened := s.shortened
	o.Change.Unsupported = s.text(m.Unsupported)
	if err := cmp.Or(s.err, errors.Join(before.Check(), o.Check())); err != nil { // before any file is opened for it
		return err
	}
	var err error
	if o.Change.Files, err = b.files.describe(m, s); err != nil {
		return err
	}
	switch {
	case o.Change.Unsupported != "":
	case s.redacted:
		o.Change.Unsupported = "a secret was taken out of it"
	case shortened:
		o.Change.Unsupported = "an argument was a full path, which stays on the workstation; an adapter gives files in reads and writes"
	}
	if err := o.Check(); err != nil {
		return err
	}
	b.queue.PutChange(before.State, o)
	return nil
}
