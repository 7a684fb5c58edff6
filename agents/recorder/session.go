package recorder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/fabric-intelligence/fabric/agents/recorder/access"
	"github.com/fabric-intelligence/fabric/agents/recorder/feed"
	"github.com/fabric-intelligence/fabric/agents/recorder/mailbox"
	"github.com/fabric-intelligence/fabric/agents/recorder/pictures"
	"github.com/fabric-intelligence/fabric/agents/recorder/readiness"
	"github.com/fabric-intelligence/fabric/agents/recorder/vault"
	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
)

// askEvery is how soon a stop on the plane ends capture here.
const askEvery = 2 * time.Second

// A session is one process's part of a recording.
type session struct {
	*course
	*courier
	journal journal
	roots   []worker.Root
	// now is the plane's clock, as far as it has been counted on from the start.
	now func() api.Time
}

// run captures, calls blind once nothing is observed any more, and finishes the recording.
func (s *session) run(req Request, began func(Status), blind func()) (Status, error) {
	q := feed.New(s.now, []byte(s.journal.Key))
	sealer := newSealer(q, s.spool, s.now)
	if s.journal.Alive != 0 || s.spool.Last() > 0 {
		sealer.say(cmp.Or(s.journal.Alive, s.now()), died)
	}
	sealer.say(s.now(), observe.Report{Condition: observe.Working})

	mailbox.Empty(s.journal.Mailboxes)
	folders := s.mailboxes(req)
	s.journal.Mailboxes, s.journal.Alive = slices.Concat(folders...), s.now()
	if err := errors.Join(s.folder().write(s.journal), sealer.flush()); err != nil {
		return Status{}, fmt.Errorf("nothing was recorded: %w; mend that, and run the same command again", err)
	}
	defer time.AfterFunc(s.rec.Ends.Sub(s.now()), func() { s.end(ending{cause: "the recording's time is up"}) }).Stop()

	var sources, storage sync.WaitGroup
	if s.capturing.Err() == nil {
		s.startSources(&sources, q, folders)
		began(s.journal.Status)
	}
	storing, stored := context.WithCancel(s.keeping)
	storage.Go(func() { sealer.run(storing, s.Note) })
	storage.Go(func() { s.keepUp(storing) })

	<-s.capturing.Done()
	sources.Wait()
	blind()
	stored()
	storage.Wait()
	return s.conclude(sealer)
}

// died is the health of a recorder from when it was last known to be alive.
var died = observe.Report{Condition: observe.Failed, Cause: "the recorder ended without a stop, so what was done next was not observed; record that part again"}

// mailboxes returns each application's, in order.
func (s *session) mailboxes(req Request) (folders [][]mailbox.Folder) {
	for _, application := range req.Applications {
		if application != "unity" {
			folders = append(folders, []mailbox.Folder{mailbox.InHome(s.Station.Home(), application)})
			continue
		}
		var theirs []mailbox.Folder
		for _, project := range Projects(req.Projects, s.roots) {
			theirs = append(theirs, mailbox.InProject(project))
		}
		folders = append(folders, theirs)
	}
	return folders
}

