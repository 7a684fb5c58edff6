package api

// The statuses of a packet, each of which needs those before it.
const (
	FabricRecorded   = "Fabric Recorded"
	EvidenceComplete = "Evidence Complete"
	FabricVerified   = "Fabric Verified"
)

// RecordPacket opens a packet under a profile of checks, or moves one to another revision.
type RecordPacket struct {
	Packet   string   `json:"packet" required:"false" maxLength:"63" doc:"Nothing opens one, which has this request's id."`
	Profile  string   `json:"profile" maxLength:"63" doc:"One under coding.profiles in the policy's data. A packet keeps its first."`
	Checkout Checkout `json:"checkout"`
}

// CheckPacket brings the result of one check, signed by whoever ran it.
type CheckPacket struct {
	Packet string `json:"packet" maxLength:"63"`
	Sealed
}

// VerifyPacket brings a verifier's signature on a packet as it is.
type VerifyPacket struct {
	Packet string `json:"packet" maxLength:"63"`
	Sealed
}

// JudgePacket asks for a packet's statuses. Its output is a [PacketStatus].
type JudgePacket struct {
	Packet   string    `json:"packet" maxLength:"63"`
	Checkout *Checkout `json:"checkout,omitzero" doc:"As it is now. Default: as the packet has it."`
}

// A PacketStatus is what a gate made of a packet.
type PacketStatus struct {
	Statuses []string  `json:"statuses"`
	Blockers []Blocker `json:"blockers" doc:"What stands between it and the next status."`
	Digest   Digest    `json:"digest" doc:"Of the packet, which a verifier signs."`
	Receipt  int64     `json:"receipt" doc:"The index of the decision that last changed it."`
}

// A Blocker is one check, or the verification, that does not count.
type Blocker struct {
	Check string `json:"check" doc:"Its name; or revision, profile or verification."`
	Cause string `json:"cause" enum:"missing,stale,failed,revoked"`
}

// The actions' names.

func (RecordPacket) Action() string { return "packet.record" }
func (CheckPacket) Action() string  { return "packet.check" }
func (VerifyPacket) Action() string { return "packet.verify" }
func (JudgePacket) Action() string  { return "packet.judge" }
