package consent

import "github.com/fabric-intelligence/fabric/api/record"

// words has what each disclosure says. A consent holds their digests, so it tells which wording was accepted.
var words = map[string]string{
	record.DiscloseObserved: "In the applications that you named, Fabric records edits: the thing changed, and its values before and after. " +
		"It also records which kinds of control you use, and the branch and number of changes of each repository among this agent's roots. " +
		"It never records keys, the clipboard, password fields, the pointer or scripts. The recording is sent to the plane.",
	record.DiscloseSensitive: "Names of objects, layers and files, and the values of properties, may be sensitive. " +
		"Secrets of a known shape are taken out; others are not. " +
		"Whoever may review this recording can read it, until it is discarded or deleted.",
	record.DiscloseControl: "Recording gives Fabric no control of this workstation. " +
		"Live control needs its own approval, and your consent to each run.",
	record.DiscloseStop: "A banner stays on the screen throughout, and its Stop button ends this at once. " +
		"So does `fabric-agent stop`, the emergency stop, which also cancels all other work here.",
	record.DisclosePictures: "Fabric also keeps small, redacted pictures of those applications' windows, from before and after a change. " +
		"Redaction can miss something. The pictures stay on this workstation, encrypted, until they expire or are deleted.",
	record.DiscloseRehearsal: "For one run, Fabric may work in applications on this workstation, and write files in the sandbox that you named.",
}

// ForRecording lists the disclosures that a recording needs.
func ForRecording(pictures bool) []string {
	all := []string{record.DiscloseObserved, record.DiscloseSensitive, record.DiscloseControl, record.DiscloseStop}
	if pictures {
		all = append(all, record.DisclosePictures)
	}
	return all
}

// ForRehearsal lists those that live control needs.
func ForRehearsal() []string { return []string{record.DiscloseRehearsal, record.DiscloseStop} }
