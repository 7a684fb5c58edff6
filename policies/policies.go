// Package policies embeds the default bundle. See package engine for its layout.
package policies

import "embed"

// Default is the bundle with the team profile.
//
//go:embed actions.yaml data.yaml who.cedar fabric lib profile schemas
var Default embed.FS

// Regal is the linter's configuration, which is no part of a bundle.
//
//go:embed .regal/config.yaml
var Regal string

// ProfileFile is the one file of the bundle that differs between profiles.
const ProfileFile = "profile/data.yaml"

// Profile returns the text of [ProfileFile] that chooses a profile.
func Profile(name string) string {
	return "# One of the profiles in ../data.yaml.\nname: " + name + "\n"
}
