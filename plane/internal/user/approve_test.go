package user

import (
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

func TestOnlyWhatWasSentIsSigned(t *testing.T) {
	replace := map[api.Path]api.Digest{"out:a.png": api.DigestOf(nil)}
	sealed := api.PlaneSealed{Seal: &api.Blob{Digest: api.DigestOf(nil)}}
	for name, c := range map[string]struct {
		sent, held api.Action
		same       bool
	}{
		"a chosen agent":            {api.Submit{}, api.Submit{Agent: "desk"}, true},
		"another agent":             {api.Submit{Agent: "desk"}, api.Submit{Agent: "press"}, false},
		"a file to replace":         {api.Submit{}, api.Submit{Replace: replace}, false},
		"an overwrite":              {api.Submit{Overwrite: true}, api.Submit{Overwrite: true, Replace: replace}, true},
		"an overwrite not asked of": {api.Submit{}, api.Submit{Overwrite: true, Replace: replace}, false},
		"a seal":                    {api.CreateCommission{}, api.CreateCommission{PlaneSealed: sealed}, true},
		"a wider scope":             {api.CreateCommission{}, api.CreateCommission{Commission: api.Commission{Runs: 9}, PlaneSealed: sealed}, false},
		"two contracts":             {api.InheritCapability{}, api.InheritCapability{Old: "a", New: "b"}, true},
		"another action":            {api.PilotCapability{}, api.PromoteCapability{}, false},
	} {
		body, err := api.Canonical(c.held)
		held := Held{Request: record.Request{Action: c.held.Action()}, Asked: api.Request{Body: body}}
		if got := held.is(c.sent); err != nil || got != c.same {
			t.Errorf("%s: got %t, %v", name, got, err)
		}
	}
}
