package user

import (
	"context"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
)

// AddEvidence admits a bundle, in as many decisions as its subjects need, and returns the last.
func (u *User) AddEvidence(ctx context.Context, bundle []byte) (api.Decision, error) {
	add := api.AddEvidence{Sealed: api.Sealed{Evidence: api.NewBlob(bundle)}}
	for {
		d, err := u.Ask(ctx, add)
		var output struct {
			Next int `json:"next"`
		}
		if err != nil || d.Verdict != api.Allow || json.Unmarshal(d.Output, &output) != nil || output.Next <= add.From {
			return d, err
		}
		add.From, add.Evidence.Data = output.Next, nil
	}
}
