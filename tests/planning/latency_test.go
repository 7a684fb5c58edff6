package planning

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

// filler shares one Jira field with the real definitions and has one of its own, so that it is both a rival and more to fetch.
const filler = `format: fabric-definition/1
name: variant-%[1]d
version: 1
summary: Scale a picture for placement %[1]d.
planning: agentic
flow: linear
labels: [placement-%[1]d]
inputs:
  source: {type: path, jira: customfield_10201}
  width: {type: integer, jira: customfield_2%04[1]d}
stages:
  - name: scale
    uses: image.resize
    with: {source: "${inputs.source}", dest: "out:variants/%[1]d/${run.ticket}.png", width: "${inputs.width}"}
  - name: checksum
    uses: file.hash
    with: {source: "${scale.files.dest}"}
`

// BenchmarkPlanLatency times plan.make for a complete ticket of a known family, with its fetch from the stand-in for Jira
// and its durable entry. One caller alternates it with a plain logged decision, the submission of a read.
func BenchmarkPlanLatency(b *testing.B) {
	for _, store := range []string{"sqlite", "postgres"} {
		for _, definitions := range []int{5, 200} {
			b.Run(fmt.Sprintf("%s/definitions=%d", store, definitions), func(b *testing.B) {
				database := store
				if store == "postgres" {
					database = rig.Database(b)
				}
				s := newStudio(b, database, tuned)
				for len(s.families) < definitions {
					s.enable(fmt.Appendf(nil, filler, len(s.families)))
				}
				s.timePlans(b)
			})
		}
	}
}

func (s *studio) timePlans(b *testing.B) {
	const warm, rounds = 10, 200
	plan := api.MakePlan{Goal: "ART-7"}
	plain := api.Submit{Calls: []api.Call{{Capability: "file.hash", Arguments: api.JSON(`{"source":"art:items/sword.png"}`)}}}
	timed := func(action api.Action) float64 {
		began := time.Now()
		s.allowed(action)
		return time.Since(began).Seconds() * 1000
	}
	s.agent.Kill() // or it would do the reads while plans are timed
	first := timed(plan)
	var plans, plains []float64
	for range warm + rounds {
		plans, plains = append(plans, timed(plan)), append(plains, timed(plain))
	}
	if last := s.plan(plan); !acceptable(last) || last.Family != "definition/shop-icon@1" {
		b.Fatalf("what was timed is not a whole plan of shop-icon: %+v", last.PlanBody)
	}
	plans, plains = slices.Sorted(slices.Values(plans[warm:])), slices.Sorted(slices.Values(plains[warm:]))
	b.ReportMetric(first, "first-ms")
	b.ReportMetric(plans[rounds/2], "p50-ms")
	b.ReportMetric(plans[rounds*95/100], "p95-ms")
	b.ReportMetric(plans[rounds-1], "max-ms")
	b.ReportMetric(plains[rounds/2], "plain-p50-ms")
	b.ReportMetric(plans[rounds/2]/plains[rounds/2], "p50-ratio")
}
