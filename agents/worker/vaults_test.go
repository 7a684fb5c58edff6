package worker_test

import (
	"errors"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/agents/recorder/vault"
)

func TestARunningAgentShredsExpiredPicturesWhateverThePlaneSays(t *testing.T) {
	r := newRig(t)
	yesterday := func() time.Time { return time.Now().Add(-vault.Lifetime) }
	v, err := vault.In(r.home, yesterday).Open("r1")
	r.must(err)
	_, err = v.Put([]byte("frame"))
	r.must(err)

	r.start()
	r.logs("they are shredded, and the receipt is kept") // the stand-in has no recordings
	if _, _, err := v.Frames(); !errors.Is(err, vault.ErrNone) {
		t.Errorf("Frames = %v, want %v", err, vault.ErrNone)
	}
}
