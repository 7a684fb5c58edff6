package replay

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
)

// compare holds a logged entry against the one that its bundle gives now.
// Another version of the engine is no fault as long as it agrees.
func compare(logged *step, again *api.Entry, bundle *engine.Bundle) error {
	again.Index, again.Engine = logged.index, logged.entry.Engine
	if text, err := api.Marshal(again); err == nil && bytes.Equal(text, logged.text) {
		return nil
	}
	what := difference(logged.entry, again, bundle)
	if logged.entry.Engine != engine.Version {
		return faultf("the entry names the engine %q, and does not replay under this one, %q: %s", logged.entry.Engine, engine.Version, what)
	}
	return faultf("%s", what)
}

// difference words the weightiest way in which two entries differ.
func difference(logged, again *api.Entry, bundle *engine.Bundle) string {
	says := fmt.Sprintf("the log says %s to %s by %s", logged.Verdict, logged.Action, logged.Principal)
	switch {
	case again.Failure != "":
		return fmt.Sprintf("%s, but it cannot be decided (%s): %s", says, again.Failure, again.Unmet[0].Detail)
	case logged.Verdict != again.Verdict:
		return fmt.Sprintf("%s, but the policy says %s; unmet: %s", says, again.Verdict, checklist(again, bundle))
	case !slices.Equal(logged.Unmet, again.Unmet):
		return fmt.Sprintf("the log gives as unmet: %s; but the policy gives: %s", checklist(logged, bundle), checklist(again, bundle))
	case !slices.EqualFunc(logged.Writes, again.Writes, sameWrite):
		return writesDifference(logged.Writes, again.Writes)
	case !slices.EqualFunc(logged.Proposed, again.Proposed, sameWrite):
		return "the entry lists proposed writes that its gate did not refuse"
	case !slices.Equal(logged.Erases, again.Erases) || !slices.Equal(logged.Covers, again.Covers):
		return "the entry erases otherwise than the decision does"
	case !bytes.Equal(logged.Output, again.Output):
		return fmt.Sprintf("the entry's output is %.200q, but the gate's is %.200q", logged.Output, again.Output)
	case logged.Resource != again.Resource:
		return fmt.Sprintf("the entry says that it is about %s, but it is about %s", logged.Resource, again.Resource)
	default:
		return "the entry is not spelt as the engine spells it"
	}
}

func checklist(e *api.Entry, bundle *engine.Bundle) string {
	var lines []string
	for _, line := range bundle.Decision(e, "").Unmet {
		if line.Detail != "" {
			line.Says += " (" + line.Detail + ")"
		}
		lines = append(lines, line.Says)
	}
	return cmp.Or(strings.Join(lines, "; "), "nothing")
}

func sameWrite(a, b api.Write) bool {
	return a.As == b.As && a.Key == b.Key && bytes.Equal(a.Value, b.Value)
}

func writesDifference(logged, again []api.Write) string {
	for _, w := range logged {
		i := slices.IndexFunc(again, func(due api.Write) bool { return due.Key == w.Key })
		if i < 0 {
			return fmt.Sprintf("the entry writes %s, which the decision does not", w.Key)
		}
		if !sameWrite(w, again[i]) {
			return fmt.Sprintf("the entry writes %s otherwise than the decision does", w.Key)
		}
	}
	for _, due := range again {
		if !slices.ContainsFunc(logged, func(w api.Write) bool { return w.Key == due.Key }) {
			return fmt.Sprintf("the entry leaves out the decision's write of %s", due.Key)
		}
	}
	return "the entry repeats or reorders the decision's writes"
}
