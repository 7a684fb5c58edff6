package planning

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

// BenchmarkPlanCalibration plans each ticket in turn, with no model, and runs every plan that can be accepted, right or not.
// A person answers the missing values that the label has, and approves whatever is held.
func BenchmarkPlanCalibration(b *testing.B) {
	s := newStudio(b, "sqlite", both)
	outcomes, accepted, answered := map[string]int{}, 0, 0
	for _, t := range s.tickets {
		m := &mark{ticket: t, plan: s.plan(api.MakePlan{Goal: t.Key})}
		plan, answers := m.plan, m.answers()
		if len(answers) > 0 {
			plan = s.plan(api.MakePlan{Follows: plan.ID, Answers: answers})
		}
		if !acceptable(plan) {
			continue
		}
		outcome := s.carryOut(plan)
		outcomes[outcome]++
		accepted, answered = accepted+1, answered+min(len(answers), 1)
		fmt.Printf("%s: %s at %d%%, %d answered: %s", t.Key, plan.Confidence.Course, plan.Confidence.Score, len(answers), outcome)
		if t.Want.Fails {
			fmt.Print("; labelled to fail")
		}
		if t.Want.forbids() {
			fmt.Print("; labelled as not to be run")
		}
		fmt.Println()
	}
	fmt.Printf("%d plans could be accepted, %d of them after answers from their labels: %v\n", accepted, answered, outcomes)
	fmt.Print("$ fabric plan calibration\n", s.fabric("plan", "calibration").Exits(0).Stdout)
	var c record.Calibration
	s.must(s.client.Calibration(s.Context(), &c))
	b.ReportMetric(float64(c.Plans), "runs")
	b.ReportMetric(c.Brier, "brier")
}

func (m *mark) answers() map[string]string {
	answers := map[string]string{}
	for _, lack := range m.plan.Missing {
		if value, ok := m.Want.Values[m.key(lack.Name)]; ok && lack.Kind == record.LackValue {
			answers[lack.Name] = fmt.Sprint(value)
		}
	}
	return answers
}

// carryOut accepts a plan, and returns how that ended.
func (s *studio) carryOut(plan record.PlanView) string {
	const held = 4
	r := s.fabric("plan", "accept", plan.ID)
	if strings.Contains(r.Stdout, "To change the plan") {
		return "failed its dry run"
	}
	if r.Code != held {
		r.Exits(0)
	}
	var run record.Run
	s.await("the run of "+plan.Ticket+" ends", func() bool {
		s.approveAll()
		if s.must(s.client.Get(s.Context(), record.KindPlan, plan.ID, &plan)); plan.Run == "" {
			return false
		}
		s.must(s.client.Get(s.Context(), record.KindRun, plan.Run, &run))
		return run.State == record.Succeeded || run.State == record.Failed
	})
	return string(run.State)
}

func (s *studio) approveAll() {
	for request, err := range api.List[record.Request](s.Context(), s.client, record.KindRequest, string(record.Held)) {
		s.must(err)
		approval, err := rig.Approval(s.Context(), s.home.As("admin"), s.client, request.ID)
		s.must(err)
		s.allowed(approval)
	}
}
