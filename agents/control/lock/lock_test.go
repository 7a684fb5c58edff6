package lock_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/control/lock"
)

const holderHome = "FABRIC_TEST_LOCK_HOLDER"

func TestMain(m *testing.M) {
	if home := os.Getenv(holderHome); home != "" {
		l, err := lock.Take(home)
		if err == nil {
			err = l.Publish(lock.Hold{Fence: 7, Folder: "folder"})
			defer runtime.KeepAlive(l)
		}
		fmt.Println(err)
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestItIsHeldOnlyWhileItsProcessLives(t *testing.T) {
	home := t.TempDir()
	if _, ok := lock.Held(home); ok {
		t.Fatal("held in an empty home")
	}
	holder := exec.CommandContext(t.Context(), os.Args[0])
	holder.Env = append(os.Environ(), holderHome+"="+home)
	_, err := holder.StdinPipe()
	must(t, err)
	out, err := holder.StdoutPipe()
	must(t, err)
	must(t, holder.Start())
	said, _ := bufio.NewReader(out).ReadString('\n')
	if h, ok := lock.Current(home); !ok || h != (lock.Hold{Fence: 7, Folder: "folder"}) {
		t.Fatalf("got %v, %v; the holder said %s", h, ok, said)
	}
	if _, err := lock.Take(home); !errors.Is(err, lock.ErrTaken) {
		t.Fatalf("a second control: %v", err)
	}

	must(t, holder.Process.Kill())
	_ = holder.Wait()
	if fence, ok := lock.Held(home); ok {
		t.Fatalf("a dead process holds fence %d", fence)
	}
	next, err := lock.Take(home)
	must(t, err)
	defer func() { must(t, next.Release()) }()
	if fence, ok := lock.Held(home); ok {
		t.Fatalf("taking the lock brought back fence %d", fence)
	}
}

func TestProbesDisturbNobody(t *testing.T) {
	home := t.TempDir()
	var done atomic.Bool
	var probes sync.WaitGroup
	defer probes.Wait()
	defer done.Store(true)
	probes.Go(func() {
		for !done.Load() {
			lock.Held(home)
		}
	})
	for fence := int64(1); fence <= 50; fence++ {
		l, err := lock.Take(home)
		must(t, err)
		must(t, l.Publish(lock.Hold{Fence: fence}))
		if got, ok := lock.Held(home); !ok || got != fence {
			t.Fatalf("under fence %d: got %d, %v", fence, got, ok)
		}
		must(t, l.Release())
		if _, ok := lock.Held(home); ok {
			t.Fatalf("fence %d is held after its release", fence)
		}
	}
}
