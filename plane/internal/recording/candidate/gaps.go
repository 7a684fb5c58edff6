package candidate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/recording/task"
)

const (
	// maxListed is how many of a gap's steps it lists.
	maxListed = 100
	// maxGaps is more than anyone triages. Those after it are one gap.
	maxGaps = 200
)

// gaps gathers those that say the same into one, in the order in which they are first met.
type gaps struct {
	found []*record.RecordingGap
	same  map[[2]string]*record.RecordingGap
}

// add counts a step, if there is one, under a gap. Its digest is made of its first step's, which gives nothing away.
func (g *gaps) add(gap record.RecordingGap, step *task.Step) {
	if g.same == nil {
		g.same = map[[2]string]*record.RecordingGap{}
	}
	if step != nil {
		gap.Application, gap.Digest = step.After.Application, api.DigestOf([]byte(gap.Kind+string(step.ID)))
	}
	if len(g.found) >= maxGaps && g.same[[2]string{gap.Application, gap.Says}] == nil {
		gap = record.RecordingGap{
			Digest: gap.Digest, Kind: record.ReviewGap, Says: fmt.Sprintf("there are more than these %d gaps", maxGaps),
			Next: []string{"close some of the others, and analyse it again"},
		}
	}
	key := [2]string{gap.Application, gap.Says}
	if g.same[key] == nil {
		g.same[key], g.found = &gap, append(g.found, &gap)
	}
	same := g.same[key]
	if same.Count++; step != nil && len(same.Steps) < maxListed {
		same.Steps = append(same.Steps, step.Number)
	}
}

func (g *gaps) all() (all []record.RecordingGap) {
	for _, gap := range g.found {
		all = append(all, *gap)
	}
	return all
}

func (a *analysis) command(verb string) string {
	return "fabric recording " + verb + " " + a.recording.ID
}

// again is the plan to record again, after something has been put right.
func (a *analysis) again(first ...string) []string {
	start := "fabric-agent record start --ticket TICKET --app " + strings.Join(a.recording.Applications, " --app ")
	return append(first, a.command("delete")+", to use its ticket again", start)
}

func installing(application string) string {
	if slices.Contains([]string{"blender", "photoshop", "unity"}, application) {
		return fmt.Sprintf("fabric-agent record install %s, and start the application again", application)
	}
	return fmt.Sprintf("do that part through Fabric with `fabric run ... --ticket TICKET`, or in an application that has an adapter, which %s has not", application)
}

func (a *analysis) inexact(step *task.Step) *record.RecordingGap {
	remedy := installing(step.After.Application)
	if step.After.Source == observe.Adapter {
		remedy = "exclude it if the result does not need it, or find a way to do it that the adapter can follow"
	}
	return &record.RecordingGap{Kind: record.EvidenceGap, Says: step.Reasons[0], Next: a.again(remedy)}
}

func (a *analysis) unqualified(step *task.Step, c record.Capability) *record.RecordingGap {
	name := step.Capability()
	gap := &record.RecordingGap{Kind: record.CapabilityGap, Capability: name}
	switch _, shipped := contracts.TermsOf(name); {
	case c.State == record.Suspended:
		gap.Says, gap.Next = name+" is suspended", []string{"fabric capability resume " + name}
	case c.Version != 0 || shipped:
		gap.Says, gap.Next = name+" has not qualified in this workspace", []string{"fabric capability pilot " + name}
	default:
		gap.Says = "there is no capability " + name
		gap.Need = &api.Need{Words: strings.NewReplacer(".", " ", "_", " ", "-", " ").Replace(name)}
		gap.Next = []string{a.command("triage") + " send GAP, to ask the Toolsmith"}
	}
	gap.Next = append(gap.Next, a.command("analyse")+", once it has qualified")
	return gap
}

func (a *analysis) misfit(step *task.Step, err error) *record.RecordingGap {
	return &record.RecordingGap{
		Kind: record.ReviewGap, Says: fmt.Sprintf("the step does not fit %s: %.300s", step.Capability(), err),
		Next: []string{a.command("revise") + " STEP name=value, or exclude it", a.command("analyse")},
	}
}

func (a *analysis) unsaved(c *call) record.RecordingGap {
	return record.RecordingGap{
		Kind: record.ReviewGap, Says: "these changes are followed by no save or export that can run, so they would be lost",
		Next: []string{"close the gap of the save, if there is one; or " + a.command("revise") + " STEP " + c.contract.Targets[0] + "=ROOT:FILE", a.command("analyse")},
	}
}

func (a *analysis) tooLong(part []*call) {
	gap := record.RecordingGap{
		Kind: record.ReviewGap, Says: fmt.Sprintf("one document has %d steps, and one operation takes %d", len(part), maxCalls),
		Next: []string{a.command("exclude") + " STEP ..., for those that the result does not need", a.command("analyse")},
	}
	for _, c := range part {
		a.gaps.add(gap, c.Step)
	}
}

func (a *analysis) ungraphable(why string, parts [][]*call) {
	gap := record.RecordingGap{
		Kind: record.ReviewGap, Says: fmt.Sprintf("the steps do not make a graph: %.400s", why),
		Next: []string{"revise or exclude the steps", a.command("analyse")},
	}
	for _, c := range slices.Concat(parts...) {
		a.gaps.add(gap, c.Step)
	}
}

func (a *analysis) altered(step *task.Step) *record.RecordingGap {
	if step.Altered == nil {
		return nil
	}
	return &record.RecordingGap{
		Kind: record.EvidenceGap, Says: fmt.Sprintf("the file of step %d was changed by something unobserved before it was read, so it is an input", step.Altered.Number),
		Next: a.again("dismiss this if each run will be given that file, or record the application that changed it too"),
	}
}

// unobserved adds a gap for each outage that could have hidden a step, and for each application that was never heard from.
func (a *analysis) unobserved(w *task.Workspace) {
	add := func(application string, source observe.Source, at api.Time, says, remedy string) {
		a.gaps.add(record.RecordingGap{
			Digest: api.DigestOf(fmt.Append(nil, a.recording.ID, "/", application, "/", source, "/", at, "/", says)),
			Kind:   record.EvidenceGap, Application: application, Says: "unobserved: " + says, Next: a.again(remedy),
		}, nil)
	}
	operated, adapted := map[string]bool{}, map[string]bool{}
	for _, step := range w.Steps {
		operated[step.After.Application] = operated[step.After.Application] || step.Operation != ""
	}
	for _, application := range w.Applications {
		var heard, awaited bool
		for _, s := range application.Sources {
			spoke := s.Condition != observe.Waiting || s.Observations > 0
			if heard = heard || spoke; s.Source == observe.Adapter {
				adapted[application.Name], awaited = spoke, !spoke
			}
		}
		switch name := application.Name; {
		case operated[name] || !slices.Contains(a.recording.Applications, name):
		case awaited:
			add(name, observe.Adapter, 0, "its adapter was never heard from", installing(name))
		case !heard:
			add(name, observe.Recorder, 0, "nothing was seen of the application", "dismiss this if it was not used, or check its name")
		}
	}
	for _, outage := range w.Outages {
		context := outage.Source == observe.Accessibility || outage.Source == observe.Pictures
		if outage.Source != observe.Readiness && (!context || !adapted[outage.Application]) {
			add(outage.Application, outage.Source, outage.From, outage.Cause, "dismiss this if nothing was done meanwhile, or mend the cause")
		}
	}
}
