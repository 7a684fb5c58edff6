// Package standin compiles Fabric's editor packages with the .NET SDK, and runs each against stand-ins for Unity's classes.
//
// The stand-ins are written from Unity's reference, and keep their objects in memory. So this shows that the package is
// sound C# 9 for .NET Standard 2.1, as Unity requires, and that its own logic holds. It does not show how Unity behaves.
package standin

import (
	"bufio"
	"cmp"
	"embed"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/agents/plugins/unity"
)

//go:embed *.cs
var sources embed.FS

const runtimeConfig = `{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"}, "configProperties": {"System.Globalization.Invariant": true}}}`

var sdkLine = regexp.MustCompile(`(?m)^(8\.\S+) \[(.+)\]`)

// Compile takes warnings for errors, and returns the program. The symbols are those that the editor would define.
func Compile(t testing.TB, symbols ...string) (program string) {
	t.Helper()
	return compile(t, unity.Package(), symbols)
}

// CompileCapture is [Compile] for the capture package alone, as it is installed in a folder.
func CompileCapture(t testing.TB, folder string, symbols ...string) (program string) {
	t.Helper()
	return compile(t, os.DirFS(folder), slices.Concat(symbols, []string{"FABRIC_CAPTURE"}))
}

func compile(t testing.TB, pkg fs.FS, symbols []string) (program string) {
	t.Helper()
	listed, err := exec.CommandContext(t.Context(), "dotnet", "--list-sdks").Output()
	found := sdkLine.FindStringSubmatch(string(listed))
	if found == nil {
		t.Fatalf("the .NET 8 SDK is needed, with dotnet on the PATH: %v %s", err, listed)
	}
	sdk, dir := filepath.Join(found[2], found[1]), t.TempDir()
	// The SDK's own Json.NET is of the same major version as Unity's. Only its older build suits .NET Standard.
	references, _ := filepath.Glob(filepath.Join(found[2], "../packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1/*.dll")) // The pattern is valid.
	references = append(references, filepath.Join(sdk, "Sdks/Microsoft.NET.Sdk/tools/net472/Newtonsoft.Json.dll"))
	library, err := os.ReadFile(filepath.Join(sdk, "Newtonsoft.Json.dll"))
	if err := cmp.Or(err, os.CopyFS(dir, pkg), os.CopyFS(dir, sources),
		os.WriteFile(filepath.Join(dir, "Newtonsoft.Json.dll"), library, 0o600),
		os.WriteFile(filepath.Join(dir, "host.runtimeconfig.json"), []byte(runtimeConfig), 0o600)); err != nil {
		t.Fatal(err)
	}
	arguments := []string{filepath.Join(sdk, "Roslyn/bincore/csc.dll"), "-nologo", "-noconfig", "-nostdlib", "-langversion:9", "-warnaserror", "-out:host.dll", "-recurse:*.cs"}
	for _, reference := range references {
		arguments = append(arguments, "-reference:"+reference)
	}
	compiler := exec.CommandContext(t.Context(), "dotnet", append(arguments, "-define:"+strings.Join(slices.Concat(symbols, []string{"UNITY_EDITOR"}), ";"))...)
	compiler.Dir = dir
	if said, err := compiler.CombinedOutput(); err != nil {
		t.Fatalf("the package does not compile: %v\n%s", err, said)
	}
	return filepath.Join(dir, "host.dll")
}

// A Host has the package loaded in one project, until its test ends.
type Host struct {
	t       testing.TB
	mu      sync.Mutex
	calls   io.Writer
	replies *bufio.Reader
}

// Start runs a program from [Compile] in a project's folder.
func Start(t testing.TB, program, project string) *Host {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "dotnet", program)
	cmd.Dir, cmd.Stderr, cmd.Env = project, t.Output(), append(os.Environ(), "DOTNET_EnableDiagnostics=0")
	calls, err := cmd.StdinPipe()
	replies, outErr := cmd.StdoutPipe()
	if err := cmp.Or(err, outErr, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // It has been killed.
	h := &Host{t: t, calls: calls, replies: bufio.NewReader(replies)}
	h.Call(map[string]any{"action": unity.Ping})
	return h
}

// Call calls the package's tool, and returns its reply.
func (h *Host) Call(arguments map[string]any) (reply map[string]any) {
	h.mu.Lock()
	defer h.mu.Unlock()
	line, err := json.Marshal(arguments)
	if err == nil {
		_, err = h.calls.Write(append(line, '\n'))
	}
	if err == nil {
		line, err = h.replies.ReadBytes('\n')
	}
	if err := cmp.Or(err, json.Unmarshal(line, &reply)); err != nil {
		h.t.Errorf("the package gave no reply to %v: %v", arguments, err)
	}
	return reply
}

// Artist does something by hand: open, edit or close for a scene or prefab, align or slice for a sprite, and profile to
// make a build profile for the platform that its file is named after. It returns how many scenes and windows are then
// open, and how many objects have strayed into the artist's own scene.
//
// For play it returns a controller's exit times instead, and for active the active build profile.
func (h *Host) Artist(does, asset string) map[string]any {
	return h.Call(map[string]any{"artist": does, "asset": asset})
}

// Work does one of the actions in Artist.cs, in a program from [CompileCapture]. It reports whether anything then listens to the editor.
func (h *Host) Work(words ...string) (listening bool) {
	return h.Call(map[string]any{"do": words})["listeners"] != 0.0
}
