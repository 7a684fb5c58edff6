package candidate_test

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	language "github.com/fabric-intelligence/fabric/api/graph"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/recording/candidate"
	"github.com/fabric-intelligence/fabric/plane/internal/recording/task"
)

// shipped is a shelf on which every shipped contract is in pilot.
type shipped struct {
	before   func(context.Context) error
	compiled sync.Map
}

func (s *shipped) Capability(ctx context.Context, name string) (c record.Capability, contract *contracts.Compiled, usable bool, err error) {
	if s.before != nil {
		err = s.before(ctx)
	}
	found, ok := contracts.Find(name)
	if err != nil || !ok {
		return c, nil, false, err
	}
	c.ID, c.Version = name, 1
	compile, _ := s.compiled.LoadOrStore(name, sync.OnceValues(func() (*contracts.Compiled, error) { return contracts.Compile(found) }))
	if contract, err = compile.(func() (*contracts.Compiled, error))(); err == nil {
		c.Digest = contract.Blob.Digest
	}
	return c, contract, true, err
}

func (*shipped) Graph(context.Context, string) (api.Digest, error) { return "", nil }

type demo struct{ task.Facts }

// did adds a change to a document. Each file is "ARGUMENT<NAME" if it is read, and "ARGUMENT>NAME" if it is written. A version may follow.
func (d *demo) did(document, verb, arguments string, files ...string) *demo {
	n := int64(len(d.Observations) + 1)
	o := &observe.Observation{
		Sequence: n, At: api.Time(n), Digest: api.DigestOf(fmt.Append(nil, n)), Application: "blender", Source: observe.Adapter, Kind: observe.Changed,
		Subject: observe.Subject{Type: strings.Split(verb, ".")[0], ID: "1"},
		Change:  &observe.Change{Verb: verb, Document: document, Arguments: api.JSON(arguments), Files: map[string]observe.File{}},
	}
	for _, file := range files {
		at := strings.IndexAny(file, "<>")
		name, version, _ := strings.Cut(file[at+1:], " ")
		seen := observe.File{Name: name, ID: name, Digest: api.DigestOf([]byte(name + version)), Written: file[at] == '>'}
		if version == "unhashed" {
			seen.Digest = ""
		}
		o.Change.Files[file[:at]] = seen
	}
	d.Observations = append(d.Observations, o)
	return d
}

// marked makes arguments of the last step inputs.
func (d *demo) marked(inputs map[string]string) *demo {
	review := &api.StepReview{Verdict: api.Confirm, Inputs: inputs}
	d.Remarks = append(d.Remarks, record.Remark{Number: len(d.Remarks) + 1, Of: d.Observations[len(d.Observations)-1].Digest, Step: review})
	return d
}

func (d *demo) make(ctx context.Context, shelf *shipped) (candidate.Result, error) {
	return candidate.Make(ctx, task.Fold(d.Facts), d.Recording, "g", shelf, new(atomic.Int64))
}

func (d *demo) gives(t *testing.T) (source, gaps string) {
	t.Helper()
	result, err := d.make(t.Context(), new(shipped))
	if err != nil {
		t.Fatal(err)
	}
	for _, gap := range result.Gaps {
		gaps += fmt.Sprintln(gap.Kind, gap.Steps, gap.Says)
	}
	return regexp.MustCompile(`@\w+`).ReplaceAllString(result.Source, ""), gaps
}

