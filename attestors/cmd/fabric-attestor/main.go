// Command fabric-attestor watches an agent's smoke in a sandbox, and signs what it saw. It is also a witness of logs.
package main

import (
	"os"

	"github.com/fabric-intelligence/fabric/attestors/program"
)

type app struct{ program.Program }

func main() {
	a := &app{program.Program{Role: "attestor"}}
	os.Exit(a.Main("Sign what was seen of an agent's smoke in a sandbox, or of a log's checkpoints", a.enroll(), a.attest(), a.witness()))
}
