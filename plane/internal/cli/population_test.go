package cli

import (
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine/report"
)

func TestAShortfallNamesTheOtherLogs(t *testing.T) {
	r := &report.Report{LacksStart: true, LacksEnd: true}
	r.Verification.Origin, r.Verification.Closed, r.Verification.Previous = "fabric/a/default@2", true, &api.Predecessor{Number: 1}
	if got := shortfalls(r); len(got) != 2 || !strings.Contains(got[0], "--log 1") || !strings.Contains(got[1], "its log 3") {
		t.Errorf("got %q", got)
	}
}
