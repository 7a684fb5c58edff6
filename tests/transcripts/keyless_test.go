package transcripts

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/evidence/evidencetest"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

// One plane admits all of Sigstore's published bundles, under the union of their roots.
func TestPublishedSigstoreBundles(t *testing.T) {
	rig.Sources()
	union := map[string]any{}
	for _, name := range []string{
		"sigstore-go/trusted-root-public-good.json", "conformance/intoto-with-custom-trust-root/trusted_root.json", "conformance/rekor2-dsse-happy-path/trusted_root.json",
	} {
		var root map[string]any
		if err := json.Unmarshal(evidencetest.Published(t, name), &root); err != nil {
			t.Fatal(err)
		}
		for key, value := range root {
			if earlier, ok := union[key].([]any); ok {
				value = slices.Concat(earlier, value.([]any))
			}
			union[key] = value
		}
	}
	root, err := api.Marshal(union)
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/keyless",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", rig.Bin+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("FABRIC_HOME", env.WorkDir+"/home")
			env.Setenv("SIGSTORE", filepath.Join(os.Getenv("FABRIC_FIXTURES"), "sigstore"))
			return os.WriteFile(filepath.Join(env.WorkDir, "root.json"), root, 0o644)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "capture": capture, "until": until, "replace": replace},
	})
}
