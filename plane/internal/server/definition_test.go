package server_test

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/definition"
)

func definitionFile(name, planning, flow, rest string) api.AddDefinition {
	head := fmt.Sprintf("format: fabric-definition/1\nname: %s\nversion: 1\nplanning: %s\nflow: %s", name, planning, flow)
	return api.AddDefinition{File: "d.yaml", Source: head + rest, Pin: true}
}

func (w *world) define(name, planning, flow, rest string) record.DefinitionView {
	w.Helper()
	w.allowed(w.do("admin", definitionFile(name, planning, flow, rest)))
	return get[record.DefinitionView](w, name+"@1")
}

// compiled registers a definition's graph, and returns it as the plane compiled that file.
func (w *world) compiled(d record.DefinitionView) api.Graph {
	w.Helper()
	w.grant(api.RegisterGraph{File: "g.yaml", Source: d.File})
	g := get[record.GraphView](w, d.Graph).Compiled
	if g == nil || !definition.IsCompiled(g.Name) {
		w.Fatalf("the file is not of %s: %s%s", d.Graph, d.Fault, d.File)
	}
	return *g
}

// runnable takes a definition's graph as far as a person needs to run it.
func (w *world) runnable(d record.DefinitionView) string {
	w.Helper()
	w.compiled(d)
	w.grant(api.CheckGraph{Graph: d.Graph, Run: w.ran(api.StartRun{Graph: d.Graph, DryRun: true}, record.Succeeded).ID})
	return d.Graph
}

func inState(run record.RunView, state record.State) (nodes []string) {
	for name, end := range run.Nodes {
		if end.State == state {
			nodes = append(nodes, name)
		}
	}
	slices.Sort(nodes)
	return nodes
}

func blockedBy(d record.DefinitionView) (ids []string) {
	for _, line := range d.Blockers {
		ids = append(ids, line.ID)
	}
	return ids
}

func TestEveryKindOfDefinitionDoesTheSameWork(t *testing.T) {
	w, a, b := studio(t, setup{})
	a.write("in:a", "art")
	const first = `uses: file.copy, with: {source: "in:a", dest: "out:${inputs.name}"}`
	for planning, handler := range map[string]string{
		api.Deterministic: first, api.Agentic: `one_of: [{` + first + `}, {uses: file.copy, with: {source: "in:b", dest: "out:b"}}]`,
	} {
		for flow, after := range map[string]string{api.Linear: "", api.DAG: ", after: [check]"} {
			name := planning + "-" + flow
			d := w.define(name, planning, flow, `
inputs: {name: {type: string, default: `+name+`}}
stages:
  - {name: make, `+handler+`}
  - {name: check, uses: file.hash, with: {source: "${make.files.dest}"}, retries: 1}
  - {name: ship, uses: file.copy, with: {source: "${make.files.dest}", dest: "far:${inputs.name}"}`+after+`}`)
			w.allowed(w.do("admin", api.EnableDefinition{Definition: d.ID}))
			run := w.ran(api.StartRun{Graph: w.runnable(d)}, record.Succeeded)
			b.has(api.Path("far:"+name), "art")
			if got := inState(run, record.Succeeded); !slices.Equal(got, []string{"check", "make", "ship"}) {
				t.Errorf("%s ran %v", name, got)
			}
			if g := w.compiled(d); g.Effect != api.EffectWrite || !slices.Equal(g.Nodes[2].Needs, []string{"check", "make"}) {
				t.Errorf("%s compiled to %s", name, d.File)
			}
		}
	}
}

