// Command fabric-agent runs, on a workstation, the operations that a Fabric plane has allowed.
package main

import (
	"os"

	"github.com/fabric-intelligence/fabric/agents/cli"
)

func main() { os.Exit(cli.Main()) }
