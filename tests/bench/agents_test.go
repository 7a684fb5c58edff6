package bench

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/agents/provider/file"
	"github.com/fabric-intelligence/fabric/agents/provider/image"
	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/credential"
	"github.com/fabric-intelligence/fabric/attestors/seal"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

// runAgent runs the real agent in this process, to see its steps.
func runAgent(b *testing.B, home *rig.Home, onStep func(worker.Step, api.Lease)) (stop func()) {
	ctx, cancel := context.WithCancel(b.Context())
	var running sync.WaitGroup
	running.Go(func() {
		check(0, worker.Run(ctx, home.AgentHome(), worker.Options{Providers: []provider.Provider{file.New(), image.New()}, OnStep: onStep}))
	})
	return func() { cancel(); running.Wait() }
}

// BenchmarkDispatch times, one operation at a time, from sending the request that makes
// it allowed (a read's submission, a write's approval) to the agent starting it.
func BenchmarkDispatch(b *testing.B) {
	eachStore(b, func(b *testing.B, home *rig.Home, _ *rig.Process) {
		started, sent := make(chan time.Time, 1), make(chan bool, 1)
		defer runAgent(b, home, func(step worker.Step, _ api.Lease) {
			switch step {
			case worker.StepStarted:
				started <- time.Now()
			case worker.StepSent:
				sent <- true
			default:
			}
		})()
		ctx, operator, reviewer := b.Context(), home.As("operator").Client(), home.As("reviewer")
		approver := reviewer.Client()
		var reads, writes sample
		timed := func(s *sample, client *api.Client, action api.Action) {
			asked := time.Now()
			check(client.Do(ctx, action))
			s.latencies = append(s.latencies, (<-started).Sub(asked))
			<-sent
		}
		for i := range 200 {
			timed(&reads, operator, read)

			arguments := fmt.Appendf(nil, `{"source":"in:badge.png","dest":"out:%d.png","width":8}`, i)
			d := check(operator.Do(ctx, api.Submit{Calls: []api.Call{{Capability: "image.resize", Arguments: arguments}}}))
			_, _ = <-started, <-sent // its dry run
			var held record.Request
			check(0, approver.Get(ctx, record.KindRequest, d.Request, &held))
			approval := record.Approval{Scope: reviewer.Scope(), Requests: map[string]record.Approving{held.ID: {Digest: held.Digest, Subjects: held.Subjects}}}
			timed(&writes, approver, api.Approve{Request: held.ID, Sealed: api.Sealed{Evidence: check(reviewer.Key.Seal(approval, seal.About(held.ID, held.Digest)))}})
		}
		for name, s := range map[string]sample{"read": reads, "write": writes} {
			slices.Sort(s.latencies)
			b.ReportMetric(s.percentile(50), name+"-p50-ms")
			b.ReportMetric(s.percentile(99), name+"-p99-ms")
		}
	})
}

// BenchmarkIdleAgents reports the plane's largest resident size while 2,000 agents poll
// through a whole cycle. They are stand-ins that enrol, report and poll for real.
func BenchmarkIdleAgents(b *testing.B) {
	const agents = 2000
	eachStore(b, func(b *testing.B, home *rig.Home, plane *rig.Process) {
		var invited struct {
			Invitation string `json:"invitation"`
		}
		home.Fabric("invite", "idle", "--role", "agent", "--count", strconv.Itoa(agents), "--json").Exits(0).JSON(&invited)
		ctx, cancel := context.WithCancel(b.Context())
		var polling sync.WaitGroup
		defer polling.Wait()
		defer cancel()
		invitee := check(credential.Present(ctx, plane.URL, api.Default, check(credential.ParseInvitation(invited.Invitation))))
		health := record.Health{Roots: []record.RootOffer{{Name: "art", Writable: true}}, Providers: []record.ProviderHealth{{Name: "file", Build: "stand-in", Healthy: true}}}
		digest := check(health.Digest())
		for i := range agents {
			c := invitee.Credential(fmt.Sprint("idle-", i), check(seal.GenerateKey(seal.Ed25519)))
			check(invitee.Join(ctx, c))
			client := c.Client()
			check(client.Do(ctx, api.ReportHealth{Sealed: api.Sealed{Evidence: check(c.Key.Seal(record.Report{Scope: c.Scope(), Health: health}, seal.About(c.Name, digest)))}}))
			polling.Go(func() {
				for err := error(nil); err == nil; {
					_, err = client.Poll(ctx, api.Poll{Nonce: rand.Text(), Size: int64(i), Health: digest})
				}
			})
		}
		var resident float64
		for range 20 {
			time.Sleep(2 * time.Second)
			resident = max(resident, residentBytes(plane.URL))
		}
		if online := check(home.As("admin").Client().Status(ctx)).AgentsOnline; online < agents {
			b.Fatalf("only %d are online", online)
		}
		b.ReportMetric(resident/1e6, "resident-MB")
	})
}

func residentBytes(url string) float64 {
	response := check(http.Get(url + "/metrics")) //nolint:bodyclose // closed below, which the linter cannot see through check
	defer response.Body.Close()
	match := regexp.MustCompile(`\nprocess_resident_memory_bytes (\S+)`).FindSubmatch(check(io.ReadAll(response.Body)))
	return check(strconv.ParseFloat(string(match[1]), 64))
}