func TestAGraph(t *testing.T) {
	source, gaps := new(demo).
		did("a", "object.transform", `{"object":"Cube","location":[2,0,0],"relative":true}`, "source<a.blend").marked(map[string]string{"location": "by"}).
		did("a", "glb.export", `{}`, "source<a.blend", "dest>a.glb").
		did("b", "material.create", `{"material":"Red"}`).
		did("a", "object.rename", `{"object":"Cube","name":"Hero"}`, "source<a.blend").marked(map[string]string{"object": "object", "name": "dest"}).
		did("a", "object.transform", `{"object":"Hero","scale":[2,2,2]}`, "source<a.blend").
		did("a", "glb.export", `{}`, "source<a.blend", "dest>a.glb").
		did("b", "model.import", `{}`, "model<a.glb").
		did("b", "scene.save", `{}`, "dest>b.blend").
		gives(t)
	const want = `name: "g"
version: 1
summary: Learnt from a recording.
effect: write
inputs:
  source: {type: path, summary: "What step 1, blender.object.transform, reads as source."}
  by: {type: number, list: true, default: [2,0,0]}
  object: {type: string, default: "Cube"}
  dest: {type: string, default: "Hero"}
  dest_2: {type: path, summary: "Where step 6, blender.glb.export, writes as dest."}
  source_2: {type: path, summary: "What step 3, blender.material.create, reads as source."}
  dest_3: {type: path, summary: "Where step 8, blender.scene.save, writes as dest."}
nodes:
  part1:
    steps:
      object_transform_1:
        uses: blender.object.transform
        with: {source: "${inputs.source}", location: "${inputs.by}", object: "${inputs.object}", relative: true}
      object_rename_4:
        uses: blender.object.rename
        with: {source: "${inputs.source}", name: "${inputs.dest}", object: "${inputs.object}"}
      object_transform_5:
        uses: blender.object.transform
        with: {source: "${inputs.source}", object: "${inputs.dest}", scale: [2,2,2]}
      glb_export_6:
        uses: blender.glb.export
        with: {source: "${inputs.source}", dest: "${inputs.dest_2}"}
  part2:
    after: part1
    steps:
      material_create_3:
        uses: blender.material.create
        with: {source: "${inputs.source_2}", material: "Red"}
      model_import_7:
        uses: blender.model.import
        with: {source: "${inputs.source_2}", model: "${glb_export_6.files.dest}"}
      scene_save_8:
        uses: blender.scene.save
        with: {source: "${inputs.source_2}", dest: "${inputs.dest_3}"}
`
	if source != want || gaps != "" {
		t.Errorf("got\n%s\nwith the gaps\n%s", source, gaps)
	}
}

func TestANameStaysText(t *testing.T) {
	for _, name := range []string{"${run.id}", "$${x}", "$", `a"b\c: {d}, #e`, "null", "010", "é\u00a0😀\u2028", "<<", " pad "} {
		value, _ := api.Marshal(name)
		arguments := fmt.Sprintf(`{"object":%s,"name":%[1]s}`, value)
		shelf := new(shipped)
		result, err := new(demo).
			did("a", "object.rename", arguments, "dest>a.glb").
			did("b", "object.rename", arguments, "dest>b.glb").marked(map[string]string{"name": "name"}).make(t.Context(), shelf)
		g, compileErr := language.Compile("g.yaml", []byte(result.Source), func(name string) (*contracts.Compiled, []api.Digest, error) {
			c, contract, _, err := shelf.Capability(t.Context(), name)
			return contract, []api.Digest{c.Digest}, err
		})
		if err := errors.Join(err, compileErr); err != nil {
			t.Errorf("%q: %v %v", name, err, result.Gaps)
			continue
		}
		var literal, initial string
		_ = api.Unmarshal(g.Nodes[0].Steps[0].With["name"].Literal, &literal)
		_ = api.Unmarshal(g.Inputs["name"].Default, &initial)
		if literal != name || initial != name {
			t.Errorf("%q became %q, and as a default %q", name, literal, initial)
		}
	}
}

