package candidate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
)

// maxCalls is how many one operation has.
const maxCalls = 32

// arrange makes a part, which is one operation, of the calls on each working copy.
func (a *analysis) arrange(calls []*call) (parts [][]*call) {
	taken := map[api.Digest]bool{}
	at := map[[2]string]int{}
	for _, c := range calls {
		for _, from := range c.Takes {
			taken[from.Step.ID] = true
		}
		key := [2]string{c.Document(), c.contract.Provider}
		if _, known := at[key]; !known {
			at[key], parts = len(parts), append(parts, nil)
		}
		parts[at[key]] = append(parts[at[key]], c)
	}
	for i, part := range parts {
		if parts[i] = a.saved(withoutRepeats(part, taken)); len(parts[i]) > maxCalls {
			a.tooLong(parts[i])
			parts[i] = nil
		}
	}
	parts = slices.DeleteFunc(parts, func(part []*call) bool { return len(part) == 0 })
	if len(parts) > api.MaxNodes {
		a.ungraphable(fmt.Sprintf("they are %d operations, and a graph has %d", len(parts), api.MaxNodes), parts)
		return nil
	}
	return a.ordered(parts)
}

// ordered returns the parts as they were finished, except that one comes after those whose files it takes.
func (a *analysis) ordered(left [][]*call) (parts [][]*call) {
	slices.SortFunc(left, func(a, b []*call) int { return cmp.Compare(a[len(a)-1].Number, b[len(b)-1].Number) })
	unplaced := map[api.Digest]*call{} // by step, the first of its part
	for _, part := range left {
		for _, c := range part {
			unplaced[c.ID] = part[0]
		}
	}
	ready := func(part []*call) bool {
		for _, c := range part {
			for _, from := range c.Takes {
				if other := unplaced[from.Step.ID]; other != nil && other != part[0] {
					return false
				}
			}
		}
		return true
	}
	for len(left) > 0 {
		i := slices.IndexFunc(left, ready)
		if i < 0 {
			a.ungraphable("two documents each read a file that the other wrote, and a run opens each only once", left)
			return nil
		}
		for _, c := range left[i] {
			delete(unplaced, c.ID)
		}
		parts = append(parts, left[i])
		left = slices.Delete(left, i, i+1)
	}
	return parts
}

// withoutRepeats leaves out each save that a later one replaces before anything has read it. People save as they go.
func withoutRepeats(part []*call, taken map[api.Digest]bool) (kept []*call) {
	later := map[[2]string]bool{}
	for _, c := range slices.Backward(part) {
		file, saves := c.saves()
		key := [2]string{c.pin.Name, file.ID}
		if !saves || !later[key] || taken[c.ID] {
			kept = append(kept, c)
		}
		later[key] = later[key] || saves
	}
	slices.Reverse(kept)
	return kept
}

// saves returns the file that a call writes, if the call is there only to write it.
func (c *call) saves() (file observe.File, ok bool) {
	schema, _ := c.contract.Schemas()
	if len(c.contract.Targets) != 1 || len(c.contract.Edits) > 0 || !slices.Contains(schema.Required, c.contract.Targets[0]) {
		return file, false
	}
	for _, file := range c.Files() {
		if file.Written {
			return file, true
		}
	}
	return file, false
}

// saved returns a part without the changes after its last save, which a run would lose too.
func (a *analysis) saved(part []*call) []*call {
	end := len(part)
	for end > 0 && !part[end-1].writes() {
		end--
	}
	kept := part[:end:end]
	for _, c := range part[end:] {
		if c.contract.Effect == api.EffectWrite && len(c.contract.Targets) > 0 && len(c.contract.Sources) > 0 {
			a.gaps.add(a.unsaved(c), c.Step)
		} else {
			kept = append(kept, c)
		}
	}
	return kept
}

// writes reports whether a call names somewhere to write.
func (c *call) writes() bool {
	return slices.ContainsFunc(c.paths(), func(name string) bool {
		return slices.Contains(c.contract.Targets, name) || slices.Contains(c.contract.Folders, name)
	})
}

// paths returns the path arguments that a call was seen with, was given or must have.
func (c *call) paths() (names []string) {
	schema, _ := c.contract.Schemas()
	files, arguments := c.files(), c.Arguments()
	for _, name := range slices.Concat(c.contract.Sources, c.contract.Targets) {
		if _, seen := files[name]; seen || arguments[name] != nil || slices.Contains(schema.Required, name) {
			names = append(names, name)
		}
	}
	return names
}

func (c *call) files() map[string]observe.File { return c.After.Change.Files }
