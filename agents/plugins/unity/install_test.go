package unity_test

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/plugins/unity"
	"github.com/fabric-intelligence/fabric/api"
)

const manifest = "{\r\n  \"dependencies\": {\r\n    \"a.b\": \"1.0.0\"\r\n  }\r\n}\r\n"

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func newProject(t *testing.T, manifest string) string {
	dir := t.TempDir()
	if err := cmp.Or(os.Mkdir(filepath.Join(dir, "Assets"), 0o700), os.Mkdir(filepath.Join(dir, "Packages"), 0o700),
		os.WriteFile(filepath.Join(dir, unity.Manifest), []byte(manifest), 0o600)); err != nil {
		t.Fatal(err)
	}
	return dir
}

func install(t *testing.T, project string) (string, api.Digest) {
	t.Helper()
	folder, build, err := unity.InstallCapture(project)
	if err != nil {
		t.Fatal(err)
	}
	return folder, build
}

func TestCaptureIsOneLineAndFilesInLibrary(t *testing.T) {
	project := newProject(t, manifest)
	folder, build := install(t, project)
	first := files(t, project)
	for name := range first {
		if name != unity.Manifest && !strings.HasPrefix(name, unity.CaptureFolder+"/") {
			t.Errorf("it wrote %s", name)
		}
	}
	const line = "    \"com.fabric-intelligence.capture\": \"file:../Library/Fabric/Capture\",\r\n"
	if got := first[unity.Manifest]; got == manifest || strings.Replace(got, line, "", 1) != manifest {
		t.Errorf("the manifest is %q", got)
	}

	if err := os.WriteFile(filepath.Join(folder, "Editor", "Older.cs"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if _, again := install(t, project); again != build || !maps.Equal(first, files(t, project)) {
		t.Errorf("a second time, the build is %s and not %s, or the files differ", again, build)
	}
}

func TestAnOperationLeavesCaptureInTheManifest(t *testing.T) {
	during := func(file string) []byte { return must(unity.WithPackage([]byte(file), unity.Name, "/elsewhere")) }
	before, meanwhile := newProject(t, manifest), newProject(t, string(during(manifest)))
	install(t, before)
	install(t, meanwhile)
	want := files(t, before)[unity.Manifest]
	for _, restored := range [][]byte{
		must(unity.WithoutPackage(during(want), []byte(want))),
		must(unity.WithoutPackage([]byte(files(t, meanwhile)[unity.Manifest]), []byte(manifest))),
	} {
		if string(restored) != want {
			t.Errorf("the manifest is %q, want %q", restored, want)
		}
	}
}

func TestWhereCaptureIsNotInstalled(t *testing.T) {
	locked, linked, elsewhere := newProject(t, manifest), newProject(t, manifest), t.TempDir()
	if err := cmp.Or(os.Chmod(filepath.Join(locked, unity.Manifest), 0o444), os.Symlink(elsewhere, filepath.Join(linked, "Library"))); err != nil {
		t.Fatal(err)
	}
	for project, cause := range map[string]string{
		t.TempDir():                       "not a Unity project",
		newProject(t, "<<<<<<< HEAD\n{}"): "not a JSON object",
		newProject(t, `{"dependencies": {"`+unity.CaptureName+`": "file:../other"}}`): "already lists",
		locked: "check it out",
		linked: "that Library is no link",
	} {
		before := files(t, project)[unity.Manifest]
		if _, _, err := unity.InstallCapture(project); err == nil || !strings.Contains(err.Error(), cause) || files(t, project)[unity.Manifest] != before {
			t.Errorf("got %v, want %s and the manifest as it was", err, cause)
		}
	}
	if left := files(t, elsewhere); len(left) > 0 {
		t.Errorf("it followed the link, and wrote %d files", len(left))
	}
}
