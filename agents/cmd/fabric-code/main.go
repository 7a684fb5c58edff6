// Command fabric-code serves coding assistants with evidence about code, memory, hooks and the Foreman.
package main

import (
	"os"

	"github.com/fabric-intelligence/fabric/agents/companion/cli"
)

func main() { os.Exit(cli.Main()) }
