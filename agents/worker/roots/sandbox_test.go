package roots

import (
	"os"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
)

func TestASmokesRootCannotBeLedOutOfItsFolder(t *testing.T) {
	f, outside := newFixture(t), newFixture(t)
	check(t, os.Symlink(outside.dir, f.path("out")))
	folder, err := os.OpenRoot(f.dir)
	check(t, err)
	defer folder.Close()
	_, err = Begin(t.Context(), []Root{{Name: "out", Dir: "out"}}, Plan{Within: folder, Calls: []Paths{{Targets: []api.Path{"out:new"}}}})
	f.fails(err, "leads out of the root")
}
