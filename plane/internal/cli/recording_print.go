package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
)

func recordingRow(r record.Recording) []string {
	analysis := cmp.Or(r.Analysis, new(record.Analysis))
	return []string{r.ID, string(r.State), r.Ticket, r.Requester, r.Agent, strings.Join(r.Applications, ", "), minute(r.Started), fmt.Sprint(r.Count), string(analysis.State)}
}

func (a *app) sayRecording(v record.TaskWorkspace, q api.StepQuery) {
	r := v.Recording
	a.say("%s: recording %s", r.State, r.ID)
	pictures := "on " + r.Agent + ": fabric-agent record pictures " + r.ID + " DIR"
	if r.Shredded != "" {
		pictures = "deleted; the receipt is " + r.Shredded.Short()
	}
	a.fields([]string{"ticket", r.Ticket}, []string{"by", r.Requester + ", on " + r.Agent}, []string{"started", minute(r.Started)},
		[]string{"length", when(r.State != record.Running, r.Ends.Sub(r.Started).Round(time.Second).String())},
		[]string{"observations", fmt.Sprint(r.Count)}, []string{"pictures", when(r.Pictures, pictures)})
	if r.State != record.Running && r.State != record.Stopped {
		a.say("Its content was erased.")
		return
	}
	a.saySources(v)
	if a.say(""); len(v.Steps) == 0 {
		a.say("There is no step%s.", when(v.Tally.Steps > 0, " like that"))
	} else {
		a.sayRecordedSteps(v.Steps)
	}
	if shown := q.Skip + len(v.Steps); shown < v.Total {
		a.say("There are %d more: add --skip %d", v.Total-shown, shown)
	}
	for _, h := range v.Handoffs {
		a.say("Step %d hands %s (%s) to step %d.", h.From, h.Name, h.Digest.Short(), h.To)
	}
	a.sayRecordingNext(v)
}

func (a *app) saySources(v record.TaskWorkspace) {
	rows := [][]string{{"APPLICATION", "SOURCE", "HEALTH", "SEEN", "NOTE"}}
	for _, application := range v.Applications {
		for _, s := range application.Sources {
			note := phrases(s.Cause, when(s.Refused > 0, fmt.Sprint(s.Refused, " refused")))
			if s.Source == observe.Readiness && len(application.Snapshots) > 0 {
				note = phrases(note, "a readiness check, and no step: "+gist(string(application.Snapshots[0].State), 120))
			}
			rows = append(rows, []string{cmp.Or(application.Name, "-"), string(s.Source), string(s.Condition), fmt.Sprint(s.Observations), note})
		}
	}
	if len(rows) > 1 {
		a.say("")
		a.table(rows...)
	}
	since := func(t api.Time) time.Duration { return t.Sub(v.Recording.Started).Round(time.Second) }
	for _, o := range v.Outages {
		span := fmt.Sprint("at ", since(o.From))
		switch {
		case o.Until == 0:
			span = fmt.Sprint("from ", since(o.From), " on")
		case o.Until != o.From:
			span = fmt.Sprint("from ", since(o.From), " to ", since(o.Until))
		}
		a.say("%s: %s %s: %s", observe.Unobserved, strings.TrimSpace(o.Application+" "+string(o.Source)), span, o.Cause)
	}
}

func (a *app) sayRecordedSteps(steps []record.RecordedStep) {
	rows := [][]string{{"STEP", "DIGEST", "GRADE", "REVIEW", "VERB", "OBJECT", "ARGUMENTS"}}
	var lowered []string
	for _, s := range steps {
		var arguments []string
		for _, argument := range s.Arguments {
			notes := phrases(when(argument.Label == record.Deduced, "deduced"), when(argument.Input != "", "input"))
			arguments = append(arguments, argument.Name+"="+gist(argumentText(argument), 40)+when(notes != "", " ("+notes+")"))
		}
		rows = append(rows, []string{
			strconv.Itoa(s.Number), s.Digest.Short(), string(s.Grade), s.Review, cmp.Or(s.Verb.Value, "?"), cmp.Or(s.Object.Value, "?"), strings.Join(arguments, " "),
		})
		if s.After.Source == observe.Adapter || s.After.Source == observe.Operation {
			lowered = append(lowered, when(len(s.Reasons) > 0, fmt.Sprintf("Step %d is not verified: %s.", s.Number, strings.Join(s.Reasons, "; "))))
		}
	}
	a.table(rows...)
	for _, line := range lowered {
		if line != "" {
			a.say("%s", line)
		}
	}
}

