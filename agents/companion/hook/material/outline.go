package material

import "strings"

// erasers are the programs whose every argument says what is lost.
const erasers = "rm rmdir unlink shred rimraf"

// Outline lists what a command runs, at every depth that [Command] reads: each program, each folder that it enters,
// and each file that it redirects or removes. What cannot be read is there whole, and an unknown variable by its name.
// An edit that leaves the outline as it was has changed none of these.
func Outline(text string) string {
	r := reader{outline: new(strings.Builder)}
	if r.script(text, call{}); r.exhausted {
		return text
	}
	return r.outline.String()
}

func (r *reader) note(words ...string) {
	if r.outline != nil {
		r.outline.WriteString(strings.Join(words, " ") + "\n")
	}
}
