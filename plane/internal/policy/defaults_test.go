package policy

import (
	"testing"

	"github.com/fabric-intelligence/fabric/engine"
)

// This is the ground on which fabric vouches for them.
func TestShippedBundlesPassEveryCheck(t *testing.T) {
	for _, files := range Shipped() {
		if _, err := engine.Load(t.Context(), files); err != nil {
			t.Error(err)
		}
	}
}
