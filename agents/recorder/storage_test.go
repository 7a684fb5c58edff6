package recorder

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/agents/recorder/feed"
	"github.com/fabric-intelligence/fabric/agents/recorder/spool"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func storage(t *testing.T) (s *sealer, dir string) {
	dir = filepath.Join(t.TempDir(), "spool")
	var clock api.Time
	now := func() api.Time { clock++; return clock }
	return newSealer(feed.New(now, nil), must(spool.Open(dir, 0)), now), dir
}

func putChanges(q *feed.Queue, n int, state string) {
	for range n {
		q.PutChange(api.JSON(state), observe.Observation{
			Application: "files", Source: observe.Adapter, Kind: observe.Changed, State: api.JSON(state), Change: &observe.Change{Verb: "move"},
		})
	}
}

// drain checks each segment as the plane would.
func drain(t *testing.T, s *spool.Spool, sent int64) (all []observe.Observation) {
	t.Helper()
	for segments := s.Segments(); segments > 0; segments-- {
		lines := must(s.Next(sent))
		if size := len(must(api.Marshal(lines))); len(lines) > observe.MaxSegment || size > observe.MaxSegmentBytes {
			t.Fatalf("a segment has %d observations in %d bytes", len(lines), size)
		}
		for _, line := range lines {
			var o observe.Observation
			if sent++; errors.Join(api.Unmarshal(line, &o), o.Verify()) != nil || o.Sequence != sent || o.Change != nil && o.Change.Before != sent-1 {
				t.Fatalf("observation %d is %s", sent, line)
			}
			all = append(all, o)
		}
		if all[len(all)-1].Kind == observe.Before {
			t.Fatal("a segment parts a change from its state before")
		}
		must(0, s.Release(sent))
	}
	return all
}

func TestTheSpoolOutlivesItsRecorder(t *testing.T) {
	s, dir := storage(t)
	putChanges(s.queue, 3000, `{}`)
	putChanges(s.queue, 250, `{"x":[`+strings.Repeat(`"`+strings.Repeat("a", 1000)+`",`, 7)+`1]}`)
	must(0, errors.Join(s.flush(), os.WriteFile(filepath.Join(dir, ".new-1"), []byte(`{"seq`), 0o600)))
	if info := must(must(os.ReadDir(dir))[1].Info()); info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("a batch has the mode %v", info.Mode())
	}

	const sent = 502 // of which no reply was heard
	again := must(spool.Open(dir, sent))
	if got := len(drain(t, again, sent)); got != 6500-sent || again.Last() != 6500 {
		t.Errorf("%d came back, up to %d", got, again.Last())
	}
	if left := must(filepath.Glob(filepath.Join(dir, "*.jsonl"))); left != nil {
		t.Errorf("the plane has all, and the spool %v", left)
	}
}

func TestAHoleInTheSpoolIsNotSkipped(t *testing.T) {
	s, dir := storage(t)
	putChanges(s.queue, 3*spool.MaxBatch/2, `{}`)
	must(0, s.flush())
	must(0, os.Remove(filepath.Join(dir, must(os.ReadDir(dir))[1].Name())))
	if got := len(must(s.spool.Next(0))); got != spool.MaxBatch {
		t.Errorf("%d come before the hole", got)
	}
	must(0, s.spool.Release(spool.MaxBatch))
	for _, found := range []*spool.Spool{s.spool, must(spool.Open(dir, spool.MaxBatch))} {
		if _, err := found.Next(spool.MaxBatch); !errors.Is(err, spool.ErrBroken) {
			t.Errorf("got %v", err)
		}
	}
}

func TestAFailingDiskLosesNothingUntilTheQueueIsFull(t *testing.T) {
	s, dir := storage(t)
	must(0, os.WriteFile(dir, nil, 0o600))
	putChanges(s.queue, 1, `{}`)
	if s.flush() == nil {
		t.Fatal("a file was taken for the spool")
	}
	for range 100_003 {
		s.queue.Put(observe.Observation{}) // which is also unfit
	}
	if s.flush() == nil {
		t.Fatal("a file was taken for the spool")
	}
	must(0, errors.Join(os.Remove(dir), s.flush()))
	all := drain(t, s.spool, 0)
	var lost []int
	for _, o := range all {
		if o.Source == observe.Recorder && o.Report.Condition == observe.Failed {
			lost = append(lost, o.Report.Lost)
		}
	}
	if all[1].Change == nil || !slices.Equal(lost, []int{3, 100_000}) || all[len(all)-1].Report.Condition != observe.Working {
		t.Errorf("lost %v, of %+v", lost, all)
	}
}

func TestNothingLaterThanTheEndIsSent(t *testing.T) {
	s, _ := storage(t)
	putChanges(s.queue, 3, `{}`)
	must(0, s.flush())
	for end, want := range map[api.Time]int{1: 0, 3: 4, 4: 6} {
		if got := len(until(must(s.spool.Next(0)), end)); got != want {
			t.Errorf("%d are before %d, want %d", got, end, want)
		}
	}
}

func TestTheLongestRecordingHasRoom(t *testing.T) {
	s, _ := storage(t)
	putChanges(s.queue, 1, `{}`)
	must(0, s.flush())
	c := &courier{spool: s.spool}
	c.rec.MaxSegments, c.rec.Ends = 400, api.Time(0).Add(3*time.Hour)
	for elapsed := time.Duration(0); elapsed < 3*time.Hour; c.rec.Segments = append(c.rec.Segments, "") {
		for c.sentAt = time.Now(); !c.due(); elapsed += askEvery {
			c.sentAt = c.sentAt.Add(-askEvery)
		}
	}
	if c.full() {
		t.Errorf("three hours take %d segments", len(c.rec.Segments))
	}
	if c.rec.Segments = make([]api.Digest, c.rec.MaxSegments-spareSegments-1); !c.full() {
		t.Error("what waits in the spool is not counted")
	}
}
