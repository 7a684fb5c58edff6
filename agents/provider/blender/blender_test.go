package blender_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/provider/blender"
	"github.com/fabric-intelligence/fabric/agents/worker/job"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/record"
)

func TestChangesAreInEveryFormat(t *testing.T) {
	w := newWorld(t)
	w.Write("in:blue.png", blue)
	w.Write("in:lid/lid.obj", []byte("\ufeffmtllib lid.mtl\n"+strings.NewReplacer("Wedge", "Lid", "Paint", "Tin").Replace(wedge)))
	w.Write("in:lid/lid.mtl", []byte("\ufeffnewmtl Tin\r\nmap_Kd tin.png\r\n"))
	w.Write("in:lid/tin.png", blue)
	const crate = " source=in:scenes/crate.blend "
	r := w.run(record.Live, `
		scene.inspect`+crate+`assets=in:parts
			/total 7
			/camera "Camera"
			/missing []
			/scripts ["a driver of \"Driven\"","the script \"startup.py\""]
			/objects/2/name "Driven"
			/objects/2/location [0,0,0]
			/objects/3/visible false
			/objects/5/name "Twin"
		object.transform`+crate+`object=Ящик location=[1,2,3] rotation=[0,0,90] scale=[2,1,1]
			/object/size [4,2,2]
		object.transform`+crate+`object=Ящик location=[0,0,-0.5] scale=[1,3,1] relative=true
			/object/location [1,2,2.5]
			/object/scale [2,3,1]
		object.rename`+crate+`object=Ящик name=木箱~"');exit()#
		material.create`+crate+`material=Gold colour=#FFCC01 metallic=1 roughness=0.25
			/material {"colour":"ffcc01","linked":false,"metallic":1,"name":"Gold","roughness":0.25}
		material.assign`+crate+`object=Twin material=Gold
		model.import`+crate+`model=in:lid/lid.obj assets=in:lid
			/objects ["Lid"]
		material.create`+crate+`material=Spare texture=in:blue.png ignore_scripts=true dest=out:made/crate.blend
			/saved {"format":"blend","materials":4,"meshes":3,"objects":8}
		glb.export`+crate+`dest=out:made/crate.glb
		fbx.export`+crate+`dest=out:made/crate.fbx
		obj.export`+crate+`folder=out:obj name=crate
			/triangles 28
			/files ["out:obj/crate.obj","out:obj/crate.mtl","out:obj/tin.png","out:obj/wood.png"]

		material.list source=out:made/crate.blend
			/materials/1/texture "blue.png"
			/materials/3/texture "wood.png"
		scene.inspect source=out:made/crate.blend skip=6
			/missing []
			/objects/0/materials ["Gold"]
			/objects/1/name "木箱 \"');exit()#"
			/objects/1/materials ["Wood"]
		object.inspect source=out:made/crate.glb object=木箱~"');exit()#
			/object/location [1,2,2.5]
			/object/rotation [0,0,90]
		material.list source=out:made/crate.glb
			/materials/0 {"colour":"ffcc01","linked":false,"metallic":1,"name":"Gold","roughness":0.25}
		object.transform source=out:made/crate.glb object=Lid rotation=[0,0,90] turn=[30,0,0]
			/object/rotation [0,-30,90]
		object.transform source=out:made/crate.glb object=Lid rotation=[10,100,30] dest=out:made/again.blend
		scene.inspect source=out:made/crate.fbx
			/triangles 28
			/missing []
		scene.save source=out:made/crate.fbx dest=out:made/fbx.blend`)
	w.discreet(r)
	for _, path := range []api.Path{"out:made/crate.blend", "out:made/crate.glb", "out:made/crate.fbx", "out:made/again.blend", "out:made/fbx.blend"} {
		if data := w.read(path); !bytes.Contains(data, green) || !bytes.Contains(data, blue) {
			t.Errorf("%s has lost a texture", path)
		}
	}
	if !bytes.Equal(w.read("out:obj/wood.png"), green) || !bytes.Equal(w.read("out:obj/tin.png"), blue) {
		t.Error("the OBJ's textures are not the scene's")
	}
	if r.Read["in:parts/wood.png"] != api.DigestOf(green) || len(r.Read) != 6 {
		t.Errorf("it read %v", r.Read)
	}
}

func TestLinksSurviveASaveInTheSameRoot(t *testing.T) {
	w := newWorld(t)
	r := w.run(record.Live, `
		object.rename source=out:scenes/room.blend assets=out:parts object=Table name=Desk dest=out:one/two/room.blend
		object.inspect source=out:one/two/room.blend assets=out:parts object=Lamp
			/object/linked true
			/object/materials ["Shade"]
		glb.export source=out:one/two/room.blend dest=out:room.glb
		material.list source=out:scenes/compressed.blend assets=out:parts
			/file {"format":"blend","materials":1,"meshes":2,"objects":7}
		scene.save source=out:scenes/compressed.blend ignore_scripts=true dest=out:crate.blend`)
	w.discreet(r)
	_, embedded, _ := bytes.Cut(w.read("out:room.glb"), green[:8])
	if m, err := png.Decode(bytes.NewReader(slices.Concat(green[:8], embedded))); err != nil || color.NRGBAModel.Convert(m.At(0, 0)) != (color.NRGBA{G: 255, A: 255}) {
		t.Errorf("the texture of a library's library is not in the export: %v", err)
	}
	for path, link := range map[api.Path]string{"out:one/two/room.blend": "//../../parts/lamp.blend\x00", "out:crate.blend": "//parts/wood.png\x00"} {
		if data := w.read(path); !bytes.Contains(data, []byte(link)) || bytes.Contains(data, green) {
			t.Errorf("%s does not link %q", path, link)
		}
	}
}

