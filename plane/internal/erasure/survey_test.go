package erasure

import (
	"fmt"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
)

func TestWhatOutdatesASurvey(t *testing.T) {
	receipt, other, run := api.DigestOf([]byte("receipt")), api.DigestOf([]byte("other")), api.Key{Kind: "run", ID: "r1"}
	s := &survey{blobs: map[api.Digest]bool{receipt: true}, used: map[api.Key]bool{run: true}}
	listing := func(digest api.Digest) []api.Write {
		return []api.Write{{Key: api.Key{Kind: "casebook"}, Value: fmt.Appendf(nil, `{"a":"sha256:","b":%q,"c":%q}`, other, digest)}}
	}
	for name, e := range map[string]api.Entry{
		"it is decided again": {Request: receipt},
		"it is cited":         {Evidence: []api.Digest{other, receipt}},
		"it is erased":        {Erases: []api.Digest{receipt}},
		"a record lists it":   {Writes: listing(receipt)},
		"its run is resumed":  {Writes: []api.Write{{Key: run}}},
	} {
		if !s.outdates(&e) {
			t.Errorf("the survey stands though %s", name)
		}
	}
	if s.outdates(&api.Entry{Request: other, Evidence: []api.Digest{other}, Erases: []api.Digest{other}, Writes: listing(other), Proposed: listing(receipt)}) {
		t.Error("an entry about something else outdates it")
	}
}

func TestAGrantIsNeededWhileItOrItsHeirStands(t *testing.T) {
	a, b := api.DigestOf([]byte("a")), api.DigestOf([]byte("b"))
	then := fmt.Appendf(nil, `{"digest":%q}`, a)
	for now, want := range map[string]bool{
		string(then): true,
		fmt.Sprintf(`{"digest":%q,"inherits":[%q]}`, b, a):        true,
		fmt.Sprintf(`{"digest":%q,"former":{"digest":%q}}`, b, a): true,
		fmt.Sprintf(`{"digest":%q}`, b):                           false,
		fmt.Sprintf(`{"digest":%q,"seal":%q}`, a, b):              false,
	} {
		if sameGrant(then, api.JSON(now)) != want {
			t.Errorf("%s: want %v", now, want)
		}
	}
}
