package engine

import "github.com/fabric-intelligence/fabric/api"

// RecordingSettings are what the plane reads of data.recording. The gates read the rest.
type RecordingSettings struct {
	Lifetime api.Seconds `json:"lifetime"`
	Late     api.Seconds `json:"late"`
	Segments int         `json:"segments"`
	// Providers has the applications whose provider goes by another name.
	Providers map[string]string `json:"providers"`
	// Usable has the states in which a capability may be a step of a candidate.
	Usable  []string `json:"usable"`
	Sandbox struct {
		Lifetime api.Seconds `json:"lifetime"`
	} `json:"sandbox"`
}
