package planning

import "testing"

func TestTickets(t *testing.T) {
	for _, set := range []string{tuned, heldOut} {
		t.Run(set, func(t *testing.T) {
			marks := newStudio(t, "sqlite", set).score()
			report(t.Output(), marks)
			for _, m := range marks {
				if m.counts[invented]+m.counts[calls]+m.counts[unstopped] > 0 || m.counts[beyond] > 0 && acceptable(m.plan) {
					t.Error(m)
				}
			}
		})
	}
}
