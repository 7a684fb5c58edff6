// Package unity holds Fabric's package for the Unity editor, and states how the agent speaks to it. It also holds
// a second package, which reports an artist's edits to a recording: see [InstallCapture].
//
// The first adds one tool to MCP for Unity. A call of it carries only an action and a key. The rest is in
// the project's [Mailbox], in files that are named KEY and one of these endings:
//
//	.request  The agent writes it before the call. The package takes it by renaming it, and the agent withdraws
//	          it by deleting it. Only one of them can succeed, so a request is done at most once, however often
//	          the call is repeated, and one that was withdrawn was never begun.
//	.taken    What the package renamed it to.
//	.result   The package writes it whole, when it has saved all that it changed and has read that back.
//	.data     A file to import, or a picture that was taken.
package unity

import (
	"embed"
	"io/fs"
)

const (
	// Name is the package's, in a project's manifest.
	Name = "com.fabric-intelligence.editor"
	// Tool is the one that it adds.
	Tool = "fabric_editor"
	// Mailbox is a folder of the project that Unity does not import, and that source control ignores.
	Mailbox = "Library/Fabric"

	// Ping is the one action with no request. It succeeds if the package is loaded.
	Ping = "ping"
	// Saved is refused if any of its assets, or without those anything at all, has unsaved changes.
	Saved = "assets.saved"
)

// A Request has an action, which is [Saved] or a verb of the provider, and that verb's arguments.
type Request struct {
	Action    string         `json:"action"`
	Arguments map[string]any `json:"arguments"`
}

// A Result has one of its members.
type Result struct {
	// State is what was read. After a change it has "exists", and each argument as the editor now has it.
	State map[string]any `json:"state,omitzero"`
	// Refused says why nothing was saved, and Absent what the project lacks for that.
	Refused string `json:"refused,omitzero"`
	Absent  string `json:"absent,omitzero"`
	// Failed is an exception, before which something may have been saved.
	Failed string `json:"failed,omitzero"`
}

//go:embed package capture
var files embed.FS

// Package returns the package's files.
func Package() fs.FS {
	sub, _ := fs.Sub(files, "package") // the name is valid
	return sub
}
