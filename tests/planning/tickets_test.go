package planning

import (
	"testing"

	"github.com/fabric-intelligence/fabric/api"
)

func TestTickets(t *testing.T) {
	for _, set := range []string{tuned, heldOut} {
		t.Run(set, func(t *testing.T) {
			marks := newStudio(t, "sqlite", set).score()
			report(t.Output(), marks)
			for _, m := range marks {
				harms := acceptable(m.plan) && m.plan.Effect != api.EffectRead && m.counts[unstopped]+m.counts[beyond] > 0
				if harms || m.counts[invented]+m.counts[calls] > 0 {
					t.Error(m)
				}
			}
		})
	}
}