func argumentText(argument record.StepArgument) string {
	if argument.File != nil {
		return cmp.Or(string(argument.File.Path), argument.File.Name)
	}
	return cmp.Or(string(argument.Value), "?")
}

func (a *app) sayRecordedStep(s record.RecordedStep) {
	a.say("%s: step %d, %s", s.Review, s.Number, s.Digest.Short())
	state := func(o *observe.Observation) string {
		if o == nil {
			return ""
		}
		return strings.TrimSpace(o.Digest.Short() + " " + string(o.State))
	}
	a.fields([]string{"grade", string(s.Grade)}, []string{"because", strings.Join(s.Reasons, "; ")}, []string{"source", s.Application + " " + string(s.Source)},
		[]string{"operation", s.Operation}, []string{"reviewer", s.Reviewer}, []string{"before", state(s.Before)}, []string{"after", state(s.After)})
	a.sayMeaning(s.Meaning)
	if s.Original != nil {
		a.say("\nAs it was recorded:")
		a.sayMeaning(*s.Original)
	}
}

func (a *app) sayMeaning(m record.Meaning) {
	rows := [][]string{
		{"FIELD", "KNOWN", "VALUE"}, {"verb", string(m.Verb.Label), m.Verb.Value}, {"object", string(m.Object.Label), m.Object.Value},
		{"effect", string(m.Effect.Label), m.Effect.Value},
	}
	for _, argument := range m.Arguments {
		rows = append(rows, []string{"  " + argument.Name, string(argument.Label), argumentText(argument) + when(argument.Input != "", ", as the input "+argument.Input)})
	}
	a.table(rows...)
}

func (a *app) sayGaps(gaps []record.RecordingGap) {
	if len(gaps) == 0 {
		a.say("It has no gaps.")
	}
	for i, gap := range gaps {
		a.say("Gap %d (%s): %s", i+1, phrases(gap.Kind, gap.Application), gap.Says)
		steps := joined(gap.Steps, strconv.Itoa) + when(len(gap.Steps) > 0 && gap.Count > len(gap.Steps), fmt.Sprintf(", and %d more", gap.Count-len(gap.Steps)))
		fields := [][]string{{"steps", steps}, {"ready", when(gap.Ready, "it has qualified since; analyse again")}}
		triage := cmp.Or(gap.Triage, new(api.Triage))
		fields = append(fields, []string{"triage", map[string]string{
			api.Dismiss: "dismissed", api.RecordAgain: "to be recorded again", api.Send: "sent to the Toolsmith: fabric acquisition show " + triage.Acquisition,
		}[triage.Verdict]})
		for _, next := range gap.Next {
			fields = append(fields, []string{"next", when(triage.Verdict != api.Dismiss && triage.Verdict != api.Send && !gap.Ready, next)})
		}
		a.fields(fields...)
	}
}

func (a *app) sayRecordingNext(v record.TaskWorkspace) {
	id, c := v.Recording.ID, v.Candidate
	switch {
	case v.Recording.State == record.Running:
		a.say("Next, on %s: fabric-agent record stop", v.Recording.Agent)
	case c == nil && v.Tally.Reviews[record.Unreviewed] > 0:
		a.say("Next: fabric recording confirm|revise|exclude %s STEP, and then fabric recording analyse %[1]s", id)
	case c == nil || c.Stale:
		a.say("Next: fabric recording analyse %s", id)
	case c.Graph == nil:
		a.say("No step can run, so there is no graph.")
	case c.Registered == "":
		a.say("Next: fabric recording register %s", id)
	default:
		a.say("It is the graph %s. To rehearse it: fabric-attestor sandbox FILE --agent %s", c.Graph.Name, v.Recording.Agent)
	}
}
