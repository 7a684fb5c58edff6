// Package capturetest is the recorder's end of a mailbox, for the tests of an adapter. It holds every message to the contracts.
package capturetest

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/observe"
)

// A Mailbox has one session, which is not yet posted.
type Mailbox struct {
	observe.Session
	Dir string

	t        testing.TB
	provider string
	// told is how many changes have been returned.
	told int
}

// New returns the mailbox of an application whose verbs are a provider's.
func New(t testing.TB, dir, application, provider string) *Mailbox {
	s := observe.Session{Recording: "rehearsed", Application: application, Key: rand.Text() + rand.Text() + rand.Text(), Expires: time.Now().Add(time.Hour).Unix()}
	return &Mailbox{Session: s, Dir: dir, t: t, provider: provider}
}

// Post puts the session in place, as it now is.
func (b *Mailbox) Post() {
	b.t.Helper()
	data, err := api.Marshal(b.Session)
	temp := filepath.Join(b.Dir, ".new")
	b.must(cmp.Or(err, os.MkdirAll(b.Dir, 0o700), os.WriteFile(temp, data, 0o600), os.Rename(temp, filepath.Join(b.Dir, observe.SessionFile))))
}

// Withdraw takes the session away.
func (b *Mailbox) Withdraw() { b.must(os.Remove(filepath.Join(b.Dir, observe.SessionFile))) }

// Text returns all that the channels have, one after another.
func (b *Mailbox) Text() string {
	var all []byte
	names, _ := filepath.Glob(filepath.Join(b.Dir, "*"+observe.ChannelSuffix)) // The pattern is valid.
	for _, name := range names {
		data, err := os.ReadFile(name)
		b.must(err)
		all = append(all, data[:bytes.LastIndexByte(data, '\n')+1]...)
	}
	return string(all)
}

// Messages requires that each is signed, and is next in its channel, which starts with a hello.
func (b *Mailbox) Messages() (all []observe.Message) {
	b.t.Helper()
	last := map[string]int64{}
	for line := range strings.Lines(b.Text()) {
		m, err := b.Open([]byte(line))
		_, misplaced := os.Stat(filepath.Join(b.Dir, m.Channel+observe.ChannelSuffix))
		if last[m.Channel]++; cmp.Or(err, misplaced) != nil || m.Sequence != last[m.Channel] || (m.Sequence == 1) != (m.Kind == observe.Hello) {
			b.t.Fatalf("%s is not message %d of its channel: %v", line, last[m.Channel], cmp.Or(err, misplaced))
		}
		all = append(all, m)
	}
	return all
}

// Of returns the messages of one kind.
func (b *Mailbox) Of(kind string) []observe.Message {
	return slices.DeleteFunc(b.Messages(), func(m observe.Message) bool { return m.Kind != kind })
}

// News returns the changes since it was last called, each as "VERB ARGUMENTS CHECK" or "VERB unsupported: CAUSE".
func (b *Mailbox) News() (news []string) {
	b.t.Helper()
	for _, m := range b.Of(observe.Edit)[b.told:] {
		b.told++
		if err := b.check(m); err != nil {
			b.t.Errorf("%s %s: %v", m.Verb, m.Arguments, err)
		}
		if m.Unsupported != "" {
			news = append(news, m.Verb+" unsupported: "+m.Unsupported)
		} else {
			b.must(m.Arguments.Canonicalize())
			news = append(news, strings.TrimSpace(fmt.Sprintf("%s %s %s", m.Verb, m.Arguments, m.Check)))
		}
	}
	return news
}

// Fit reports whether there is one piece of news for each that is wanted, and each starts as that does.
func Fit(news, want []string) bool { return slices.EqualFunc(news, want, strings.HasPrefix) }

// check holds a change to observe's limits and, unless it is unsupported, to all else that a verified step needs.
func (b *Mailbox) check(m observe.Message) error {
	before := observe.Observation{Application: b.Application, Source: observe.Adapter, Kind: observe.Before, Subject: m.Subject, State: m.Before}
	after := before
	after.Kind, after.State = observe.Changed, m.After
	after.Change = &observe.Change{Verb: m.Verb, Document: m.Document, Arguments: m.Arguments, Deduced: m.Deduced, Check: m.Check, Unsupported: m.Unsupported}
	if err := cmp.Or(before.Check(), after.Check()); err != nil || m.Unsupported != "" {
		return err
	}
	if m.Subject.Type == "" || m.Subject.ID == "" || m.Document == "" || m.Before == nil || m.Check == observe.Passed && bytes.Equal(m.Before, m.After) {
		return fmt.Errorf("it lacks a subject, a document or two states: %+v, %q, %s, %s", m.Subject, m.Document, m.Before, m.After)
	}
	var arguments map[string]any
	b.must(api.Unmarshal(m.Arguments, &arguments))
	for _, files := range []map[string]string{m.Reads, m.Writes} {
		for name, file := range files {
			if !filepath.IsAbs(file) {
				return fmt.Errorf("%s is %s, which is no full path", name, file)
			}
			arguments[name] = "art:" + filepath.Base(file)
		}
	}
	filled, err := api.Marshal(arguments)
	b.must(err)
	contract, _ := contracts.Find(b.provider + "." + m.Verb)
	compiled, err := contracts.Compile(contract)
	if err == nil {
		_, err = compiled.Bind(filled)
	}
	return err
}

func (b *Mailbox) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}
