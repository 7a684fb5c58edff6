// Package blender holds the Python that runs inside Blender: the provider's, and the add-on that records an artist's work.
package blender

import "embed"

// Start is the file in [Python] that Blender is told to run.
const Start = "start.py"

// Python is all of the provider's.
//
//go:embed start.py fabric_blender/*.py
var Python embed.FS

// The parts of [Capture].
const (
	// Addon is the add-on's folder.
	Addon = "fabric_capture"
	// Install is the script that puts it among the user's add-ons.
	Install = "install.py"
)

// Capture is the add-on and its installer.
//
//go:embed install.py fabric_capture/*.py
var Capture embed.FS