func TestALinearFlowGoesOnAfterASkippedStage(t *testing.T) {
	w, a, _ := studio(t, setup{})
	a.write("in:a", "art")
	const stages = `
inputs: {draft: {type: boolean, default: false}}
stages:
  - {name: draft, when: ["${inputs.draft}"], uses: file.copy, with: {source: "in:a", dest: "out:draft"}}
  - {name: check, uses: file.hash, with: {source: "${draft.files.dest}"}}
  - {name: final, uses: file.copy, replace: true, with: {source: "in:a", dest: "out:final"}`
	g := w.runnable(w.define("linear", api.Deterministic, api.Linear, stages+"}"))
	if got := inState(w.ran(api.StartRun{Graph: g}, record.Succeeded), record.Skipped); !slices.Equal(got, []string{"check", "draft"}) {
		t.Errorf("it skipped %v", got)
	}
	a.has("out:final", "art")
	a.has("out:draft", "")
	run := w.ran(api.StartRun{Graph: g, Inputs: map[string]api.JSON{"draft": api.JSON("true")}}, record.Succeeded)
	if got := inState(run, record.Skipped); got != nil || run.Nodes["final"].At < run.Nodes["check"].At {
		t.Errorf("its nodes ended so: %v", run.Nodes)
	}

	g = w.runnable(w.define("dag", api.Deterministic, api.DAG, stages+", after: [check]}"))
	if got := inState(w.ran(api.StartRun{Graph: g}, record.Succeeded), record.Succeeded); got != nil {
		t.Errorf("a DAG ran %v after a skipped stage", got)
	}
}

func TestAStageWithNoHandlerBlocksReadiness(t *testing.T) {
	w := newWorld(t, setup{})
	stages := func(work string) string {
		return "\nstages: [{name: ask, approval: Go on}, {name: paint" + work + "}, {name: tell, notify: Done.}]"
	}
	d := w.define("d", api.Deterministic, api.Linear, stages(""))
	enable := api.EnableDefinition{Definition: d.ID}
	says(t, w.denied("handlers")(w.do("admin", enable)).Detail, "these have none: paint")
	says(t, d.Fault, "stage paint: it has no typed handler")
	if d.State != record.Draft || d.Graph != "" || !slices.Equal(blockedBy(d), []string{"handlers"}) {
		t.Errorf("the draft is %+v", d)
	}

	const hash = `, uses: file.hash, with: {source: "in:a"}`
	if d = w.define("d", api.Deterministic, api.Linear, stages(hash)); !slices.Equal(blockedBy(d), []string{"capabilities"}) {
		t.Errorf("on a candidate it is blocked by %v", blockedBy(d))
	}
	a := w.station("a", "in")
	a.pilot("file.hash")
	w.allowed(w.do("admin", enable))
	if d = w.define("d", api.Deterministic, api.Linear, stages(hash)); d.State != record.Active || len(d.Blockers) > 0 || w.compiled(d).Effect != api.EffectRead {
		t.Errorf("added again, it is %+v", d)
	}
	w.denied("version")(w.do("admin", definitionFile("d", api.Deterministic, api.DAG, stages(hash))))

	a.before(failing(""))
	a.smoke("file.hash", record.Failed)
	await[record.Capability](w, record.KindCapability, "file.hash", record.Suspended)
	if d = get[record.DefinitionView](w, d.ID); d.State != record.Active || !slices.Equal(blockedBy(d), []string{"capabilities"}) {
		t.Errorf("on a suspended capability it is %s, and blocked by %v", d.State, blockedBy(d))
	}
	w.allowed(w.do("admin", api.DisableDefinition{Definition: d.ID}))
	w.denied("capabilities")(w.do("admin", enable))
}

