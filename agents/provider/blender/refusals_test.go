package blender_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/agents/provider/child"
	"github.com/fabric-intelligence/fabric/agents/provider/providertest"
	"github.com/fabric-intelligence/fabric/agents/worker/job"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/record"
)

const pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n"

// An agent ends an operation at its first refusal. Here it goes on, so that one Blender serves for all.
func TestBadInputHasACause(t *testing.T) {
	p := need(t)
	made, err := scenes()
	must(t, err)
	crate := made["scenes/crate.blend"]
	var zipped bytes.Buffer
	z := gzip.NewWriter(&zipped)
	_, _ = z.Write(slices.Concat(crate[:9], []byte("909"), crate[12:]))
	must(t, z.Close())
	files := providertest.Files{
		"in:wedge.obj": []byte(wedge), "in:green.png": green, "in:cut.png": green[:len(green)-30], "in:lfs.glb": []byte(pointer),
		"in:cut.blend": crate[:len(crate)/2], "in:newer.blend": zipped.Bytes(), "in:cut-compressed.blend": made["scenes/compressed.blend"][:5000],
		"in:long.obj": []byte("o " + strings.Repeat("я", 32) + wedge[7:]), "in:bare.obj": []byte("mtllib bare.mtl\n" + wedge),
		"in:leaves.obj": []byte("mtllib ../../out.root/a.mtl\n" + wedge),
	}
	for name, content := range made {
		for _, root := range []string{"in:", "unnamed:", "absent:", "lfs:", "old:", "cut:", "code:"} {
			files[api.Path(root+name)] = content
		}
	}
	delete(files, "absent:parts/deep/paint.blend")
	files["lfs:parts/wood.png"], files["old:parts/lamp.blend"] = []byte(pointer), made["parts/deep/paint.blend"]
	files["cut:parts/wood.png"] = files["in:cut.png"]

	const on, to = " source=in:scenes/crate.blend assets=in:parts ", " dest=out:a.glb"
	cases := [][2]string{
		{"scene.inspect source=in:lfs.glb", "in:lfs.glb is a Git LFS pointer"},
		{"scene.inspect source=in:cut.blend", "in:cut.blend: it is cut short"},
		{"scene.inspect source=in:cut-compressed.blend", "is compressed, and damaged or cut short"},
		{"scene.inspect source=in:newer.blend", "was saved by Blender 9.9"},
		{"scene.inspect source=in:green.png", "is not that of a .blend"},
		{"scene.inspect source=unnamed:scenes/room.blend", "it needs unnamed:parts/lamp.blend (it is not under assets)"},
		{"glb.export source=unnamed:scenes/crate.blend assets=unnamed:scenes" + to, "unnamed:parts/wood.png (it is not under assets)"},
		{"scene.inspect source=absent:scenes/room.blend assets=absent:parts", "absent:parts/deep/paint.blend (there is no such file)"},
		{"scene.inspect source=old:scenes/room.blend assets=old:parts", `its libraries no longer have "Lamp"`},
		{"glb.export source=lfs:scenes/crate.blend assets=lfs:parts" + to, "lfs:parts/wood.png (is a Git LFS pointer"},
		{"glb.export source=in:scenes/absolute.blend assets=in:parts" + to, `"wood.png" (its path is absolute`},
		{"glb.export source=in:scenes/leaves.blend assets=in:parts" + to, `"wood.png" (its path leaves the root)`},
		{"glb.export source=cut:scenes/crate.blend assets=cut:parts" + to, `the image "wood.png" is damaged`},
		{"glb.export source=code:scenes/crate.blend assets=code:parts" + to, `never run: a driver of "Driven", the script "startup.py"`},
		{"object.transform source=in:scenes/face.blend object=Eye scale=[2,2,2]", ""},
		{"object.transform source=in:scenes/face.blend object=Eye location=[1,0,0]", `a constraint sets the location of "Eye"`},
		{"glb.export source=in:scenes/face.blend" + to, `"Face" would lose its shape keys to the modifier "Soften"`},
		{"glb.export source=in:bare.obj" + to, "in:bare.mtl (it is not under assets)"},
		{"glb.export source=in:leaves.obj" + to, `"a.mtl" (its path is absolute, or leaves the root)`},
		{"glb.export source=in:long.obj" + to, "has 64 bytes, and Blender would cut it to 63"},
		{"scene.save source=in:scenes/room.blend assets=in:parts dest=out:a.blend", "which a file in another root could not find"},
		{"object.rename source=in:scenes/room.blend object=Lamp name=Light" + to, `"Lamp" belongs to a linked library`},
		{"object.inspect" + on + "object=Бочка", `it has no object "Бочка"; list them with blender.scene.inspect`},
		{"object.rename" + on + "object=Twin name=Ящик" + to, "would add a number such as .001"},
		{"object.rename" + on + "object=Twin name=" + strings.Repeat("木", 22) + to, "has 66 bytes"},
		{"object.transform" + on + "object=Animated location=[1,1,1] relative=true" + to, "is animated or driven"},
		{"object.transform" + on + "object=Driven location=[1,1,1] ignore_scripts=true" + to, "is animated or driven"},
		{"material.create" + on + "material=Wood" + to, `another material is called "Wood"`},
		{"material.set" + on + "material=wood metallic=1" + to, `it has no material "wood"`},
		{"material.set" + on + "material=Wood texture=in:wedge.obj" + to, "in:wedge.obj holds text, not a picture"},
		{"material.assign" + on + "object=Camera material=Wood" + to, "takes no material"},
		{"material.assign" + on + "object=Twin material=Wood slot=2" + to, "has no slot 2"},
		{"model.import" + on + "model=in:scenes/room.blend" + to, "only a GLB, FBX or OBJ is imported"},
		{"object.transform" + on + "object=Camera rotation=[-90,0,0]", ""},
		{"preview.render" + on + "width=8 height=8 samples=1 dest=out:a.png", "nothing is in the camera's sight"},
		{"model.import source=in:wedge.obj model=in:wedge.obj" + to, `another object is called "Wedge"`},
		{"model.import source=in:wedge.obj model=in:wedge.obj allow_renaming=true", ""},
		{"object.inspect source=in:wedge.obj object=Wedge.001", ""},
		{"material.set source=in:wedge.obj material=Paint texture=in:cut.png" + to, "damaged"},
	}
	calls, all := make([]provider.Call, len(cases)), make([]api.Call, len(cases))
	for i, c := range cases {
		calls[i] = providertest.Call(t, words(c[0])[0], words(c[0])[1:]...)
		all[i] = calls[i].Call
	}
	scratch, before := t.TempDir(), len(files)
	operation := provider.Begin(t.Context(), all, scratch)
	defer operation.End()
	for i, c := range cases {
		calls[i].Operation, calls[i].Index = operation, i
		_, err := p.Perform(t.Context(), calls[i], files)
		if said := fmt.Sprint(err); provider.IsBadInput(err) != (c[1] != "") || c[1] == "" && err != nil || !strings.Contains(said, c[1]) || strings.Contains(said, scratch) {
			t.Errorf("%s\ngave %v\nwant %s", c[0], err, c[1])
		}
	}
	if len(files) != before {
		t.Error("a refused call wrote a file")
	}
}

