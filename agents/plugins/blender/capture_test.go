//go:build unix

package blender_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/agents/provider/blender"
	"github.com/fabric-intelligence/fabric/agents/provider/providertest"
	"github.com/fabric-intelligence/fabric/agents/worker/job"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/tests/rig/artist"
)

// secret is in each place that the add-on must not read.
const secret = "hunter2"

const scene = `
bpy.data.texts.new("notes").write("` + secret + `")
bpy.data.objects["Cube"]["note"] = "` + secret + `"
lamp = bpy.data.objects["Light"]
lamp.keyframe_insert("location", frame=1)
lamp.location.z += 5
lamp.keyframe_insert("location", frame=20)
lamp.data.driver_add("energy").driver.expression = "frame * 2 # ` + secret + `"
bpy.context.scene.frame_set(1)`

// prelude has do, which runs an operator as if from a menu, so that it is listed and can be undone.
const prelude = `
import math, os, fabric_capture
D, O = bpy.data, bpy.ops
def do(operator, **arguments): assert operator("EXEC_DEFAULT", True, **arguments) == {"FINISHED"}
def it(): return bpy.context.view_layer.objects.active
def shader(): return it().active_material.node_tree.nodes["Principled BSDF"]
def art(name): return os.path.join(os.path.dirname(D.filepath), name)
def pick(name):
    for ob in bpy.context.view_layer.objects: ob.select_set(ob.name == name)
    bpy.context.view_layer.objects.active = D.objects[name]
`

// TestCapture has one Blender for all, which is slow to start.
func TestCapture(t *testing.T) {
	s := newStudio(t, scene)
	s.Script(prelude)
	for _, part := range []struct {
		name string
		run  func(*studio)
	}{{"no session", noSession}, {"by hand", byHand}, {"replay", replay}, {"gaps", gaps}, {"documents", documents}, {"textured", textured}, {"endings", endings}} {
		began := time.Now()
		part.run(s)
		t.Logf("%s took %v", part.name, time.Since(began).Round(time.Millisecond))
	}
	if said := s.Printed(); bytes.Count(said, []byte("Traceback")) != 1 {
		t.Error("the add-on printed a fault other than the one that was planted")
	}
}

// play runs each script. The lines below it that start with "=>" are the changes that it gives.
func (s *studio) play(text string) (all []observe.Message) {
	s.t.Helper()
	for paragraph := range strings.SplitSeq(strings.TrimSpace(text), "\n\n") {
		var script, want []string
		for line := range strings.Lines(paragraph) {
			if change, ok := strings.CutPrefix(strings.TrimSpace(line), "=> "); ok {
				want = append(want, change)
			} else {
				script = append(script, strings.TrimSpace(line))
			}
		}
		s.Script(strings.Join(script, "\n"))
		if want == nil {
			s.Script("fabric_capture.watch.tick()")
		}
		all = append(all, s.expect(want...)...)
	}
	return all
}

// reopen opens the source again, as it was saved.
func (s *studio) reopen() {
	s.t.Helper()
	s.Script(fmt.Sprintf("bpy.app.timers.register(lambda: O.wm.open_mainfile(filepath=%q, load_ui=False) and None)", s.source))
}

func noSession(s *studio) {
	for _, s.session = range []observe.Session{
		{Recording: "expired", Application: "blender", Key: "k", Expires: time.Now().Unix() - 1},
		{Recording: "another's", Application: "gimp", Key: "k", Expires: time.Now().Unix() + 3600},
	} {
		s.post()
		s.Script("fabric_capture.watch.tick(); assert not fabric_capture.watch.watch.handlers")
	}
	if names := s.channels(); names != nil {
		s.t.Fatalf("with no session, it wrote %q", names)
	}
}

