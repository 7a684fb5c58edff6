package policy

import (
	"maps"
	"path"
	"slices"

	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/engine/workbench"
	"github.com/fabric-intelligence/fabric/policies"
)

// generated are the patterns of the files that follow from a release's code and its other files.
var generated = []string{OriginFile, "schemas/*/*/input.json", "lib/check/shipped_test.rego", "lib/fixture/known/data.yaml", "lib/fixture/shipped/data.yaml"}

func isGenerated(name string) bool {
	return slices.ContainsFunc(generated, func(pattern string) bool {
		matches, _ := path.Match(pattern, name) // each is well formed
		return matches
	})
}

// Upgrade merges this release's defaults into a draft. Base is the defaults that it descends from, or nil.
func Upgrade(base, draft engine.Files) (engine.Files, []workbench.Outcome, error) {
	next, err := Files("", "")
	if err != nil {
		return nil, nil, err
	}
	if OriginOf(draft).Defaults == Defaults().Digest {
		next[OriginFile] = draft[OriginFile] // a release that left the defaults alone is no reason for a new bundle
	}
	if base = maps.Clone(base); base != nil {
		if delete(base, OriginFile); draft[OriginFile] != "" {
			base[OriginFile] = draft[OriginFile]
		}
		// Whichever profile the base was exported with, the choice is the draft's.
		base[policies.ProfileFile] = next[policies.ProfileFile]
	} else if chosen, ok := draft[policies.ProfileFile]; ok {
		next[policies.ProfileFile] = chosen
	}
	merged, outcomes := workbench.Merge(base, draft, next, isGenerated)
	return merged, outcomes, nil
}
