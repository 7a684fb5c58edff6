// Command fabric-attestor watches an agent's smoke in a sandbox, and signs what it saw. It also runs
// a packet's checks, attests adapters and the sandboxes of rehearsals, and is a witness of logs.
package main

import (
	"os"

	"github.com/fabric-intelligence/fabric/attestors/program"
)

type app struct{ program.Program }

func main() {
	a := &app{program.Program{Role: "attestor"}}
	os.Exit(a.Main("Sign what was seen of an agent's smoke, a change's checks, a rehearsal's sandbox, an adapter's build or a log's checkpoints",
		a.enroll(), a.attest(), a.check(), a.adapter(), a.sandbox(), a.witness()))
}
