// Package policy supplies the default bundle, and the schemas that tie a bundle's gates to the plane's actions.
package policy

import (
	"fmt"
	"os"

	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/policies"
)

// Files returns the bundle in dir or, without one, the default. A profile, if given, replaces the bundle's choice.
func Files(dir, profile string) (files engine.Files, err error) {
	if dir == "" {
		files = ownDefaults("team")
	} else {
		var root *os.Root
		if root, err = os.OpenRoot(dir); err != nil {
			return nil, fmt.Errorf("the policy folder: %w", err)
		}
		defer root.Close()
		files, err = engine.ReadFiles(root.FS())
	}
	if err == nil && profile != "" {
		files[policies.ProfileFile] = policies.Profile(profile)
	}
	return files, err
}