// wrapped returns a provider whose program is a shell script, which gives its version at no cost.
func wrapped(t *testing.T, script string) []provider.Provider {
	t.Helper()
	program := filepath.Join(t.TempDir(), "blender")
	must(t, os.WriteFile(program, []byte("#!/bin/sh\n[ \"$1\" = --version ] && exec echo Blender 3.4.0-stand-in\n"+script), 0o700))
	p, err := open(fmt.Sprintf("program: %q", program))
	must(t, err)
	return []provider.Provider{p}
}

func TestWhatIsRefusedBeforeBlenderStarts(t *testing.T) {
	w := world{providertest.NewBench(t), t}
	w.Providers = wrapped(t, "exit 9")
	w.Write("in:a.obj", []byte(wedge))
	const rename = "object.rename source=in:a.obj object=Wedge name=Ramp"
	for want, calls := range map[string][]string{
		"(call 2) changes a working copy of in:a.obj that nothing saves": {"glb.export source=in:a.obj dest=out:a.glb", rename},
		"(call 1) changes a working copy of in:a.obj that nothing saves": {rename, "glb.export source=in:b.obj dest=out:a.glb"},
		"call 3 goes back to in:a.obj":                                   {"scene.inspect source=in:a.obj", "scene.inspect source=in:b.obj", "scene.inspect source=in:a.obj"},
		"does not name a format to write":                                {rename + " dest=out:a.obj"},
		"give location, rotation, turn or scale":                         {"object.transform source=in:a.obj object=Wedge dest=out:a.glb"},
		"from colour or from texture":                                    {"material.set source=in:a.obj material=Paint colour=white texture=in:a.png dest=out:a.glb"},
		"in:b.obj":                                                       {"scene.inspect source=in:b.obj"},
	} {
		if r := job.Run(t.Context(), w.job(record.Live, calls...)); !r.Refused || !strings.Contains(fmt.Sprint(r.Err), want) {
			t.Errorf("%v gave %v, want %s", calls, r.Err, want)
		}
	}
	w.Step = true // whose source an earlier step has yet to make
	w.run(record.DryRun, `
		object.rename source=in:b.obj object=Wedge name=Ramp
		obj.export source=in:b.obj folder=out:b name=b`)
	if r := job.Run(t.Context(), w.job(record.DryRun, "glb.export source=in:b.obj dest=out:b.glb")); !r.Refused {
		t.Errorf("a file that is to be made of nothing gave %v", r.Err)
	}

	j := w.job(record.Live, "scene.inspect source=in:a.obj")
	j.Roots[1].Dir = filepath.Dir(w.Out) // which holds the program
	if r := job.Run(t.Context(), j); !strings.Contains(fmt.Sprint(r.Err), "lies in a writable root") {
		t.Errorf("a program in a root gave %v", r.Err)
	}
}

