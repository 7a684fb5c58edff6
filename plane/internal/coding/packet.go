package coding

import (
	"cmp"
	"maps"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

type packetFacts struct {
	Packet transition.Row[record.Packet] `json:"packet"`
}

func (f *packetFacts) load(d *transition.Draft, id string) error {
	err := checkID("packet", id)
	if err == nil {
		f.Packet.Load(d, id)
	}
	return err
}

// withResults loads a packet, and cites the latest result of each of its checks.
func (f *packetFacts) withResults(d *transition.Draft, id string) error {
	err := f.load(d, id)
	for _, result := range slices.Sorted(maps.Values(f.Packet.Get().Checks)) {
		d.Cite(result)
	}
	return err
}

var recordPacket = transition.Action[api.RecordPacket, packetFacts]{
	AsGateSays: true,
	Gather: func(d *transition.Draft, r api.RecordPacket, f *packetFacts) error {
		return f.load(d, cmp.Or(r.Packet, d.ID()))
	},
}

var checkPacket = transition.Action[api.CheckPacket, packetFacts]{
	AsGateSays: true,
	Cites:      []record.Predicate{record.CheckResult{}},
	Gather: func(d *transition.Draft, r api.CheckPacket, f *packetFacts) error {
		d.Cite(r.Evidence.Digest)
		return f.load(d, r.Packet)
	},
}

var verifyPacket = transition.Action[api.VerifyPacket, packetFacts]{
	AsGateSays: true,
	Cites:      []record.Predicate{record.CheckResult{}, record.Verification{}},
	Gather: func(d *transition.Draft, r api.VerifyPacket, f *packetFacts) error {
		d.Cite(r.Evidence.Digest)
		return f.withResults(d, r.Packet)
	},
}

var judgePacket = transition.Action[api.JudgePacket, packetFacts]{
	Cites: []record.Predicate{record.CheckResult{}, record.Verification{}},
	Gather: func(d *transition.Draft, r api.JudgePacket, f *packetFacts) error {
		err := f.withResults(d, r.Packet)
		d.Cite(f.Packet.Get().Verification)
		return err
	},
}
