package planning

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

// modelVariable names a folder that Ollama can import, to be measured in place of SmolLM2-135M-Instruct.
const modelVariable = "FABRIC_BENCH_MODEL"

// BenchmarkPlanWithModel scores the tickets with a real model as the specialist in reasoning.
func BenchmarkPlanWithModel(b *testing.B) {
	card := serveModel(b)
	s := newStudio(b, "sqlite", heldOut)
	s.allowed(api.AddModel{Card: card})
	qualified := s.qualify(api.RoleReasoning)
	for _, role := range []string{api.RoleRecovery, api.RoleDrafting, api.RoleVerification} {
		s.qualify(role)
	}
	if !qualified {
		fmt.Println("It does not qualify in reasoning under the default policy. What follows is with advice.pass: 0.")
		s = newStudio(b, "sqlite", heldOut, "  pass: 80", "  pass: 0")
		s.allowed(api.AddModel{Card: card})
		if !s.qualify(api.RoleReasoning) {
			b.Fatal("it does not qualify with advice.pass: 0")
		}
	}
	marks := s.score()
	report(os.Stdout, marks)
	outcomes := map[string]int{}
	for _, m := range marks {
		c := m.plan.Consulted
		if outcomes[c.Outcome]++; c.Outcome != record.ByRules && c.Why != "" {
			fmt.Printf("%s: the advice is %s: %.200s\n", m.Key, c.Outcome, c.Why)
		}
	}
	fmt.Println("Tickets by the outcome of advice:", outcomes)
	for _, what := range []struct {
		measure
		unit string
	}{{right, "right"}, {whole, "whole"}, {invented, "invented"}, {calls, "calls"}} {
		b.ReportMetric(float64(total(marks, what.measure, "")), what.unit)
	}
	for _, m := range marks {
		if m.Kind == "complete" && m.Want.Family != "" && m.counts[calls] > 0 {
			fmt.Printf("%s is complete and of a known family, and rules could not read all of it: %d model calls\n", m.Key, m.counts[calls])
		}
	}
}

// serveModel returns a card that claims enough for each role's lane, so that only the test sets judge the model.
func serveModel(b *testing.B) api.ModelCard {
	rig.NeedOllama(b)
	name := "SmolLM2-135M-Instruct"
	if folder := os.Getenv(modelVariable); folder != "" {
		models := b.TempDir()
		for link, to := range map[string]string{rig.ChatModel: folder, rig.EmbedModel: filepath.Join(os.Getenv("FABRIC_TEST_MODELS"), rig.EmbedModel)} {
			if !filepath.IsAbs(to) {
				b.Fatalf("%s is not an absolute path", to)
			}
			if err := os.Symlink(to, filepath.Join(models, link)); err != nil {
				b.Fatal(err)
			}
		}
		name = filepath.Base(folder)
		b.Setenv("FABRIC_TEST_MODELS", models)
	}
	ollama, err := rig.ServeOllama(b)
	if err != nil {
		b.Fatal(err)
	}
	fmt.Printf("The model is %s, on one thread.\n", name)
	return api.ModelCard{
		Name: rig.ChatModel, API: api.Ollama, URL: ollama.URL, Location: api.Local, Context: 8192,
		Capabilities: map[string]float64{"plan": 0.6, "review": 0.6},
	}
}

func (s *studio) qualify(role string) bool {
	r := s.fabric("advice", "qualify", role)
	fmt.Print(r.Stdout)
	var result record.Specialist
	if err := s.client.Get(s.Context(), record.KindSpecialist, record.SpecialistID(role, rig.ChatModel), &result); err != nil {
		s.Fatalf("%v:\n%s", err, r.Stderr)
	}
	return result.State == record.Qualified
}