func TestAGraphAsAStage(t *testing.T) {
	w, a, b := studio(t, setup{})
	a.write("in:a", "art")
	inner := w.register(`
inputs:
  name: {type: string, default: "$${x}"}
  more: {type: boolean, default: false}
nodes:
  pair:
    steps:
      second: &copy {uses: file.copy, with: {source: "in:a", dest: "out:${inputs.name}"}}
      first: {<<: *copy, with: {source: "${second.files.dest}", dest: "out:first"}}
  extra: {uses: file.hash, with: {source: "${first.files.dest}"}, when: "${inputs.more}"}
`)
	sole := w.define("sole", api.Deterministic, api.Linear, "\ninputs: {name: {type: string}}\nstages: [{name: all, graph: "+inner+"}]")
	if sole.Graph != inner || sole.File != "" || sole.Content.Stages[0].Digest != string(get[record.Graph](w, inner).Digest) {
		t.Errorf("with one stage it is %+v", sole)
	}

	for flow, after := range map[string][2]string{api.Linear: {}, api.DAG: {", after: [look]", ", after: [inner]"}} {
		d := w.define(flow, api.Deterministic, flow, `
stages:
  - {name: look, uses: file.list, with: {source: "in:."}}
  - {name: inner, graph: `+inner+after[0]+`}
  - {name: ship, uses: file.copy, with: {source: "${second.files.dest}", dest: "far:`+flow+`"}`+after[1]+`}`)
		pair := w.compiled(d).Nodes[1]
		if !slices.Equal(pair.Needs, []string{"look"}) || pair.Steps[0].Name != "second" {
			t.Errorf("%s compiled to %s", flow, d.File)
		}
		if got := inState(w.ran(api.StartRun{Graph: w.runnable(d)}, record.Succeeded), record.Skipped); !slices.Equal(got, []string{"extra"}) {
			t.Errorf("%s skipped %v", flow, got)
		}
		b.has(api.Path("far:"+flow), "art")
		a.has("out:${x}", "art")
		must(0, errors.Join(os.Remove(a.path("out:${x}")), os.Remove(a.path("out:first"))))
	}

	d := w.define("optional", api.Deterministic, api.Linear, `
stages:
  - {name: inner, graph: `+inner+`, when: ["${inputs.more}"]}
  - {name: look, uses: file.list, with: {source: "in:."}}`)
	if run := w.ran(api.StartRun{Graph: w.runnable(d)}, record.Succeeded); run.Nodes["pair"].State != record.Skipped || run.Nodes["look"].State != record.Succeeded {
		t.Errorf("with a false condition its nodes ended so: %v", run.Nodes)
	}

	for rest, want := range map[string]string{
		"stages: [{name: all, graph: g@1}, {name: first, notify: Done.}]":    "the stage first and the node first of g@1 (stage all) would have one name",
		"inputs: {name: {type: path}}\nstages: [{name: all, graph: g@1}]":    "stage all: the input name of g@1 has type: string",
		"inputs: {other: {type: string}}\nstages: [{name: all, graph: g@1}]": "stage all: g@1 has no input other",
	} {
		w.refused(http.StatusUnprocessableEntity, want)(w.do("admin", definitionFile("bad", api.Deterministic, api.Linear, "\n"+rest)))
	}
}

func TestStagesOnOneDocumentShareAnOperation(t *testing.T) {
	w := newWorld(t, setup{})
	inner := w.register(`family: iconic-item
nodes:
  two: {uses: file.copy, with: {source: "in:a", dest: "out:2"}}
  three: {uses: file.copy, with: {source: "in:a", dest: "out:3"}, after: two}
`)
	g := w.compiled(w.define("d", api.Deterministic, api.Linear, `
stages:
  - {name: one, uses: file.copy, with: {source: "in:a", dest: "out:1"}}
  - {name: inner, graph: `+inner+`}
  - {name: four, uses: file.copy, with: {source: "in:a", dest: "out:4"}}`))
	if len(g.Nodes) != 1 || len(g.Nodes[0].Steps) != 4 || g.Family != "iconic-item" {
		t.Errorf("it compiled to %+v", g)
	}
}