func TestWhatIsLeftOutIsAGap(t *testing.T) {
	d := new(demo).
		did("a", "object.delete", `{}`).did("a", "object.delete", `{}`).
		did("a", "object.rename", `{"object":"Cube"}`).
		did("a", "object.transform", `{"object":"Cube","location":"up"}`).
		did("a", "glb.export", `{}`, "dest>a.glb").
		did("a", "object.rename", `{"object":"Cube","name":"Hero"}`)
	for range 32 {
		d.did("long", "object.transform", `{"object":"Cube","scale":[2,2,2]}`)
	}
	d.did("long", "glb.export", `{}`, "dest>b.glb")
	crash := observe.Reporting("blender", observe.Adapter, observe.Failed, "it crashed")
	crash.Sequence, d.Observations = 100, append(d.Observations, &crash)
	source, gaps := d.gives(t)
	want := regexp.MustCompile(`^capability \[1 2\] there is no capability blender.object.delete
review \[3\] .* needs the argument name
review \[4\] .*location.*
evidence \[\] unobserved: it crashed
review \[6\] .* no save .*
review \[7 .* 39\] one document has 33 steps.*
$`)
	if !want.MatchString(gaps) || strings.Count(source, "uses:") != 1 {
		t.Errorf("got\n%s\nwith the gaps\n%s", source, gaps)
	}
}

func TestWorkersAreFewAndJoinedInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := new(demo)
		for i := range 20 {
			d.did("a", "object.rename", fmt.Sprintf(`{"object":"o%d","name":"o%d"}`, i, i+1))
		}
		d.did("a", "glb.export", `{}`, "dest>a.glb")
		want, _ := d.make(t.Context(), new(shipped))

		var asked, working, most atomic.Int64
		got, err := d.make(t.Context(), &shipped{before: func(context.Context) error {
			if now := working.Add(1); now > most.Load() {
				most.Store(now)
			}
			time.Sleep(time.Hour / time.Duration(asked.Add(1))) // the later, the sooner
			working.Add(-1)
			return nil
		}})
		if err != nil || len(got.Steps) != 21 || got.Source != want.Source || most.Load() < 2 || most.Load() > candidate.Workers {
			t.Errorf("%d at once gave %v:\n%s", most.Load(), err, got.Source)
		}

		// One failure, or the deadline, leaves nothing.
		failure := errors.New("the disk")
		asked.Store(0)
		ctx, cancel := context.WithTimeoutCause(t.Context(), time.Minute, failure)
		defer cancel()
		for _, before := range []func(context.Context) error{
			func(context.Context) error { return map[bool]error{true: failure}[asked.Add(1) == 10] },
			func(context.Context) error { time.Sleep(30 * time.Second); return nil },
		} {
			if got, err := d.make(ctx, &shipped{before: before}); !errors.Is(err, failure) || got.Source != "" || got.Gaps != nil {
				t.Errorf("got %+v, %v", got, err)
			}
		}
	})
}

func has(t *testing.T, text string, parts ...string) {
	t.Helper()
	if !regexp.MustCompile("(?s)" + strings.ReplaceAll(regexp.QuoteMeta(strings.Join(parts, "…")), "…", ".*")).MatchString(text) {
		t.Errorf("it lacks %q:\n%s", parts, text)
	}
}

func TestTwoThingsNeverBecomeOneInput(t *testing.T) {
	both := map[string]string{"object": "object", "location": "location"}
	d := new(demo).
		did("a", "object.transform", `{"object":"Cube","location":[2,0,0]}`, "source<a.blend").marked(both).
		did("a", "object.transform", `{"object":"Lamp","location":[0,0,9]}`, "source<a.blend").marked(both).
		did("a", "object.rename", `{"object":"Cube","name":"Hero"}`, "source<a.blend").marked(map[string]string{"name": "name", "source": "scene"}).
		did("a", "material.assign", `{"object":"Hero","material":"Hero"}`, "source<a.blend").
		did("a", "object.transform", `{"object":"Cube","scale":[2,2,2]}`, "source<a.blend").
		did("a", "glb.export", `{}`, "dest>a.glb").marked(map[string]string{"dest": "out"}).
		did("a", "fbx.export", `{}`, "dest>a.fbx").marked(map[string]string{"dest": "out"})
	d.Observations[1].Subject.ID, d.Observations[3].Subject.Type, d.Observations[4].Subject.ID = "lamp", "object", "another cube"
	source, _ := d.gives(t)
	has(t, source, `location_2: {type: number, list: true, default: [0,0,9]}`, `object_2: {type: string, default: "Lamp"}`,
		`source: "${inputs.scene}", location: "${inputs.location}", object: "${inputs.object}"`, `"${inputs.location_2}", object: "${inputs.object_2}"`,
		`material: "Hero", object: "${inputs.name}"`, `object: "Cube", scale`, `"${inputs.out}"`, `"${inputs.out_2}"`)
}

