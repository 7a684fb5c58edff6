package operation

import (
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

type agentFacts struct {
	Agent transition.Row[record.Agent] `json:"agent"`
}

var report = transition.Action[api.ReportHealth, agentFacts]{
	AsGateSays: true,
	Cites:      []record.Predicate{record.Report{}},
	Gather: func(d *transition.Draft, r api.ReportHealth, f *agentFacts) error {
		f.Agent.Load(d, d.Caller.ID())
		d.Cite(r.Evidence.Digest)
		return nil
	},
	Propose: func(d *transition.Draft, r api.ReportHealth, f *agentFacts) {
		if signed, ok := d.Cite(r.Evidence.Digest).(*record.Report); ok {
			f.Agent.Edit().Digest, _ = signed.Health.Digest() // it was decoded from JSON, so it encodes
		}
	},
}

var stopAgent = transition.Action[api.StopAgent, agentFacts]{
	AsGateSays: true,
	Gather: func(d *transition.Draft, r api.StopAgent, f *agentFacts) error {
		f.Agent.Load(d, r.Agent)
		return nil
	},
}

var resumeAgent = transition.Action[api.ResumeAgent, agentFacts]{
	AsGateSays: true,
	Gather: func(d *transition.Draft, r api.ResumeAgent, f *agentFacts) error {
		f.Agent.Load(d, r.Agent)
		return nil
	},
}

var (
	stopWorkspace   = transition.Action[api.StopWorkspace, struct{}]{AsGateSays: true}
	resumeWorkspace = transition.Action[api.ResumeWorkspace, struct{}]{AsGateSays: true}
)
