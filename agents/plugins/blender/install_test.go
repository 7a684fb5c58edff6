//go:build unix

package blender_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	plugin "github.com/fabric-intelligence/fabric/agents/plugins/blender"
	"github.com/fabric-intelligence/fabric/agents/provider/blender"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/tests/rig/artist"
)

func TestInstallingKeepsPreferences(t *testing.T) {
	home := artist.NewHome(t)
	home.Python(t, `p = bpy.context.preferences
p.edit.undo_steps = 77
p.addons.new().module = "mesh_f2"
p.addons.new().module = "on_a_drive_that_is_away"
bpy.ops.wm.save_userpref()`)
	folder, _ := home.Install(t, "/first")
	must(t, os.WriteFile(filepath.Join(folder, "older.py"), nil, 0o600))
	again, build := home.Install(t, "/second")

	shipped, err := fs.Sub(plugin.Capture, plugin.Addon)
	must(t, err)
	if want, _ := observe.Build(shipped); build != want || again != folder || !strings.HasPrefix(folder, string(home)) {
		t.Errorf("%s is in %s, want %s in %s", build, again, want, folder)
	}
	home.Python(t, `import sys
p = bpy.context.preferences
assert str(sys.modules["fabric_capture"].watch.watch.mailbox) == "/second"
assert [a.module for a in p.addons][-3:] == ["mesh_f2", "on_a_drive_that_is_away", "fabric_capture"]
assert p.edit.undo_steps == 77`)
}

func TestInstallingLeavesEarlierPreferencesToBeImported(t *testing.T) {
	artist.NewHome(t) // for its check that there is a Blender
	config := t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", config)
	must(t, os.MkdirAll(filepath.Join(config, "blender", "3.3", "config"), 0o700))
	must(t, os.WriteFile(filepath.Join(config, "blender", "3.3", "config", "userpref.blend"), nil, 0o600))
	if _, _, err := blender.InstallCapture(t.Context(), "", t.TempDir()); err == nil || !strings.Contains(err.Error(), "start it once") {
		t.Errorf("the error is %v", err)
	}
}
