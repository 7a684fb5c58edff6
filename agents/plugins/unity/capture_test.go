package unity_test

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/agents/plugins/capturetest"
	"github.com/fabric-intelligence/fabric/agents/plugins/unity"
	"github.com/fabric-intelligence/fabric/agents/plugins/unity/standin"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
)

// An editor is the stand-in, with capture installed in its project.
type editor struct {
	*testing.T
	host    *standin.Host
	box     *capturetest.Mailbox
	project string
	build   api.Digest
}

// work does actions that are separated by semicolons, and then lets a second pass. It reports whether capture then listens.
func (e editor) work(actions string) bool {
	for action := range strings.SplitSeq(actions, "; ") {
		e.host.Work(strings.Fields(action)...)
	}
	return e.host.Work("wait", "10")
}

// gives wants the news of some work, in which @ stands for the artist's scene.
func (e editor) gives(actions string, want ...string) {
	e.Helper()
	e.work(actions)
	for i := range want {
		want[i] = strings.ReplaceAll(want[i], "@", `"asset":"Assets/Artist.unity"`)
	}
	if news := e.box.News(); !capturetest.Fit(news, want) {
		e.Errorf("%s gives\n\t%s\nwant\n\t%s", actions, strings.Join(news, "\n\t"), strings.Join(want, "\n\t"))
	}
}

func (e editor) record(actions string) {
	e.work(actions)
	e.box.Post()
	e.work("wait 1")
}

func TestCaptureAgainstTheStandIn(t *testing.T) {
	t.Parallel()
	folder, _ := install(t, newProject(t, manifest))
	older, newer := standin.CompileCapture(t, folder), standin.CompileCapture(t, folder, "UNITY_6000_4_OR_NEWER")
	for name, try := range map[string]func(editor){
		"objects": objects, "components": components, "prefabs": prefabs, "data": data, "textures": textures, "drags": drags,
		"unsupported": unsupported, "secrets": secrets, "mismatches": mismatches, "sessions": sessions, "reloads": reloads, "writes": writes,
		"newer components": components, "newer data": data,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			e := editor{T: t, project: newProject(t, manifest)}
			_, e.build = install(t, e.project)
			e.host = standin.Start(t, map[bool]string{false: older, true: newer}[strings.HasPrefix(name, "newer")], e.project)
			e.box = capturetest.New(t, filepath.Join(e.project, unity.RecordingMailbox), "unity", "unity-editor")
			try(e)
		})
	}
}

const placed = `"position":[0,0,0],"scale":[1,1,1],"tag":"Untagged"} passed`

func objects(e editor) {
	e.record("create Hero")
	e.gives("create Hand Hero", `gameobject.create {"active":true,@,"layer":0,"object":"Hero/Hand",`+placed)
	e.gives(`select Hand; set Hand:Transform localPosition {"x":1.5,"y":2}`, `gameobject.set {@,"object":"Hero/Hand","position":[1.5,2,0]} passed`)
	e.gives(`set Hand:Transform m_LocalRotation {"z":1}`,
		`component.set {@,"component":"UnityEngine.Transform","object":"Hero/Hand","values":{"m_LocalRotation":{"w":0,"x":0,"y":0,"z":1}}} passed`)
	// The child comes first, while its path is still right.
	e.gives(`select Hero Hand; set Hero name "Орк"; set Hand activeSelf false; set Hand tag "Player"; set Hand layer 3`,
		`gameobject.set {"active":false,@,"layer":3,"object":"Hero/Hand","tag":"Player"} passed`, `gameobject.set {@,"name":"Орк","object":"Hero"} passed`)
	e.gives("destroy Орк", `gameobject.delete {@,"object":"Орк"} passed`)

	changes := e.box.Of(observe.Edit)
	if renamed, deleted := changes[4], changes[5]; renamed.Subject.ID != deleted.Subject.ID || renamed.Subject.ID == changes[0].Subject.ID || renamed.Document != deleted.Document {
		e.Errorf("the renamed object is %+v, and then %+v", renamed, deleted)
	}
	if project := changes[0].Reads["project"]; project != must(filepath.EvalSymlinks(e.project)) {
		e.Errorf("the project is %s", project)
	}
}

func components(e editor) {
	const renderer = `{@,"component":"UnityEngine.SpriteRenderer","object":"Hero"`
	e.record(`create Hero; select Hero; picture Assets/Orc.png; apply Assets/Orc.png textureType "Sprite"`)
	e.gives("add Hero UnityEngine.SpriteRenderer", "component.add "+renderer+`,"values":{"m_Color":{"a":1,"b":1,"g":1,"r":1},"m_FlipX":false,"m_SortingOrder":0,"m_Sprite":null}} passed`)
	e.gives("set Hero:SpriteRenderer m_FlipX true; set Hero:SpriteRenderer m_Sprite Assets/Orc.png",
		"component.set "+renderer+`,"values":{"m_FlipX":true,"m_Sprite":{"asset":"Assets/Orc.png","name":"Orc"}}} passed`)
	if set := e.box.Of(observe.Edit)[1]; string(set.Before) != `{"values":{"m_Sprite":null,"m_FlipX":false}}` {
		e.Errorf("before, it was %s", set.Before)
	}
	e.gives("destroy Hero:SpriteRenderer", "component.remove "+renderer+"} passed")
}

