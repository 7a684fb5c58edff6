package tools

import (
	"context"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/fabric-intelligence/fabric/agents/companion/packet"
)

func (s *server) addPacket() {
	add(s, &mcp.Tool{
		Name: "fabric_packet", Annotations: adds(),
		Description: "Give a change's statuses (Fabric Recorded, Evidence Complete, Fabric Verified) and blockers, as the plane computes them for this checkout. " +
			"Report only those that it lists. An attestor runs the checks; you cannot report one.",
		InputSchema: object(schema{
			"action":     choice("open: a new packet. move: take one to this checkout, after edits. status: only look.", "open", "move", "status"),
			"profile":    optional("To open: the named set of checks. By default policy has tracked (tests) and governed (build, lint, tests)."),
			"packet":     optional("For move and status: the id that open gave."),
			"repository": repository(),
		}, "action"),
	}, onPlane(s, s.packet))
}

type packetCall struct {
	scope
	Action  string `json:"action"`
	Profile string `json:"profile"`
	Packet  string `json:"packet"`
}

func (s *server) packet(ctx context.Context, p plane, in packetCall) (r packet.Report, _ error) {
	at, err := s.checkout(ctx, in.scope)
	switch opens := in.Action == "open"; {
	case err != nil:
		return r, err
	case opens && (in.Profile == "" || in.Packet != ""):
		return r, errors.New("open takes a profile, and no packet")
	case opens:
		return packet.Open(ctx, p, in.Profile, at)
	case in.Packet == "":
		return r, errors.New(in.Action + " needs packet, which is the id that open gave")
	case in.Profile != "":
		return r, errors.New(in.Action + " takes no profile: a packet keeps its first")
	case in.Action == "move":
		return packet.Move(ctx, p, in.Packet, at)
	default:
		return packet.Look(ctx, p, in.Packet, at)
	}
}
