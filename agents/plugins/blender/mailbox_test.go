//go:build unix

package blender_test

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/tests/rig/artist"
	"github.com/fabric-intelligence/fabric/tests/rig/screen"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A studio is a Blender with the add-on, and a test in the recorder's place.
type studio struct {
	*artist.Artist
	t       testing.TB
	screen  *screen.Screen
	home    artist.Home
	build   api.Digest
	mailbox string
	// art has the files, of which source is open.
	art, source string

	session observe.Session
	// taken counts the changes that the test has looked at.
	taken int
}

func newStudio(t testing.TB, scene string) *studio {
	t.Helper()
	s := &studio{t: t, screen: screen.Start(t), home: artist.NewHome(t), mailbox: t.TempDir(), art: t.TempDir()}
	s.source = filepath.Join(s.art, "crate.blend")
	s.home.Scene(t, s.source, scene)
	_, s.build = s.home.Install(t, s.mailbox)
	s.Artist = artist.Start(t, s.screen, s.home, s.source)
	return s
}

func (s *studio) post() {
	s.t.Helper()
	data, err := api.Marshal(s.session)
	must(s.t, err)
	must(s.t, os.WriteFile(filepath.Join(s.mailbox, "new"), data, 0o600))
	must(s.t, os.Rename(filepath.Join(s.mailbox, "new"), filepath.Join(s.mailbox, observe.SessionFile)))
}

func (s *studio) channels() []string {
	names, _ := filepath.Glob(filepath.Join(s.mailbox, "*"+observe.ChannelSuffix)) // the pattern is sound
	return names
}

// record starts a session in an empty mailbox.
func (s *studio) record() {
	s.t.Helper()
	// Otherwise what Blender last said of the session before could pass for its joining this one.
	must(s.t, os.RemoveAll(filepath.Join(s.mailbox, observe.SessionFile)))
	s.Await("the add-on to be idle", func(now artist.Status) bool { return !now.Capturing })
	for _, name := range s.channels() {
		must(s.t, os.Remove(name))
	}
	s.session, s.taken = observe.Session{Recording: rand.Text(), Application: "blender", Key: rand.Text(), Expires: time.Now().Add(time.Hour).Unix()}, 0
	s.post()
	s.AwaitCapture()
}

// stop closes the session, and expects those changes before the goodbye.
func (s *studio) stop(want ...string) {
	s.t.Helper()
	s.session.Closing = true
	s.post()
	s.awaitGoodbye()
	s.expect(want...)
}

func (s *studio) awaitGoodbye() {
	s.t.Helper()
	s.screen.Await("the goodbye", func() bool { return len(s.said(observe.Goodbye)) > 0 })
}

// said returns the messages of a kind, having checked that all are signed, in order, and from the installed build.
func (s *studio) said(kind string) (found []observe.Message) {
	s.t.Helper()
	names := s.channels()
	if len(names) != 1 {
		s.t.Fatalf("the channels are %q, want one", names)
	}
	data, err := os.ReadFile(names[0])
	must(s.t, err)
	for i, line := range slices.Collect(bytes.Lines(data[:bytes.LastIndexByte(data, '\n')+1])) {
		m, err := s.session.Open(line)
		if err != nil || m.Sequence != int64(i+1) || m.Channel+observe.ChannelSuffix != filepath.Base(names[0]) {
			s.t.Fatalf("line %d: %v\n%s", i+1, err, line)
		}
		if i == 0 && (m.Kind != observe.Hello || m.Build != s.build || m.Version == "") {
			s.t.Fatalf("the first message is no hello from %s: %s", s.build, line)
		}
		if m.Kind == kind {
			found = append(found, m)
		}
	}
	return found
}

// expect waits for the next changes, each of which must start as given: see [studio.spell].
func (s *studio) expect(want ...string) []observe.Message {
	s.t.Helper()
	var changes []observe.Message
	s.screen.Await(fmt.Sprintf("the changes %q", want), func() bool {
		changes = s.said(observe.Edit)[s.taken:]
		return len(changes) >= len(want)
	})
	s.taken += len(changes)
	var got []string
	for _, m := range changes {
		s.check(m)
		got = append(got, s.spell(m))
	}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		s.t.Errorf("the changes are\n\t%s\nwant\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
	return changes
}

// spell gives a change as "VERB ARGUMENTS CHECK[ deduced]", or as "VERB of NAME: WHY" if it is unsupported.
func (s *studio) spell(m observe.Message) string {
	if m.Unsupported != "" {
		return fmt.Sprintf("%s of %s: %s", m.Verb, m.Subject.Name, m.Unsupported)
	}
	arguments := s.arguments(m)
	delete(arguments, "source")
	line := fmt.Sprint(m.Verb, " ", strings.Join(pairs(arguments), " "), " ", m.Check)
	if m.Deduced != nil {
		line += fmt.Sprint(" deduced", m.Deduced)
	}
	return line + "."
}

// arguments has a change's files too, with the art folder as the root "in" for those read and "out" for those written.
func (s *studio) arguments(m observe.Message) (all map[string]any) {
	must(s.t, api.Unmarshal(m.Arguments, &all))
	for root, files := range map[string]map[string]string{"in:": m.Reads, "out:": m.Writes} {
		for name, file := range files {
			all[name] = root + strings.TrimPrefix(strings.TrimPrefix(file, s.art), "/")
		}
	}
	return all
}

func pairs(arguments map[string]any) (all []string) {
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		text, ok := arguments[name].(string)
		if !ok {
			data, _ := api.Marshal(arguments[name]) // it was JSON
			text = string(data)
		}
		all = append(all, name+"="+text)
	}
	return all
}

// check holds a change to what the recorder takes, to what a verified step needs, and to its contract if it has one.
func (s *studio) check(m observe.Message) {
	s.t.Helper()
	for _, state := range []api.JSON{m.Before, m.After} {
		change := &observe.Change{Verb: m.Verb, Document: m.Document, Arguments: m.Arguments, Deduced: m.Deduced, Check: m.Check, Unsupported: m.Unsupported}
		o := observe.Observation{Application: "blender", Source: observe.Adapter, Kind: observe.Changed, Subject: m.Subject, State: state, Change: change}
		must(s.t, o.Check())
	}
	if m.Unsupported != "" {
		return
	}
	if m.Subject.Type == "" || m.Subject.ID == "" || m.Document == "" || m.Check == observe.Passed && bytes.Equal(m.Before, m.After) {
		s.t.Errorf("%s lacks a subject, a document or two states: %+v", m.Verb, m)
	}
	if contract, ok := contracts.Find("blender." + m.Verb); ok {
		compiled, err := contracts.Compile(contract)
		must(s.t, err)
		arguments, err := api.Marshal(s.arguments(m))
		must(s.t, err)
		_, err = compiled.Bind(arguments)
		must(s.t, err)
	}
}