func TestHandoffs(t *testing.T) {
	source, _ := new(demo).did("a", "glb.export", `{}`, "dest>a.glb 1").did("a", "model.import", `{}`, "model<a.glb 1").did("a", "glb.export", `{}`, "dest>a.glb 2").gives(t)
	has(t, source, "glb_export_1:", `model: "${glb_export_1.files.dest}"`, "glb_export_3:")

	back := func(written, read string) *demo {
		return new(demo).did("a", "glb.export", `{}`, "dest>a.glb "+written).did("b", "model.import", `{}`, "model<a.glb "+read).did("b", "scene.save", `{}`, "dest>b.blend")
	}
	source, _ = back("unhashed", "1").did("a", "scene.save", `{}`, "dest>a.blend").gives(t)
	has(t, source, "part1:", "glb_export_1:", "scene_save_4:", "part2:", `model: "${glb_export_1.files.dest}"`)

	// A document that is opened from a hand-off stays that working copy, also once it is saved over it.
	source, _ = new(demo).did("a", "scene.save", `{}`, "dest>a.blend 1").did("b", "scene.save", `{}`, "source<a.blend 1", "dest>a.blend 2").
		did("b", "glb.export", `{}`, "source<a.blend 2", "dest>a.glb").gives(t)
	has(t, source, "scene_save_2:", `source: "${scene_save_1.files.dest}"`, "glb_export_3:", `source: "${scene_save_1.files.dest}"`)

	source, gaps := back("1", "2").gives(t)
	has(t, source+gaps, `model: "${inputs.model}"`, "evidence [2] the file of step 1 was changed")

	source, gaps = back("1", "1").did("a", "model.import", `{}`, "model<b.blend").did("a", "scene.save", `{}`, "dest>a.blend").gives(t)
	has(t, "<"+source+">"+gaps, "<>", "two documents each read")
}

func TestWhatAnAdapterWasNotThereForIsAGap(t *testing.T) {
	d := new(demo)
	d.Recording.Applications = []string{"blender", "gimp"}
	picture := observe.Observation{Application: "blender", Source: observe.Pictures, Kind: observe.Changed, Change: new(observe.Change)}
	refusal := func(cause string) observe.Observation {
		return observe.Observation{Application: "blender", Source: observe.Adapter, Kind: observe.Refusal, Report: &observe.Report{Cause: cause}}
	}
	health := func(c observe.Condition) observe.Observation {
		return observe.Reporting("blender", observe.Adapter, c, "")
	}
	for i, o := range []observe.Observation{
		health(observe.Waiting), picture, health(observe.Working), picture, refusal("forged"), refusal("replayed"), health(observe.Ended), picture,
	} {
		o.Sequence, o.Digest = int64(i+1), api.DigestOf([]byte{byte(i)})
		d.Observations = append(d.Observations, &o)
	}
	_, gaps := d.gives(t)
	has(t, gaps, "evidence [1 3] only pictures", "nothing was seen of the application", "forged", "replayed")
	if result, _ := d.make(t.Context(), new(shipped)); result.Gaps[2].Digest == result.Gaps[3].Digest {
		t.Error("two gaps have one digest")
	}
}