func byHand(s *studio) {
	s.record()
	s.InViewport()
	s.Send("type", "gy5")
	s.Await("the drag", func(now artist.Status) bool { return now.Location[1] == 5 })
	s.screen.Await("a beat in the middle of the drag", func() bool { return len(s.said(observe.Beat)) > 0 })
	s.Send("key", "Escape")
	s.Move("x", 2)
	s.Rename("Hero")
	s.ExportGLB(filepath.Join(s.art, "hero.glb"))
	changes := s.expect(
		"object.transform location=[2,0,0] object=Cube relative=true passed.",
		"object.rename name=Hero object=Cube passed.",
		"glb.export dest=out:hero.glb passed.")
	if changes[0].Subject.ID != changes[1].Subject.ID || changes[2].Reads["source"] != s.source {
		s.t.Errorf("the renamed object has another id, or the source is not %s: %+v", s.source, changes)
	}

	s.InViewport()
	s.Send(strings.Fields("key --delay 0 r z 9 0 Return g y 1 Return s 2 Return r x 3 0 Return")...)
	s.expect(
		"object.transform object=Hero relative=true rotation=[0,0,90] passed.",
		"object.transform location=[0,1,0] object=Hero relative=true passed.",
		"object.transform object=Hero relative=true scale=[2,2,2] passed.",
		"object.transform object=Hero relative=true turn=[30,0,0] passed.")
	s.Send("key", "ctrl+z")
	s.expect("object.transform object=Hero relative=true turn=[-30,0,0] passed deduced[turn].")
	s.Send("key", "ctrl+shift+z")
	s.expect("object.transform object=Hero relative=true turn=[30,0,0] passed deduced[turn].")

	// A field is put where the test can find it, and is dragged with a pause.
	s.Script(`field = lambda self, _: self.layout.prop(it(), "location", index=2, text="")
bpy.types.VIEW3D_HT_header.prepend(field); bpy.context.area.tag_redraw()`)
	s.Point([2]int{50, 40})
	s.Send("mousedown", "1")
	s.Await("the field to be dragged", func(artist.Status) bool { return s.Send("mousemove_relative", "10", "0").Location[2] != 0 })
	s.play("pass")
	dragged := s.Send("mouseup", "1").Location[2]
	s.InViewport()
	s.expect(fmt.Sprintf("object.transform location=[2,1,%.4g] object=Hero passed.", dragged))
	s.Send("key", "ctrl+z")
	s.expect("object.transform location=[2,1,0] object=Hero passed deduced[location].")
	s.Script("bpy.types.VIEW3D_HT_header.remove(field)")
	s.Send(strings.Fields("key shift+d x 3 Return")...)
	s.expect("object.duplicate linked=false location=[5,1,0] name=Hero.001 object=Hero ")
	s.stop()
}

// replay gives the steps to the provider, whose result must be the artist's.
func replay(s *studio) {
	s.reopen()
	s.record()
	changes := s.play(`
		do(O.transform.translate, value=(0.1, 0.2, 0.3)); do(O.transform.rotate, value=math.radians(-45), orient_axis="Z")
		=> object.transform location=[0.1,0.2,0.3] object=Cube relative=true passed.
		=> object.transform object=Cube relative=true rotation=[0,0,45] passed.

		do(O.transform.translate, value=(1, 0, 0), orient_type="CURSOR", orient_matrix=((0, 1, 0), (-1, 0, 0), (0, 0, 1)), orient_matrix_type="CURSOR")
		=> object.transform location=[0,1,0] object=Cube relative=true passed.

		do(O.transform.resize, value=(7, 1, 1))
		=> object.transform object=Cube relative=true scale=[5,5,1] passed deduced[scale].

		it().scale.z = 3; it().name = "Crate"
		=> object.rename name=Crate object=Cube passed.
		=> object.transform object=Crate scale=[5,5,3] passed.

		bpy.context.scene.frame_set(10); do(O.object.select_all, action="INVERT"); pick("Crate")

		shader().inputs["Base Color"].default_value = 1, 0, 0, 1; shader().inputs["Metallic"].default_value = 0.3
		=> material.set colour=ff0000 material=Material metallic=0.3 passed.

		do(O.wm.obj_export, filepath=art("lid.obj"))
		=> obj.export folder=out: name=lid passed.

		do(O.wm.obj_import, filepath=art("lid.obj"))
		=> model.import allow_renaming=true assets=in: model=in:lid.obj passed deduced[allow_renaming assets].

		do(O.export_scene.fbx, filepath=art("both.fbx"))
		=> fbx.export dest=out:both.fbx passed.

		do(O.wm.save_as_mainfile, filepath=art("copy.blend"), copy=True)
		=> scene.save dest=out:copy.blend passed.

		do(O.wm.save_as_mainfile, filepath=art("done.blend"))
		=> scene.save dest=out:done.blend passed.`)
	s.stop()

	bench := providertest.NewBench(s.t)
	bench.SetUp(blender.Family, blender.Name, blender.Settings{})
	for _, name := range []string{"crate.blend", "done.blend", "lid.obj", "lid.mtl"} {
		data, err := os.ReadFile(filepath.Join(s.art, name))
		must(s.t, err)
		bench.Write(api.Path("in:"+name), data)
	}
	var calls [][]string
	for _, m := range changes {
		if arguments := s.arguments(m); !strings.HasSuffix(m.Verb, ".export") {
			arguments["ignore_scripts"], arguments["assets"] = true, "in:"
			calls = append(calls, append([]string{"blender." + m.Verb}, pairs(arguments)...))
		}
	}
	look := func(source string) [][]string {
		return [][]string{{"blender.material.list", "source=" + source}, {"blender.object.inspect", "source=" + source, "object=Crate"}, {"blender.object.inspect", "source=" + source, "object=Crate.001"}}
	}
	replayed := job.Run(s.t.Context(), bench.Sequence(record.Live, append(calls, look("in:crate.blend")...)...))
	must(s.t, replayed.Err)
	byHand := job.Run(s.t.Context(), bench.Sequence(record.Live, look("in:done.blend")...))
	must(s.t, byHand.Err)
	for i, want := range byHand.Outputs {
		if got, want := withoutFile(s.t, replayed.Outputs[len(calls)+i]), withoutFile(s.t, want); got != want {
			s.t.Errorf("the replay has\n%s\nand the artist\n%s", got, want)
		}
	}
}

