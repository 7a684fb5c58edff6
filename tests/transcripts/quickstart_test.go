package transcripts

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/tests/rig"
)

func TestQuickstartOnEachStore(t *testing.T) {
	rig.Stores(t, func(t *testing.T, database string) {
		t.Parallel()
		rig.Quickstart(t, database) // another home on the same database is not in its way
		home := rig.Quickstart(t, database)
		data, _ := os.ReadFile(filepath.Join(home.Out, "badge.png"))
		if config, err := png.DecodeConfig(bytes.NewReader(data)); err != nil || config.Width != 128 || config.Height != 80 {
			t.Errorf("the result is %dx%d: %v", config.Width, config.Height, err)
		}
		home.Serve("--database", database)
		var status struct {
			Store string `json:"store"`
		}
		if home.Fabric("status", "--json").Exits(0).JSON(&status); status.Store != filepath.Base(t.Name()) {
			t.Errorf("it is on %s", status.Store)
		}
		home.Verify()
	})
}

func TestInitOnPostgres(t *testing.T) {
	t.Parallel()
	database := rig.Database(t)
	initialise := func() rig.Result {
		return rig.Run(t, rig.Command(t.Context(), "fabric", "--home", t.TempDir(), "init", "--database", database))
	}
	initialise().Exits(0)
	if second := initialise().Exits(1); !strings.Contains(second.Stderr, "already holds a plane") {
		t.Errorf("a second init said: %s", second.Stderr)
	}
}