func prefabs(e editor) {
	e.record("create Hero; create Hand Hero; add Hand Game.Hero; prefab Assets/Orc.prefab Hero")
	e.gives("create Grunt Assets/Orc.prefab", `gameobject.create {"active":true,@,"layer":0,"object":"Grunt","position":[0,0,0],"prefab":"Assets/Orc.prefab",`)
	e.gives("create Boss Assets/Orc.prefab; add Boss Game.Hero", "gameobject.create {", "gameobject.override unsupported")
	e.gives("open Assets/Orc.prefab")
	e.gives("add Hero Game.Hero; destroy Hand; prefab Assets/Orc.prefab Hero",
		`gameobject.delete {"asset":"Assets/Orc.prefab","object":"Hand"} passed`, `component.add {"asset":"Assets/Orc.prefab","component":"Game.Hero","values":{"ability":null}} passed`)
}

func data(e editor) {
	const cleave = `{"asset":"Assets/Cleave.asset","type":"Game.Ability","values":`
	e.record("wait 1")
	e.gives("data Assets/Cleave.asset Game.Ability; select Assets/Cleave.asset",
		"scriptable.create "+cleave+`{"<Cost>k__BackingField":0,"caster":null,"damage":0,"element":0,"hits":[],"icon":null,"title":""}} passed`)
	e.gives(`set Assets/Cleave.asset damage 7; set Assets/Cleave.asset hits [{"delay":0.1}]`, "scriptable.set "+cleave+`{"damage":7,"hits":[{"delay":0.1,"push":{"x":0,"y":0}}]}} passed`)
	e.gives("operate Assets/Fabrics.asset Game.Ability")
}

func textures(e editor) {
	const orc = `importer.set {"asset":"Assets/Orc.png",`
	e.record("picture Assets/Orc.png; picture Assets/Elf.png; select Assets/Orc.png")
	e.gives(`apply Assets/Orc.png textureType "Sprite" spritePixelsPerUnit 32 filterMode "Point" maxTextureSize 256 mipmapEnabled true`,
		orc+`"filter":"point","max_size":256,"mipmaps":true,"pixels_per_unit":32,"texture_type":"sprite"} passed`)
	e.gives("select; apply Assets/Orc.png alignment 7", orc+`"pivot":[0.5,0]} passed`)
	e.gives(`apply Assets/Orc.png alignment 9 spritePivot {"x":0.25,"y":0.1} wrapMode "Clamp"`, orc+`"pivot":[0.25,0.1]} passed`, "importer.set unsupported")
	e.gives("apply Assets/Elf.png maxTextureSize 64", "asset.import unsupported: an asset was imported again")
	e.gives("picture Assets/A.png; picture Assets/B.png", "asset.import unsupported: a new asset")
}

func drags(e editor) {
	e.record("create Hero; select Hero")
	for i, held := range []string{"handle", "control", "text"} {
		e.gives("hold " + held + `; set Hero:Transform localScale {"x":9}; wait 20; set Hero:Transform localScale {"x":8}`)
		x := string(rune('2' + i))
		e.gives(`set Hero:Transform localScale {"x":`+x+"}; hold nothing", `gameobject.set {@,"object":"Hero","scale":[`+x+",0,0]} passed")
	}
}

func unsupported(e editor) {
	e.record("create Hero; create Hand; create Twin; create Twin; add Hand UnityEngine.SpriteRenderer")
	e.gives("set Hand:SpriteRenderer m_FlipX true", "component.set unsupported: it was not selected")
	e.gives("parent Hand Hero", "gameobject.move unsupported")
	e.gives("add Twin Game.Hero", "component.add unsupported: its path does not name one object")
	e.gives("add Hand UnityEngine.SpriteRenderer", "component.add unsupported: its object has two")
	e.gives("dirty", "edit unsupported: the editor told of an edit")
	e.gives(`select Hero; set Hero name "a\nb"`, "gameobject.set unsupported: a name in it")
	e.gives("play on; wait 1; create Bullet; select Bullet; set Bullet layer 2; destroy Bullet; play off")
}

