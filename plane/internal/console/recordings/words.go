package recordings

import (
	"cmp"
	"strings"

	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
)

// A term is one of the plane's, in the words of someone who has not read the manual.
type term struct {
	tone        ui.Tone
	name, means string
}

var grades = map[observe.Grade]term{
	observe.Verified:    {ui.Good, "Verified", "The application said exactly what was done, and the result was checked. Only such a step may write in a rehearsal."},
	observe.Observed:    {ui.Warning, "Not verified", "The application said what was done, but that could not be checked. It can be in a graph, and cannot write in a rehearsal."},
	observe.Visual:      {ui.Plain, "Pictures only", "Something on the screen changed. It can never run."},
	observe.ContextOnly: {ui.Plain, "Context only", "Something was done, but exactly what is not known. It can never run."},
	observe.Unobserved:  {ui.Bad, "Not seen", "What was done at these times may be missing."},
}

// gapKinds are in the order in which they are shown.
var gapKinds = []string{record.ReviewGap, record.CapabilityGap, record.EvidenceGap}

var gapTerms = map[string]term{
	record.ReviewGap:     {name: "Steps to revise", means: "These do not make a graph as they stand. Revise or exclude them, and analyse again."},
	record.CapabilityGap: {name: "What Fabric cannot do yet", means: "What you did is known, but no qualified capability does it. Nothing goes to the Toolsmith until you send it."},
	record.EvidenceGap:   {name: "What was not seen well enough", means: "If the result needs it, put the cause right and record again."},
}

var sourceNames = map[observe.Source]string{
	observe.Adapter: "add-on", observe.Operation: "run through Fabric", observe.Readiness: "readiness check",
}

func sourceName(s observe.Source) string { return cmp.Or(sourceNames[s], string(s)) }

func applicationName(name string) string { return cmp.Or(name, "The recorder") }

var (
	conditionTones = map[observe.Condition]ui.Tone{observe.Waiting: ui.Waiting, observe.Working: ui.Good, observe.Failed: ui.Bad, observe.Ended: ui.Plain}
	reviewTones    = map[string]ui.Tone{record.Unreviewed: ui.Waiting, record.Confirmed: ui.Good, record.Revised: ui.Good, record.Excluded: ui.Plain}
	labelTones     = map[record.Label]ui.Tone{record.Seen: ui.Plain, record.Deduced: ui.Warning, record.Missing: ui.Bad}
)

var kindNames = map[observe.Kind]string{observe.Changed: "changed", observe.Used: "used", observe.Focus: "turned to", observe.Snapshot: "looked at", observe.Refusal: "refused:"}

// did words a line of activity. A source's health and an add-on's verb speak for themselves.
func did(a record.Activity) string {
	if a.Kind == observe.Health || a.Kind == observe.Changed && a.Source == observe.Adapter {
		return a.Says
	}
	return kindNames[a.Kind] + " " + a.Says
}

func subjectOf(o observe.Observation) string {
	return strings.TrimSpace(o.Subject.Type + " " + ui.Brief(o.Subject.Name, maxGlance))
}

// nextStep splits one of a gap's next steps into a line to type, if it starts with one, and the words after that.
// What can be done on these pages is put in words instead.
func nextStep(r record.Recording, next string) (line, words string) {
	command := func(verb string) string { return "fabric recording " + verb + " " + r.ID }
	next = strings.NewReplacer(
		command("analyse"), "analyse it again",
		command("delete"), "delete this recording",
		command("exclude")+" STEP ..., for those", "exclude the steps",
		command("revise")+" STEP name=value", "revise the step",
		command("revise")+" STEP ", "revise the last step, giving it ",
		command("triage")+" send GAP, to ask", "tick it, and send it to",
	).Replace(next)
	if !strings.HasPrefix(next, "fabric ") && !strings.HasPrefix(next, "fabric-agent ") {
		return "", ui.Sentence(next)
	}
	if i := strings.Index(next, ", "); i >= 0 {
		return next[:i], next[i:]
	}
	return next, ""
}
