// Package cli is the fabric-code command.
package cli

import "github.com/fabric-intelligence/fabric/attestors/program"

type app struct{ program.Program }

// Main runs the command line, and returns its exit code.
func Main() int {
	a := &app{program.Program{Role: "code", HomeVariable: "FABRIC_CODE_HOME"}}
	return neverBlocking(a.Main("Tell a coding assistant what a change touches, and carry its hand-offs",
		a.index(), a.query(), a.callers(), a.impact(),
		a.hook(), a.install(), a.uninstall(),
		a.foreman(),
		a.join(), a.status(), a.mcp(), a.memory(), a.packet(), a.skill(),
	))
}