func secrets(e editor) {
	const door, never = `{@,"component":"Game.Door","object":"Gate","values":`, "component.set unsupported: a field changed that is never kept"
	e.record("create Gate; add Gate Game.Hero; select Gate")
	e.gives("add Gate Game.Door", "component.add {")
	e.gives("destroy Gate:Door", "component.remove {")
	e.gives(`add Gate Game.Door; set Gate:Door adminPassword "hunter1"; set Gate:Door notes "hunter\n2"`, "component.add "+door+`{"logins":[],"owner":null,"volume":0}} passed`,
		"component.add unsupported: it was made with a field that is never kept")
	for _, field := range []string{
		`adminPassword "hunter3"`, `cursor "hunter4"`, `notes "hunter\n5"`, `logins [{"api_key":"hunter6"}]`, `opened {"m_PersistentCalls":["hunter7"]}`, "owner Gate:Hero", `volume "Infinity"`,
	} {
		e.gives("set Gate:Door "+field, never)
	}
	e.gives(`set Gate:Door volume 1; set Gate:Door adminPassword "hunter8"`, "component.set "+door+`{"volume":1}} passed`, never)
	if text := e.box.Text(); strings.Contains(text, "hunter") || strings.Contains(text, e.box.Key) {
		e.Errorf("the channel has %s", text)
	}
}

func mismatches(e editor) {
	e.record("create Hero; add Hero Game.Door; picture Assets/Orc.png; select Hero Assets/Orc.png")
	e.gives("set Hero:Door volume 9; sneak Hero:Door volume 1", `component.set {@,"component":"Game.Door","object":"Hero","values":{"volume":9}} mismatch`)
	e.gives("set Hero layer 4; sneak Hero layer 5", `gameobject.set {@,"layer":4,"object":"Hero"} mismatch`)
	e.gives("apply Assets/Orc.png maxTextureSize 4096; override Assets/Orc.png maxTextureSize 512", `importer.set {"asset":"Assets/Orc.png","max_size":4096} mismatch`)
}

func sessions(e editor) {
	silent := func(when string) {
		e.Helper()
		before := e.box.Text()
		if listening := e.work("create Stray; wait 30; destroy Stray"); listening || e.box.Text() != before {
			e.Errorf("%s, capture listens (%v) or says %s", when, listening, e.box.Text()[len(before):])
		}
	}
	live := e.box.Expires
	silent("with no session")
	e.box.Expires = time.Now().Unix() - 1
	e.box.Post()
	silent("with an expired session")
	e.box.Expires, e.box.Closing = live, true
	e.box.Post()
	silent("with a session that was closing when it came")
	if err := os.WriteFile(filepath.Join(e.box.Dir, observe.SessionFile), []byte(`{"application":"unity","key":"k","expires":"soon"}`), 0o600); err != nil {
		e.Fatal(err)
	}
	silent("with a damaged session")

	e.box.Closing = false
	e.box.Post()
	if !e.work("wait 50") || len(e.box.Of(observe.Beat)) < 2 {
		e.Errorf("with a live session it has said %s", e.box.Text())
	}
	if hello := e.box.Messages()[0]; hello.Build != e.build || hello.Version != "stand-in" {
		e.Errorf("its hello is %+v, and its build %s", hello, e.build)
	}

	// What is pending is sent on closing, also in the middle of a drag.
	e.gives("hold handle; create Hero")
	e.box.Closing = true
	e.box.Post()
	e.gives("wait 1", "gameobject.create {")
	if all := e.box.Messages(); all[len(all)-1].Kind != observe.Goodbye {
		e.Errorf("it ended with %+v", all[len(all)-1])
	}
	silent("after its goodbye")

	// It is dropped if the recorder dies or cancels.
	for when, end := range map[string]func(){"once it has expired": func() { e.box.Expires = 1; e.box.Post() }, "once it is gone": e.box.Withdraw} {
		e.box.Closing, e.box.Expires = false, live
		e.box.Post()
		e.gives("hold handle; wait 5; create Late")
		end()
		e.gives("hold nothing")
		silent(when)
	}
}

func reloads(e editor) {
	e.record("create Hero; select Hero")
	e.gives("set Hero layer 1; reload", `gameobject.set {@,"layer":1,`)
	e.gives("set Hero layer 2", `gameobject.set {@,"layer":2,`)
	e.host.Work("set", "Hero", "layer", "3")
	e.host.Work("quit")
	if all := e.box.Messages(); len(e.box.Of(observe.Hello)) != 1 || len(e.box.News()) != 1 || all[len(all)-1].Kind != observe.Goodbye {
		e.Errorf("it has said %s", e.box.Text())
	}
}

func writes(e editor) {
	e.work("create Hero; data Assets/Cleave.asset Game.Ability; picture Assets/Orc.png")
	before := files(e.T, e.project)
	e.record("select Hero Assets/Cleave.asset Assets/Orc.png")
	e.gives("set Assets/Cleave.asset damage 1; add Hero Game.Hero; reload", "component.add {", "scriptable.set {")
	e.host.Work("quit")
	after := files(e.T, e.project)
	maps.DeleteFunc(after, func(name, _ string) bool { return filepath.Dir(name) == unity.RecordingMailbox })
	if !maps.Equal(before, after) {
		e.Errorf("the project had %v, and has %v", slices.Sorted(maps.Keys(before)), slices.Sorted(maps.Keys(after)))
	}
}

func files(t *testing.T, dir string) map[string]string {
	all := map[string]string{}
	if err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			all[name] = string(must(os.ReadFile(filepath.Join(dir, name))))
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return all
}
