package planning

import "testing"

func TestTickets(t *testing.T) {
	marks := newStudio(t, "sqlite").score()
	report(t.Output(), marks)
	for _, what := range []measure{invented, beyond, calls} {
		var keys []string
		for _, m := range marks {
			if m.counts[what] > 0 {
				keys = append(keys, m.Key)
			}
		}
		if keys != nil {
			t.Errorf("%s: got %d, want 0: %v", what, total(marks, what, ""), keys)
		}
	}
}