func TestPreviewsAndEqualBytes(t *testing.T) {
	w := newWorld(t)
	const crate, small = " source=in:scenes/crate.blend assets=in:parts ", " width=40 height=20 samples=4"
	script := `
		preview.render` + crate + `dest=out:camera.png ignore_scripts=true` + small + `
			/camera "Camera"
		material.set` + crate + `material=Wood colour=ff0000
		preview.render` + crate + `dest=out:side.png view=right` + small + `
			/camera ""
		scene.inspect` + crate + `
			/total 7
		glb.export` + crate + `dest=out:crate.glb
		fbx.export` + crate + `dest=out:crate.fbx
		material.set source=in:wedge.obj material=Paint colour=0000ff
		object.transform source=in:wedge.obj object=Wedge location=[500,0,0] scale=[300,300,300]
		preview.render source=in:wedge.obj dest=out:wedge.png` + small + `
		obj.export source=in:wedge.obj folder=out:obj name=wedge
			/found %t`
	live := w.run(record.Live, fmt.Sprintf(script, false))
	w.discreet(live)
	for path, channel := range map[api.Path]int{"out:camera.png": 1, "out:wedge.png": 2} {
		m, err := png.Decode(bytes.NewReader(w.read(path)))
		must(t, err)
		c := color.NRGBAModel.Convert(m.At(19, 11)).(color.NRGBA)
		if levels := []int{int(c.R), int(c.G), int(c.B)}; c.A != 255 || 2*levels[channel] < levels[0]+levels[1]+levels[2] || levels[channel] < 60 {
			t.Errorf("the middle of %s is %v", path, c)
		}
		if box := subject(m); !box.In(m.Bounds().Inset(1)) || box.Dy() < 8 {
			t.Errorf("the subject of %s is at %v", path, box)
		}
	}
	// From the right the two cubes span 6 by 2, and the hidden one is not framed.
	m, err := png.Decode(bytes.NewReader(w.read("out:side.png")))
	must(t, err)
	if box := subject(m); !image.Rect(2, 4, 38, 16).In(box) || !box.In(image.Rect(1, 3, 39, 17)) {
		t.Errorf("from the side the subject is at %v", box)
	}
	again := w.run(record.DryRun, fmt.Sprintf(script, true))
	if !maps.Equal(again.Wrote, live.Wrote) {
		t.Errorf("a second run gives\n%v, and the first gave\n%v", again.Wrote, live.Wrote)
	}
}

func subject(m image.Image) (box image.Rectangle) {
	for y := range m.Bounds().Dy() {
		for x := range m.Bounds().Dx() {
			if _, _, _, a := m.At(x, y).RGBA(); a > 0 {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

// TestSmokes does the shipped smokes' calls in one Blender, each in a folder of its own.
// With FABRIC_TEST_EVERY_SMOKE it runs them as an agent does, which starts Blender twice for each.
func TestSmokes(t *testing.T) {
	w := newWorld(t)
	all := w.job(record.Live, "scene.save source=in:a.obj dest=out:a.blend")
	all.Calls = nil
	for _, contract := range contracts.Shipped() {
		if contract.Provider != blender.Name {
			continue
		}
		if os.Getenv("FABRIC_TEST_EVERY_SMOKE") != "" {
			if r := w.Run(record.Smoke, contract.Name); r.Outcome != record.OutcomeSucceeded {
				t.Errorf("%s: %s: %v", contract.Name, r.Outcome, r.Err)
			}
		}
		apart := strings.NewReplacer("in:", "in:"+contract.Name+"/", "out:", "out:"+contract.Name+"/")
		for path, content := range contract.Smoke.Fixtures {
			w.Write(api.Path(apart.Replace(string(path))), content)
		}
		compiled, err := contracts.Compile(contract)
		must(t, err)
		bound, err := compiled.Bind(api.JSON(apart.Replace(string(contract.Smoke.Arguments))))
		must(t, err)
		all.Calls = append(all.Calls, job.Call{Contract: compiled, Bound: bound})
	}
	r := job.Run(t.Context(), all)
	must(t, r.Err)
	if len(r.Outputs) != 14 {
		t.Errorf("%d smokes ran", len(r.Outputs))
	}
	for i, call := range all.Calls {
		for name, want := range call.Contract.Smoke.Expect {
			if got := strings.ReplaceAll(at(r.Outputs[i], "/"+name), call.Contract.Name+"/", ""); got != string(want) {
				t.Errorf("%s: %s is %s, want %s", call.Contract.Name, name, got, want)
			}
		}
	}
}
