package sandbox

import (
	"archive/zip"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

const unityMark = "ProjectSettings/ProjectVersion.txt"

// tree makes read-only files in dir, each of which holds its own name, and returns dir.
func tree(dir string, names ...string) string {
	for _, name := range names {
		path := filepath.Join(dir, name)
		must(0, errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(name), 0o444)))
	}
	return dir
}

// signed decodes the statement that came with an action.
func (s *standIn) signed(action api.Action, into record.Predicate) {
	var sealed api.Sealed
	must(0, api.Unmarshal(s.asked[action.Action()], &sealed))
	must(0, must(seal.Open(sealed.Evidence.Data, s.attestor.Key.Public())).Decode(into))
}

func TestASandboxHoldsCopiesAndIsAttested(t *testing.T) {
	s := newStandIn(t, lie{})
	from := tree(t.TempDir(), "a.blend", "game/b.png", "game/"+unityMark, "game/.git/HEAD", "game/.p4config")
	for range 2 { // the first one's copy of a project is no project
		r, err := s.attestor.MakeSandbox(t.Context(), "desk", []string{filepath.Join(from, "a.blend"), filepath.Join(from, "game") + "/"})
		if err != nil || r.Folder != filepath.Join(s.attestor.Sandbox, r.Sandbox) || !slices.Equal(r.LeftOut, []string{"game/.git", "game/.p4config"}) {
			t.Fatalf("MakeSandbox = %+v, %v", r, err)
		}
		var got record.Disposal
		s.signed(api.AttestSandbox{}, &got)
		files := map[string]api.Digest{"a.blend": api.DigestOf([]byte("a.blend")), "game": must(observe.Build(os.DirFS(filepath.Join(from, "game"))))}
		if got.Sandbox != r.Sandbox || got.Agent != "desk" || !maps.Equal(got.Files, files) || !slices.Equal(got.Checked, []string{"disposable", "isolated"}) {
			t.Errorf("it signed %+v", got)
		}
		copied := filepath.Join(r.Folder, "game", "b.png")
		if string(must(os.ReadFile(copied))) != "game/b.png" || must(os.Stat(copied)).Mode()&0o200 == 0 || len(must(os.ReadDir(filepath.Dir(copied)))) != 2 {
			t.Error("the folder is not a writable copy without version control")
		}
	}
}

func TestADeniedSandboxIsRemoved(t *testing.T) {
	s := newStandIn(t, lie{})
	s.verdict = api.Deny
	r, err := s.attestor.MakeSandbox(t.Context(), "desk", []string{tree(t.TempDir(), "a")})
	if left := must(os.ReadDir(s.attestor.Sandbox)); err != nil || r.Decision.Verdict != api.Deny || r.Sandbox != "" || len(left) > 0 {
		t.Errorf("MakeSandbox = %+v, %v, and left %v", r, err, left)
	}
}

func TestWhatIsNotCopied(t *testing.T) {
	s := newStandIn(t, lie{})
	from := tree(t.TempDir(), "a", "other/a", "linked/a", "home/"+credentialFile)
	at := func(name string) string { return filepath.Join(from, name) }
	must(0, errors.Join(os.Symlink("a", at("link")), os.Symlink("a", at("linked/b")), os.WriteFile(at("huge"), nil, 0o666), os.Truncate(at("huge"), maxCopyBytes+1)))
	for cause, sources := range map[string][]string{
		"link is a symbolic link":     {at("a"), at("link")},
		"linked/b is a symbolic link": {at("linked")},
		"two named a":                 {at("a"), at("other/a")},
		"no such file":                {at("absent")},
		"holds the sandbox":           {s.attestor.Sandbox},
		"an attestor's key":           {at("home")},
		"more than 4 GiB":             {at("huge")},
		"more than 100":               slices.Repeat([]string{at("a")}, maxSources+1),
	} {
		_, err := s.attestor.MakeSandbox(t.Context(), "desk", sources)
		if left := must(os.ReadDir(s.attestor.Sandbox)); !strings.Contains(fmt.Sprint(err), cause) || len(left) > 0 || len(s.asked) > 0 {
			t.Errorf("want %q: got %v, and it left %v", cause, err, left)
		}
	}
}

