// Fabric is the plane and its command line.
package main

import (
	"os"

	"github.com/fabric-intelligence/fabric/plane/internal/cli"
)

func main() { os.Exit(cli.Main()) }