func TestCompilingAChoiceOfHandlers(t *testing.T) {
	w := newWorld(t, setup{})
	d := w.define("d", api.Agentic, api.Linear, `
stages:
  - name: work
    one_of:
      - {uses: file.hash, with: {source: "in:a"}}
      - uses: file.copy
        with: {source: "in:a", dest: "out:a"}
        rollback: {uses: file.copy, replace: true, with: {source: "in:old", dest: "out:a"}}`)
	workspace := must(w.plane.Workspace(t.Context(), api.Default)).Workspace
	compile := func(chosen map[string]int) (definition.Compiled, error) {
		return definition.Compile(t.Context(), workspace, *d.Content, chosen)
	}
	first, second := must(compile(nil)), must(compile(map[string]int{"work": 1}))
	if first.Graph.ID() != d.Graph || second.Graph.ID() == d.Graph || first.Graph.Effect != api.EffectRead || second.Graph.Effect != api.EffectWrite ||
		second.Graph.Nodes[0].Name != "work" || len(second.Graph.Nodes[0].Rollback) != 1 {
		t.Errorf("it compiled to:\n%s%s", first.File, second.File)
	}
	w.grant(api.RegisterGraph{File: "g.yaml", Source: second.File})
	if got := get[record.Graph](w, second.Graph.ID()).Digest; got != second.Digest {
		t.Errorf("its file registers as %s, want %s", got, second.Digest)
	}
	for want, chosen := range map[string]map[string]int{"it has no handler 3": {"work": 2}, "none of its stages": {"play": 0}} {
		_, err := compile(chosen)
		w.refused(http.StatusUnprocessableEntity, want)(api.Decision{}, err)
	}
}

func TestANoticeReachesAWebhook(t *testing.T) {
	r := newReceiver(t, "ops")
	w, a, _ := studio(t, setup{}, "webhooks: {}", "webhooks: {"+r.listed(api.TopicNotice)+"}")
	r.join(w)
	a.write("in:a", "art")
	g := w.runnable(w.define("d", api.Deterministic, api.Linear, `
stages:
  - {name: never, notify: Skipped., when: ["${run.id} == none"]}
  - {name: tell, notify: "<!channel> *Done*"}
  - {name: check, uses: file.hash, with: {source: "in:a"}}`))
	run := w.ran(api.StartRun{Graph: g, Ticket: "ART-9"}, record.Succeeded)
	if e := r.hears("run.notice", run.ID); e.Notice != "<!channel> *Done*" || e.Node != "tell" || e.Ticket != "ART-9" {
		t.Errorf("the event is %+v", e)
	}
	says(t, r.attempts[0].Text, "`&lt;!channel&gt; *Done*`")
	r.drained()
}

func TestADefinitionHasOneDigestHoweverItIsSpelt(t *testing.T) {
	w := newWorld(t, setup{})
	const stages = "\nstages:\n  - name: a\n    uses: image.resize%s\n    with: {source: \"in:a.png\", dest: \"out:a.png\", width: 8, background: 000000}\n"
	first := w.define("d", api.Deterministic, api.Linear, fmt.Sprintf(stages, ""))
	says(t, first.File, `background: "000000"`)
	pinned := definitionFile("d", api.Deterministic, api.Linear, fmt.Sprintf(stages, "@"+get[record.Capability](w, "image.resize").Digest.Short()))
	for _, source := range []string{
		"\ufeff" + strings.ReplaceAll(pinned.Source, "\n", "\r\n"), "$schema: definition.schema.json\n" + pinned.Source, string(must(api.Marshal(first.Content))),
	} {
		w.allowed(w.do("admin", api.AddDefinition{File: "d", Source: source}))
		if d := get[record.DefinitionView](w, first.ID); d.Digest != first.Digest || d.Graph != first.Graph {
			t.Errorf("this is another definition, of %s:\n%s", d.Graph, source)
		}
	}
	if other := w.define("d", api.Deterministic, api.Linear, strings.Replace(fmt.Sprintf(stages, ""), "8", "9", 1)); other.Graph == first.Graph {
		t.Errorf("another width is also %s", other.Graph)
	}
}