// Projects returns the named Unity projects and those at or just below the top of a root, each once.
func Projects(named []string, roots []worker.Root) []string {
	all := slices.Clone(named)
	for _, root := range roots {
		for _, rel := range readiness.Shallow(root.Dir, mailbox.IsProject) {
			all = append(all, filepath.Join(root.Dir, rel))
		}
	}
	for i, project := range all {
		if resolved, err := filepath.EvalSymlinks(project); err == nil {
			all[i] = resolved
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func (s *session) startSources(sources *sync.WaitGroup, q *feed.Queue, folders [][]mailbox.Folder) {
	id, applications := s.journal.Recording, s.journal.Applications
	for i, application := range applications {
		box := mailbox.Open(q, id, application, folders[i], s.roots)
		sources.Go(func() { box.Watch(s.capturing, s.patient) })
	}
	// Blender draws its own controls, and accessibility has nothing of it to miss.
	if accessible := slices.DeleteFunc(slices.Clone(applications), func(name string) bool { return name == "blender" }); len(accessible) > 0 {
		sources.Go(func() { access.Watch(s.capturing, q, accessible) })
	}
	sources.Go(func() {
		checker := readiness.Checker{Home: s.Station.Home(), Options: s.Options, Roots: s.roots, Allows: s.Station.Allows}
		checker.Look(s.patient, q, "start")
		if <-s.capturing.Done(); s.patient.Err() == nil {
			checker.Look(s.patient, q, "stop")
		}
	})
	if !s.journal.Pictures {
		return
	}
	v, err := vault.Open(s.Station.Home(), id)
	if err != nil {
		s.Note("There will be no pictures: " + err.Error())
		for _, application := range applications {
			q.Put(observe.Reporting(application, observe.Pictures, observe.Failed, "the vault could not be opened; check the disk that has the agent's home"))
		}
		return
	}
	sources.Go(func() { pictures.Watch(s.capturing, q, applications, v) })
}

// keepUp sends what is due until ctx ends, and ends capture once the plane would keep no more of it.
func (s *session) keepUp(ctx context.Context) {
	for away, more := false, true; more; more = sleep(ctx, askEvery) {
		err := s.refresh(ctx)
		for sent := true; err == nil && sent && s.rec.State == record.Running && s.due(); {
			sent, err = s.send(ctx)
		}
		switch {
		case ctx.Err() != nil:
			return
		case erased(s.rec):
			s.end(ending{manner: discarding, cause: fmt.Sprintf("it was %s on the plane", s.rec.State)})
		case s.rec.State != record.Running:
			s.end(ending{cause: "it was stopped on the plane"})
		case err == nil && s.Station.Stopped(ctx):
			s.end(requests[haltRequest])
		case s.full():
			s.end(ending{fault: true, cause: "the recording is full, so capture ended; record the rest under another ticket"})
		case err != nil && !transient(err):
			s.end(ending{manner: abrupt, fault: true, cause: "the plane takes no more of this recording, so capture ended"})
			return
		case err != nil && !away:
			s.Note(fmt.Sprintf("Recording goes on, and waits on this disk: %v.", err))
		}
		away = err != nil
		s.journal.Observations, s.journal.Unsent, s.journal.Alive = s.rec.Count, s.unsent(), s.now()
		_ = s.folder().write(s.journal) // the one before is enough to go on from, and the sealer speaks of a failing disk
	}
}

// conclude drains the queue, or drops it, and finishes the recording.
func (s *session) conclude(sealer *sealer) (Status, error) {
	e := s.ending()
	s.journal.State, s.journal.Cause = Sending, e.cause
	var unstored error
	if s.keeping.Err() == nil {
		report := observe.Report{Condition: observe.Ended, Cause: e.cause}
		if e.fault {
			report.Condition = observe.Failed
		}
		unstored = sealer.flush()
		sealer.say(s.now(), report)
		if unstored = errors.Join(unstored, sealer.store()); unstored != nil {
			unstored = fmt.Errorf("the end of the recording is lost, since it could not be stored: %w", unstored)
		}
		s.journal.Unsent = s.unsent()
		_ = s.folder().write(s.journal) // finish writes it again, and says if it cannot
		j, err := s.finish(s.keeping, s.journal)
		if !j.State.unfinished() || s.keeping.Err() == nil {
			if e.fault {
				err = errors.Join(e, err)
			}
			return j.Status, errors.Join(unstored, err)
		}
	}
	s.journal.State, s.journal.Cause = Discarding, context.Cause(s.keeping).Error()
	if erased(s.rec) {
		s.journal.State = State(s.rec.State)
	}
	j, err := s.discard(context.WithoutCancel(s.keeping), s.journal)
	return j.Status, err
}