func TestPlacesThatAreNoSandbox(t *testing.T) {
	top := tree(t.TempDir(), "repo/.git/HEAD", "repo/box/a", "game/"+unityMark, "game/Assets/box/a", "work/2027/game/"+unityMark,
		"me/home/box/a", "homes/you/box/a", "system/box/a", "srv/box/a")
	at := func(name string) string { return filepath.Join(top, name) }
	must(0, os.Symlink(at("game/Assets"), at("link")))
	t.Setenv("HOME", at("me/home"))
	defer func(trees, tops, homes []string) { systemTrees, systemTops, homeTops = trees, tops, homes }(systemTrees, systemTops, homeTops)
	systemTrees, systemTops, homeTops = []string{at("system")}, []string{at("srv")}, []string{at("homes")}

	for place, cause := range map[string]string{
		"repo/box": "under version control", "absent": "cannot be reached",
		"game": "in the Unity project", "game/Assets/box": "in the Unity project", "link": "in the Unity project", "work": "holds the Unity project 2027/game",
		"me/home": "home folder", "me": "home folder", "homes": "home folder", "homes/you": "home folder",
		"system": "system folder", "system/box": "system folder", "srv": "system folder",
		"me/home/box": "", "homes/you/box": "", "srv/box": "",
	} {
		s := newStandIn(t, lie{})
		s.attestor.Sandbox = at(place)
		r, err := s.attestor.MakeSandbox(t.Context(), "desk", nil)
		made := must(filepath.Glob(at(place + "/sbx*")))
		if cause == "" && (err != nil || len(made) != 1) ||
			cause != "" && (!errors.Is(err, ErrUnverified) || !strings.Contains(fmt.Sprint(r.Checks), cause) || len(made)+len(s.asked) > 0) {
			t.Errorf("in %s, want %q: got %+v, %v, and it made %v", place, cause, r.Checks, err, made)
		}
	}
}

func TestAFolderThatChangedAfterTheCopyIsRefused(t *testing.T) {
	for cause, change := range map[string]func(dir string) error{
		"b is not as":    func(dir string) error { return os.WriteFile(dir+"/b", nil, 0o666) },
		"a is not as":    func(dir string) error { return os.WriteFile(dir+"/a", nil, 0o666) },
		"is a hard link": func(dir string) error { return os.Link(dir+"/a", dir+"-a") },
		"was moved":      func(dir string) error { return errors.Join(os.Rename(dir, dir+"2"), os.Mkdir(dir, 0o777)) },
	} {
		f := must(makeFolder(t.TempDir(), rehearsalName()))
		c := must(copyInto(t.Context(), f, []string{filepath.Join(tree(t.TempDir(), "a"), "a")}))
		must(0, change(f.path))
		if err := errors.Join(c.check(t.Context())); !strings.Contains(fmt.Sprint(err), cause) {
			t.Errorf("want %q: got %v", cause, err)
		}
		f.remove()
	}
}

func zipped(t *testing.T, files fstest.MapFS) string {
	file := must(os.Create(filepath.Join(t.TempDir(), "adapter.ccx")))
	archive := zip.NewWriter(file)
	must(0, errors.Join(archive.AddFS(files), archive.Close(), file.Close()))
	return file.Name()
}

func TestAnAdapterHasOneBuildHoweverItIsPacked(t *testing.T) {
	files := fstest.MapFS{"a.py": {Data: []byte("a.py")}, "lib/b.py": {Data: []byte("lib/b.py")}}
	want := must(observe.Build(files))
	for _, path := range []string{
		tree(t.TempDir(), "a.py", "lib/b.py", "__pycache__/a.pyc"),
		zipped(t, files),
		zipped(t, fstest.MapFS{"addon/a.py": files["a.py"], "addon/lib/b.py": files["lib/b.py"]}),
	} {
		s := newStandIn(t, lie{})
		r := must(s.attestor.AttestAdapter(t.Context(), "blender", path))
		var got record.AdapterBuild
		if s.signed(api.AttestAdapter{}, &got); got.Build != want || r.Build != want || got.Application != "blender" {
			t.Errorf("for %s it signed %+v, want %s", path, got, want)
		}
	}
}

func TestWhatIsNoAdapter(t *testing.T) {
	s := newStandIn(t, lie{})
	linked, huge := tree(t.TempDir(), "a.py"), filepath.Join(t.TempDir(), "a.py")
	must(0, errors.Join(os.Symlink("a.py", linked+"/b.py"), os.WriteFile(huge, nil, 0o666), os.Truncate(huge, maxAdapterBytes+1)))
	for cause, path := range map[string]string{
		"has no files": t.TempDir(), "no such file": linked + "/absent", "neither a folder": linked + "/a.py",
		"b.py is a symbolic link": linked, "more than 64 MiB": filepath.Dir(huge),
	} {
		if _, err := s.attestor.AttestAdapter(t.Context(), "blender", path); !strings.Contains(fmt.Sprint(err), cause) || len(s.asked) > 0 {
			t.Errorf("want %q: got %v", cause, err)
		}
	}
}