func TestAWrongDefinitionIsRefusedWithItsPlace(t *testing.T) {
	w := newWorld(t, setup{})
	const hash = `uses: file.hash, with: {source: "in:a"}`
	refuses := func(r api.AddDefinition, want string) {
		t.Helper()
		w.refused(http.StatusUnprocessableEntity, want)(w.do("admin", r))
	}
	for rest, want := range map[string]string{
		"":                                    "d.yaml: stages is missing",
		"stages: []":                          "d.yaml:6: stages must have at least 1",
		"stages: [7]":                         "stage 1: it must be a mapping",
		"stages:\n- name: a\n  use: x":        `d.yaml:8: stage a: unknown key "use"; did you mean "uses"?`,
		"stages: [{name: A}]":                 `stage A: name cannot be "A"`,
		"stages: [{name: a, when: }]":         "stage a: when is empty",
		"stages: [{name: a, when: x}]":        "stage a: when must be a list",
		"stages: [{name: a, retries: 9}]":     "stage a: retries must be at most 5",
		"stages:\n- name: a\n- name: a":       "d.yaml:8: stage a: an earlier stage has that name",
		"stages: [{name: a, after: [a]}]":     "remove after, or set flow: dag",
		"stages: [{name: a, uses: file.has}]": `stage a: there is no capability "file.has"; did you mean "file.hash"?`,
		"stages: [{name: a, graph: g}]":       "write NAME@VERSION",
		"stages: [{name: a, graph: g@1}]":     `stage a: there is no graph "g@1"`,

		"stages: [{name: a, one_of: [{" + hash + "}]}]":                      "set planning: agentic",
		"stages: [{name: a, notify: Done., " + hash + "}]":                   "stage a: it has notify and uses; keep one",
		"stages: [{name: a, notify: Done., hold: true}]":                     "stage a: hold does not go with notify",
		"stages: [{name: a, rollback: 1, " + hash + "}]":                     "stage a: rollback takes uses",
		"stages: [{name: a, uses: file.hash, with: {sorce: \"in:a\"}}]":      `d.yaml:6: stage a: file.hash has no argument "sorce"`,
		"stages: [{name: a, uses: file.hash, with: {source: \"${b.x}\"}}]":   `stage a: there is no stage "b"`,
		"stages: [{name: a}]\nskills: [cards]":                               `d.yaml:7: there is no skill "cards"`,
		"stages: [{name: a}]\nlanes: {art: fast}":                            `unknown key "art" in lanes; choose from reasoning, recovery, verification`,
		"stages: [{name: a}]\nlanes: {recovery: slow}":                       `lanes/recovery cannot be "slow"`,
		"stages: [{name: a}]\ninputs: {W: {type: string}}":                   `d.yaml:7: "W" cannot name an input`,
		"stages: [{name: a}]\ninputs: {w: {}}":                               "input w: type is missing; add type: string or path",
		"stages: [{name: a}]\ninputs: {w: {type: integer, default: x}}":      "input w: default: it must be a whole number",
		"stages: [{name: a}]\ninputs: {w: {type: path, jira: f, source: s}}": "input w: it has jira and source; keep one",
		"stages: [{name: a}]\n#" + strings.Repeat(" ", api.MaxGraphBytes):    "over the limit",

		`stages:
- {name: sheet, uses: file.hash, when: ["${run.ticket} == x"]}
- {name: ask, approval: Good, shows: [sheet]}
- {name: tell, notify: Done.}`: "d.yaml:8: stage ask: it would be skipped with sheet, and the later stages would then run unapproved",
	} {
		refuses(definitionFile("d", api.Deterministic, api.Linear, "\n"+rest), want)
	}
	for rest, want := range map[string]string{
		"[{name: a, one_of: [{" + hash + "}, {uses: file.hash}]}]":                          "That is with handler 2 of the stage a",
		"[{name: a, one_of: [{" + hash + "}], with: {x: 1}}]":                               "each handler in one_of has its own with",
		"[{name: a, after: [c], " + hash + "}]":                                             `stage a: after: there is no stage "c"`,
		"[{name: a, after: [b], " + hash + "}, {name: b, after: [a], approval: Go ahead.}]": "a cycle",
	} {
		refuses(definitionFile("d", api.Agentic, api.DAG, "\nstages: "+rest), want)
	}
	for pin, want := range map[string]string{"": "is not pinned by 12", "@latest": "is not pinned by 12", "@000000000000": "is not the contract in force"} {
		r := definitionFile("d", api.Deterministic, api.Linear, "\nstages: [{name: a, uses: file.hash"+pin+"}]")
		r.Pin = false
		refuses(r, want)
	}
	refuses(api.AddDefinition{File: "d.yaml", Source: "# nothing"}, "the file is empty; a definition has")
}