// withoutFile leaves out what an inspection says of the source on the disk.
func withoutFile(t testing.TB, outputs api.JSON) string {
	var all map[string]any
	must(t, api.Unmarshal(outputs, &all))
	delete(all, "file")
	return fmt.Sprint(all)
}

func gaps(s *studio) {
	s.reopen()
	s.record()
	s.play(`
		do(O.mesh.primitive_cone_add, location=(0, 3, 0))
		=> object.add location=[0,3,0] name=Cone rotation=[0,0,0] scale=[1,1,1] shape=cone size=[2,2,2] type=mesh passed.

		with bpy.context.temp_override(object=it()): do(O.material.new)
		it().active_material = D.materials["Material.001"]
		=> material.create colour=e7e7e7 material=Material.001 metallic=0 roughness=0.5 passed.
		=> material.assign material=Material.001 object=Cone slot=1 passed.

		image = D.images.new("wood", 2, 2); image.filepath_raw = art("wood.png"); image.save(); tree = it().active_material.node_tree
		node = tree.nodes.new("ShaderNodeTexImage"); tree.links.new(node.outputs[0], shader().inputs["Base Color"]); node.image = image
		=> material.set material=Material.001 texture=in:wood.png passed.

		do(O.object.duplicate_move, TRANSFORM_OT_translate={"value": (1, 0, 0)})
		=> object.duplicate linked=false location=[1,3,0] name=Cone.001 object=Cone

		do(O.object.delete)
		=> object.delete object=Cone.001 passed.

		pick("Cone"); do(O.object.modifier_add, type="BEVEL")
		=> modifier.add object=Cone type=bevel passed.

		pick("Cube"); D.objects["Cone"].select_set(True); do(O.object.parent_set); pick("Cone")
		=> object.parent object=Cone parent=Cube passed.

		do(O.export_scene.gltf, filepath=art("a.glb"))
		=> glb.export of crate.blend: blender.glb.export would give another result, because of the options export_apply

		do(O.export_scene.gltf, filepath=art("a.glb"), export_apply=True)
		=> glb.export dest=out:a.glb passed.

		do(O.export_scene.gltf, filepath=art("a.glb"), export_apply=True); open(art("a.glb"), "w").write("spoilt")
		=> glb.export dest=out:a.glb mismatch.

		do(O.export_scene.gltf, filepath=art("a.glb"), export_apply=True); os.utime(art("a.glb"), (0, 0))
		=> glb.export dest=out:a.glb mismatch.

		do(O.export_scene.gltf, filepath=art("a.gltf"), export_apply=True, export_format="GLTF_SEPARATE")
		=> glb.export of crate.blend: the file is not a .glb

		do(O.export_scene.gltf, filepath=art("a.glb"), export_apply=True, export_format="GLB", use_selection=True)
		=> glb.export of crate.blend: blender.glb.export would give another result, because of the options use_selection

		do(O.export_mesh.stl, filepath=art("a.stl"))
		=> model.export of crate.blend: it was exported with export_mesh.stl

		do(O.object.editmode_toggle); do(O.mesh.select_all, action="SELECT")

		do(O.mesh.subdivide); do(O.transform.translate, value=(0, 0, 1))
		=> mesh.edit of Cone: this mesh was edited

		do(O.object.editmode_toggle)

		do(O.object.shade_smooth)
		=> scene.edit of crate.blend: the add-on cannot make out all that object.shade_smooth did

		shader().inputs["Alpha"].default_value = 0.5
		=> material.edit of Material.001

		it().lock_location[2] = True; do(O.transform.translate, value=(1, 0, 1))
		=> object.transform location=[1,0,0] object=Cone relative=true mismatch deduced[location].

		pick("Light"); do(O.transform.translate, value=(1, 0, 0))
		=> object.transform of Light: it is animated

		it().keyframe_insert("location", frame=30); do(O.object.select_all, action="DESELECT")
		=> animation.edit of LightAction

		pick("Cube"); do(O.object.mode_set, mode="SCULPT")
		=> mesh.edit of Cube

		do(O.object.mode_set, mode="OBJECT")

		for _ in range(201): bpy.context.collection.objects.link(D.objects.new("Many", None))
		do(O.object.select_all, action="DESELECT")
		=> scene.edit of crate.blend: one action changed more than 200 things

		D.objects["Camera"].hide_render = True`)
	if data, _ := os.ReadFile(s.channels()[0]); bytes.Contains(data, []byte(secret)) {
		s.t.Error("a text block, a driver or a custom property was sent")
	}
	s.stop("object.edit of Camera")
}

