// Package mailbox is the recorder's end of the adapters' contract, which [observe.Session] states.
//
// A line is trusted only as far as its signature and its place in its channel. Whatever is not taken becomes
// a refusal that quotes none of it, and costs no other line.
package mailbox

import (
	"context"
	"crypto/rand"
	"sync"
	"time"

	"github.com/fabric-intelligence/fabric/agents/recorder/feed"
	"github.com/fabric-intelligence/fabric/agents/worker/roots"
	"github.com/fabric-intelligence/fabric/api/observe"
)

const (
	// lookEvery is how late a message may be timed. Each look lists one small folder.
	lookEvery = 200 * time.Millisecond
	// sessionLife is how long adapters go on after the recorder has died, and renewEvery lets several renewals be late.
	sessionLife = 10 * time.Second
	renewEvery  = 2 * time.Second
	// maxSilence is long, since an application that is exporting or compiling sends no beat, and makes no edit.
	maxSilence = 30 * observe.BeatEvery * time.Second
	// goodbyeWait covers an adapter's look for the session, and its last read-back.
	goodbyeWait = 3 * time.Second
)

// awaited has, for the applications that Fabric has an adapter for, what to do if that is not heard from.
var awaited = map[string]string{
	"blender":   "no adapter has said hello; run `fabric-agent record install blender`, and start Blender again",
	"photoshop": "no adapter has said hello; the plug-in must be paired, and `fabric-agent run` running; see `fabric-agent record install photoshop`",
	"unity":     "no adapter has said hello; run `fabric-agent record install unity --project DIR`, and open that project",
}

// A Box hears one application's adapters, in one or more folders.
type Box struct {
	application string
	folders     []Folder
	session     observe.Session
	queue       *feed.Queue
	files       *files
	now         func() time.Time

	tails    map[tailKey]*tail
	channels map[string]*channel
	refusals map[string]*refusals
	// unwritable is whether the last renewal failed.
	unwritable bool
}

// Open empties the folders, and invites the application's adapters to a recording.
// A path in one of the roots is given as such.
func Open(q *feed.Queue, recording, application string, folders []Folder, in []roots.Root) *Box {
	b := &Box{
		application: application, folders: folders, queue: q, files: newFiles(q, in), now: time.Now,
		session: observe.Session{Recording: recording, Application: application, Key: rand.Text() + rand.Text()},
		tails:   map[tailKey]*tail{}, channels: map[string]*channel{}, refusals: map[string]*refusals{},
	}
	Empty(folders)
	switch next := awaited[application]; {
	case len(folders) == 0:
		b.report(observe.Waiting, "no project was found among the agent's roots; record again with --project DIR")
	case next != "":
		b.report(observe.Waiting, next)
	}
	b.renew(false)
	return b
}

// Watch hears the adapters until capturing ends. Then, unless patient has ended too, it asks them for what is
// pending and waits briefly. It reads what they had written by then, and empties the folders.
func (b *Box) Watch(capturing, patient context.Context) {
	var inviting sync.WaitGroup
	invited, withdraw := context.WithCancel(patient)
	inviting.Go(func() { b.invite(capturing, invited) }) // apart, since a look may have a large file to hash

	for b.look(capturing); pause(capturing); {
		b.look(capturing)
	}
	closing, cancel := context.WithTimeout(patient, goodbyeWait)
	defer cancel()
	for b.look(patient); b.anyOpen() && pause(closing); {
		b.look(patient)
	}
	withdraw()
	inviting.Wait()
	b.files.hasty = patient.Err() != nil
	b.look(context.WithoutCancel(patient))
	b.conclude()
	Empty(b.folders)
}

func pause(ctx context.Context) bool {
	select {
	case <-time.After(lookEvery):
		return true
	case <-ctx.Done():
		return false
	}
}

// invite keeps the session in the folders until invited ends, and marks it closing once capturing has.
func (b *Box) invite(capturing, invited context.Context) {
	renewals := time.NewTicker(renewEvery)
	defer renewals.Stop()
	for ended := capturing.Done(); ; b.renew(ended == nil) {
		select {
		case <-renewals.C:
		case <-ended:
			ended = nil
		case <-invited.Done():
			for _, f := range b.folders {
				f.remove(func(name string) bool { return name == observe.SessionFile })
			}
			return
		}
	}
}

func (b *Box) renew(closing bool) {
	s, failed := b.session, false
	s.Closing, s.Expires = closing, time.Now().Add(sessionLife).Unix()
	for _, f := range b.folders {
		failed = f.post(s) != nil || failed
	}
	switch {
	case failed && !b.unwritable:
		b.report(observe.Failed, "its mailbox cannot be written; check the folder's permissions, and the disk's free space")
	case !failed && b.unwritable:
		b.report(observe.Working, "")
	}
	b.unwritable = failed
}

// look takes the lines that are there now, or fewer if ctx ends.
func (b *Box) look(ctx context.Context) {
	began := b.now()
	for _, f := range b.folders {
		b.read(ctx, f)
	}
	for _, c := range b.channels {
		if ctx.Err() == nil && c.open() && began.Sub(c.heard) >= maxSilence {
			c.silent = true
			b.report(observe.Failed, "its adapter went silent without a goodbye, so the application crashed or hangs; start it again, and the recording goes on")
			if b.anyOpen() { // it has been started again already
				b.report(observe.Working, "")
			}
		}
	}
	b.reportRefusals(false)
}

func (b *Box) anyOpen() bool {
	for _, c := range b.channels {
		if c.open() {
			return true
		}
	}
	return false
}

// conclude says what the end of capture cut off.
func (b *Box) conclude() {
	for _, t := range b.tails {
		if t.length > 0 {
			b.refuse(errCutShort, 1)
		}
	}
	b.reportRefusals(true)
	if b.anyOpen() {
		b.report(observe.Failed, "capture ended before its adapter said goodbye, so the last edit may be missing")
	}
}

func (b *Box) report(condition observe.Condition, cause string) {
	b.queue.Put(observe.Reporting(b.application, observe.Adapter, condition, cause))
}
