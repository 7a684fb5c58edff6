package transcripts

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/tests/rig"
	"github.com/fabric-intelligence/fabric/tests/rig/artist"
	"github.com/fabric-intelligence/fabric/tests/rig/screen"
)

func page(t *testing.T, name string) string {
	text, err := os.ReadFile(filepath.Join(rig.Root(), "docs", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTheRecordingGuides(t *testing.T) {
	t.Parallel()
	rig.Need(t, "mousepad")
	desktop, blender, r := screen.Start(t), artist.NewHome(t), newReader(t)
	r.env = append(append(r.env, desktop.Env()...), blender.Env())
	r.run("mkdir art", "")
	crate := filepath.Join(r.dir, "art", "crate.blend")
	blender.Scene(t, crate, "")
	blender.Scene(t, filepath.Join(r.dir, "barrel.blend"), "bpy.data.objects.remove(bpy.data.objects['Cube'])\n"+
		"bpy.ops.mesh.primitive_cylinder_add(location=(1, 1, 0))\nbpy.context.object.name = 'Barrel'")

	before, after, _ := strings.Cut(page(t, "recording.md"), "Open `crate.blend`")
	r.read(before)
	defer func() {
		if t.Failed() {
			t.Log(rig.Run(t, r.shell("fabric-agent --home desk record status; fabric recording show ART-7; fabric recording show ART-8")))
		}
	}()
	a := artist.Start(t, desktop, blender, crate)
	a.AwaitCapture()
	a.Move("x", 2)
	a.Rename("Hero")
	a.ExportGLB(filepath.Join(r.dir, "art", "crate.glb"))
	r.read(after)
	a.Quit()
	r.read(page(t, "rehearsal.md"))

	// Blender's own importer reads the result back: moved by 2 from where the barrel was, and renamed.
	result := filepath.Join(r.dir, "sandbox", r.copied["SANDBOX"], "keg.glb")
	found := blender.Python(t, "bpy.ops.wm.read_factory_settings(use_empty=True)\nimport numpy\nnumpy.bool = bool\n"+
		"bpy.ops.import_scene.gltf(filepath='"+result+"')\n"+
		"print([(o.name, [round(x, 3) + 0 for x in o.location], len(o.data.polygons)) for o in bpy.data.objects if o.type == 'MESH'])")
	if !strings.Contains(found, "[('Keg', [3.0, 1.0, 0.0], 124)]") {
		t.Errorf("the rehearsal's file has:\n%s", found)
	}
	var runs []record.Run
	rig.Run(t, r.shell("fabric get run --state succeeded --json")).Exits(0).JSON(&runs)
	run := runs[slices.IndexFunc(runs, func(run record.Run) bool { return run.Confined != nil })].ID
	r.step("fabric case accept "+run, "Accepted 3 of 3.")
	r.step("fabric audit trust >trust.json && fabric audit prove "+run+" -o run.proof && fabric audit verify run.proof --trust trust.json", "Verified")

	typesInAnEditor(r, desktop)
}

// typesInAnEditor records Mousepad, with pictures, and looks everywhere for what was typed.
func typesInAnEditor(r *reader, desktop *screen.Screen) {
	const secret = "quixotic-walrus"
	desktop.Launch(desktop.Command("mousepad"))
	desktop.Xdotool("windowactivate", "--sync", desktop.Window("Mousepad"))
	r.step("fabric-agent --home desk record start --ticket ART-8 --app mousepad --pictures --accept observed,sensitive,control,stop,pictures &", "Recording mousepad")
	recording := func() (v record.TaskWorkspace) {
		rig.Run(r, r.shell("fabric recording show --json ART-8")).Exits(0).JSON(&v)
		return v
	}
	seen := func(grade observe.Grade) func() bool {
		return func() bool { return recording().Tally.Grades[grade] > 0 }
	}
	desktop.Await("both sources", func() bool {
		sources := recording().Applications
		return slices.ContainsFunc(sources, func(a record.ApplicationState) bool {
			return a.Name == "mousepad" && len(slices.DeleteFunc(a.Sources, func(s record.SourceHealth) bool { return s.Condition != observe.Working })) == 2
		})
	})
	desktop.Xdotool("type", "--delay", "2", strings.Repeat(strings.Repeat(secret+" ", 4)+"\n", 8))
	desktop.Await("a visual step", seen(observe.Visual))
	desktop.Xdotool("key", "ctrl+s")
	desktop.Xdotool("windowactivate", "--sync", desktop.Window("Save As"))
	desktop.Await("a step of context", seen(observe.ContextOnly))
	saved := filepath.Join(r.TempDir(), secret)
	desktop.Xdotool("key", "ctrl+a")
	desktop.Xdotool("type", saved)
	desktop.Await("the text to be saved", func() bool {
		desktop.Xdotool("key", "Return") // the dialog ignores it until it has listed the folder
		text, _ := os.ReadFile(saved)
		return bytes.Contains(text, []byte(secret))
	})
	r.run("fabric-agent --home desk record stop", "")

	// Whatever is said of them, none can run.
	for _, step := range recording().Steps {
		r.run("fabric recording revise ART-8 "+step.Digest.Short()+" --verb object.rename object=Cube name=Hero dest=art:a.glb", "")
	}
	r.step("fabric recording analyse ART-8", "Gap 1 (evidence, mousepad)\nNo step can run")
	rig.Run(r, r.shell("fabric recording register ART-8")).Exits(1)
	r.step("fabric audit export log && fabric audit verify log --trust trust.json", "Verified")

	shown, _ := api.Marshal(recording())
	home := strings.TrimSpace(r.run("echo $FABRIC_HOME", ""))
	var stored bool
	for _, dir := range []string{home, r.dir} {
		err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			data, _ := os.ReadFile(path) // a folder has nothing
			if stored = stored || bytes.Contains(data, []byte(`"source":"accessibility"`)); bytes.Contains(slices.Concat(data, shown), []byte("walrus")) {
				r.Errorf("what was typed is in %s, or is shown", path)
			}
			return err
		})
		if err != nil || !stored {
			r.Fatalf("the search did not reach the observations: %v", err)
		}
	}
}