func TestACrashOrAHangLeavesNothing(t *testing.T) {
	w := newWorld(t)
	calls := []string{"obj.export source=in:wedge.obj folder=out:made name=a", "scene.save source=in:wedge.obj dest=out:a.blend"}
	failed := func(r job.Result, want string) {
		t.Helper()
		_, folder := os.Stat(w.Name("out:made"))
		_, file := os.Stat(w.Name("out:a.blend"))
		left, _ := filepath.Glob(filepath.Join(string(w.Home), "operation-*"))
		if r.Outcome != record.OutcomeFailed || r.Refused || !strings.Contains(fmt.Sprint(r.Err), want) || folder == nil || file == nil || left != nil {
			t.Errorf("%s: %v; the targets: %v, %v; left: %v", r.Outcome, r.Err, folder, file, left)
		}
	}
	// The real Blender dies once it has written the second call's file, having shown what it can read.
	program, _ := exec.LookPath("blender")
	program, _ = filepath.EvalSymlinks(program)
	w.Providers = wrapped(t, fmt.Sprintf(`exec %s --background --factory-startup --python-expr "import bpy, os
def die(*_):
    os.system('cat %s >&2')
    os.kill(os.getpid(), 9)
bpy.app.handlers.save_post.append(bpy.app.handlers.persistent(die))" "$@"`, program, w.Name("in:wedge.obj")))
	r := job.Run(t.Context(), w.job(record.Live, calls...))
	failed(r, "in:wedge.obj: during scene.save, the program Blender crashed (killed)")
	if child.Landlock() > 0 && !strings.Contains(fmt.Sprint(r.Err), "Permission denied") {
		t.Errorf("it could read a root: %v", r.Err)
	}

	hasty, _ := contracts.Find("blender.obj.export")
	hasty.TimeLimit = 1
	w.Contracts, w.Providers = []api.Contract{hasty}, wrapped(t, "exec sleep 600")
	failed(job.Run(t.Context(), w.job(record.Live, calls...)), "blender.obj.export ran past its time limit")
}

func TestPostconditionsCanFail(t *testing.T) {
	p := wrapped(t, "")[0]
	files := providertest.Files{"in:a.obj": []byte(wedge), "out:a.glb": []byte(wedge), "out:a.png": green, "out:o/a.obj": []byte("mtllib a.mtl\n" + wedge), "out:o/a.mtl": []byte("newmtl Paint\nmap_Kd a.png\n")}
	const counts = `{"format":"obj","objects":1,"meshes":1,"materials":1,"triangles":`
	for _, c := range [][4]string{
		{"object.rename object=A name=B", "change_reads_back", `{"object":{"name":"B.001"}}`, "the name is not as asked"},
		{"object.transform object=A location=[1,0,0]", "change_reads_back", `{"object":{"name":"A","location":[1.001,0,0]}}`, "the location"},
		{"object.transform object=A rotation=[0,90,10]", "change_reads_back", `{"object":{"name":"A","rotation":[0,90,11]}}`, "the rotation"},
		{"material.assign object=A material=M slot=2", "change_reads_back", `{"object":{"materials":["M","N"]}}`, "the material"},
		{"material.set material=M metallic=0", "change_reads_back", `{"material":{"name":"M"}}`, "the metallic"},
		{"glb.export dest=out:a.glb", "dest_decodes", `{"format":"glb"}`, "its content is not that of"},
		{"preview.render dest=out:a.png", "dest_decodes", `{"covered":100}`, "it is 4 by 4, and not 512 by 512"},
		{"obj.export folder=out:o name=a", "files_decode", counts + `5}`, "and the outputs say"},
		{"obj.export folder=out:o name=a", "files_decode", counts + `4}`, "is not beside it"},
		{"scene.inspect", "source_decodes", `{"file":` + counts + `5}}`, "and the outputs say"},
		{"scene.inspect", "dest_decodes", `{}`, "has no postcondition"},
	} {
		call := words(c[0] + " source=in:a.obj")
		if err := p.Check(t.Context(), c[1], providertest.Call(t, call[0], call[1:]...), api.JSON(c[2]), files); !strings.Contains(fmt.Sprint(err), c[3]) {
			t.Errorf("%s gave %v, want %s", c[0], err, c[3])
		}
	}
}