func documents(s *studio) {
	s.record()
	first := s.play(`
		it().name = "Late"
		=> scene.edit of crate.blend: it had unsaved changes
		=> object.rename name=Late object=Cube passed.`)
	s.reopen()
	second := s.play(`
		it().name = "Early"
		=> object.rename name=Early object=Cube passed.

		kept = fabric_capture.edits.Difference.renames; fabric_capture.edits.Difference.renames = None; it().name = "Lost"
		=> scene.edit of crate.blend: the add-on failed (TypeError)

		fabric_capture.edits.Difference.renames = kept; it().location.x = 1
		=> object.rename name=Lost object=Early passed.
		=> object.transform location=[1,0,0] object=Lost passed.`)
	if first[1].Document == second[0].Document {
		s.t.Error("the file was opened again, and is the same document")
	}
	s.play(`
		do(O.wm.save_as_mainfile, filepath=art("spare.blend"), copy=True)
		=> scene.save dest=out:spare.blend passed.

		bpy.app.timers.register(lambda: do(O.wm.recover_auto_save, filepath=art("spare.blend")))
		=> scene.edit of : it was recovered`)
	s.InViewport()
	s.Send("type", "gy5")
	s.Await("the drag", func(now artist.Status) bool { return now.Location[1] == 5 })
	s.stop("object.transform of Lost: no finished action accounts for this")
	s.Send("key", "Escape")
}

func textured(s *studio) {
	s.reopen()
	s.Script(`os.mkdir(art("paint")); image = D.images.new("bark", 2, 2); image.filepath_raw = art("paint/bark.png"); image.save()
D.images.load(art("paint/bark.png")).use_fake_user = True; D.images.remove(image); O.file.make_paths_relative(); O.wm.save_as_mainfile(filepath=art("painted.blend"))`)
	s.record()
	moved := s.play(`
		do(O.transform.translate, value=(1, 0, 0))
		=> object.transform assets=`)
	if got := moved[0].Reads["assets"]; got != filepath.Join(filepath.Dir(s.source), "paint") {
		s.t.Errorf("its assets are %s", got)
	}
	s.stop()
	s.reopen()
}

func endings(s *studio) {
	s.record()
	must(s.t, os.Remove(filepath.Join(s.mailbox, observe.SessionFile)))
	s.Await("the add-on to let go", func(now artist.Status) bool { return !now.Capturing })
	s.Script(`it().name = "Private"`)
	s.expect()

	s.record()
	s.Quit()
	s.awaitGoodbye()
}
