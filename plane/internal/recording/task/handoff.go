package task

import (
	"cmp"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
)

// opened is the argument by which each change to a document names the file that it was opened from.
const opened = "source"

// Written is a file, with the step and the argument that wrote it.
type Written struct {
	observe.File
	Step     *Step
	Argument string
}

// Place identifies where a file is, whichever source saw it.
func Place(file observe.File) string { return cmp.Or(string(file.Path), file.ID) }

// foldHandoffs links each file that a step read to the latest step that wrote those very bytes or, if either could not be hashed, that place.
func (w *Workspace) foldHandoffs() {
	byDigest, byPlace, listed := map[api.Digest]Written{}, map[string]Written{}, map[[2]string]bool{}
	for _, step := range w.Steps {
		if step.Review == record.Excluded {
			continue
		}
		for name, file := range step.Files() {
			if file.Written {
				byDigest[file.Digest], byPlace[Place(file)] = Written{file, step, name}, Written{file, step, name}
				continue
			}
			from := byPlace[Place(file)]
			if same := byDigest[file.Digest]; file.Digest != "" && from.Digest != file.Digest && same.Step != nil {
				from = same
			}
			switch {
			case from.Step == nil, name == opened && from.Step.Document() == step.Document():
			case from.Digest != file.Digest && from.Digest != "" && file.Digest != "":
				step.Altered = from.Step
			default:
				if step.Takes == nil {
					step.Takes = map[string]Written{}
				}
				step.Takes[name] = from
				if link := [2]string{string(from.Step.ID), step.Document()}; !listed[link] {
					listed[link] = true
					w.Handoffs = append(w.Handoffs, record.Handoff{Digest: file.Digest, Name: file.Name, From: from.Step.Number, To: step.Number})
				}
			}
		}
	}
}
