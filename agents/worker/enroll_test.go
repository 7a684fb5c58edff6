package worker_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/agents/worker/journal"
	"github.com/fabric-intelligence/fabric/agents/worker/planetest"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

func TestEnrollChecksBeforeItUsesTheInvitation(t *testing.T) {
	rootAt := func(dir string) func(*rig, *worker.Enrolment) {
		return func(r *rig, e *worker.Enrolment) {
			e.Roots = []worker.Root{{Name: "x", Dir: filepath.Join(r.home, dir), ReadOnly: true}}
		}
	}
	for name, test := range map[string]struct {
		edit func(*rig, *worker.Enrolment)
		want string
	}{
		"a person's invitation":  {func(r *rig, e *worker.Enrolment) { e.Invitation = r.plane.Invite("person") }, "not an agent"},
		"a bad name":             {func(_ *rig, e *worker.Enrolment) { e.Name = "My PC" }, "not a name"},
		"overlapping roots":      {func(r *rig, e *worker.Enrolment) { e.Roots[0].Dir = r.in }, "overlap"},
		"a missing root":         {rootAt("../nowhere"), "does not exist"},
		"the home":               {rootAt("."), "would expose"},
		"the folder around it":   {rootAt(".."), "would expose"},
		"a fabric home's keys":   {rootAt("../identities"), "would expose"},
		"part of a plane's data": {rootAt("../plane/keys"), "would expose"},
	} {
		t.Run(name, func(t *testing.T) {
			r := unenrolledRig(t)
			r.write(r.home, "../identities/admin.json", "")
			r.write(r.home, "../plane/keys/log", "")
			e := r.enrolment()
			test.edit(r, &e)
			if _, err := worker.Enroll(t.Context(), r.home, e); err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("Enroll = %v, want %q", err, test.want)
			}
			r.plane.Change(func(s *planetest.State) {
				if len(s.Requests) > 0 {
					t.Errorf("the plane was asked for %v", s.Requests)
				}
			})
		})
	}
}

func TestEnrollAgainAfterALostReply(t *testing.T) {
	r := unenrolledRig(t)
	r.failing(api.Join{}, planetest.LoseReply, planetest.None)
	e := r.enrolment()
	if _, err := worker.Enroll(t.Context(), r.home, e); !errors.Is(err, api.ErrUnreachable) {
		t.Fatalf("Enroll = %v", err)
	}
	if d, err := worker.Enroll(t.Context(), r.home, e); err != nil || d.Index != 1 {
		t.Fatalf("Enroll = %+v, %v; want the first decision again", d, err)
	}
	r.start()
	r.do(hashing(), record.OutcomeSucceeded, "")
}

func TestADeniedJoinLeavesNothing(t *testing.T) {
	r := unenrolledRig(t)
	r.failing(api.Join{}, planetest.Deny)
	if d, err := worker.Enroll(t.Context(), r.home, r.enrolment()); err != nil || d.Verdict != api.Deny {
		t.Fatalf("Enroll = %+v, %v", d, err)
	}
	if left, err := os.ReadDir(r.home); err != nil || len(left) > 0 {
		t.Errorf("the home holds %v, %v", left, err)
	}
}

func TestALostJournalMeansEnrollingAgain(t *testing.T) {
	for name, lose := range map[string]func(path string) error{
		"removed": os.Remove,
		"emptied": func(path string) error { return os.Truncate(path, 0) },
		"garbled": func(path string) error { return os.WriteFile(path, make([]byte, 1<<16), 0o600) },
		"swapped": func(path string) error { return journal.Create(path, "another key") },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			if _, err := worker.Enroll(t.Context(), r.home, r.enrolment()); !errors.Is(err, worker.ErrEnrolled) {
				t.Fatalf("Enroll over a working enrolment = %v", err)
			}
			r.must(lose(filepath.Join(r.home, "agent-journal.db")))
			if err := worker.Run(t.Context(), r.home, r.options); !errors.Is(err, journal.ErrLost) {
				t.Fatalf("Run = %v", err)
			}
			_, err := worker.Enroll(t.Context(), r.home, r.enrolment())
			r.must(err)
			r.start()
			r.do(hashing(), record.OutcomeSucceeded, "")
		})
	}
}

func TestSetRootsKeepsOddNamesAndOtherSettings(t *testing.T) {
	r := newRig(t)
	r.write(r.home, "agent.yaml", "providers: []\n")
	roots := []worker.Root{{Name: "no", Dir: filepath.Join(r.in, "Été #1 [it's] {x}"), ReadOnly: true}}
	r.must(os.Mkdir(roots[0].Dir, 0o777))
	r.must(worker.SetRoots(r.home, roots))
	if s, err := worker.ReadStatus(t.Context(), r.home, r.options); err != nil || !slices.Equal(s.Roots, roots) || len(s.Providers) > 0 {
		t.Errorf("ReadStatus = %+v, %v", s, err)
	}
}
