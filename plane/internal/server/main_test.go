package server_test

import (
	"runtime/debug"
	"testing"

	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/policy"
)

func TestMain(m *testing.M) {
	// The worlds are many and short-lived.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(4 << 30) // the bundles that are kept come to 1 GiB
	engine.Vouch(policy.Shipped)  // as fabric does
	m.Run()
}
