package transcripts

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/fabric-intelligence/fabric/tests/rig"
)

// TestRealHarnessesOfferTheToolsAndTheSkill registers the server as docs/coding.md says, and reads what each harness
// then sends to its model. That is a stand-in, which refuses.
func TestRealHarnessesOfferTheToolsAndTheSkill(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(rig.Root(), "docs", "coding.md"))
	if err != nil {
		t.Fatal(err)
	}
	for harness, turn := range map[string]string{
		"claude": `ANTHROPIC_BASE_URL=$MODEL ANTHROPIC_API_KEY=stand-in claude -p Hello`,
		"codex": `codex exec -m stand-in -c model_provider=standin -c "model_providers.standin={name='stand-in',base_url='$MODEL/v1'}" ` +
			`-c analytics.enabled=false -c check_for_update_on_startup=false --disable plugins Hello`,
	} {
		t.Run(harness, func(t *testing.T) {
			variable := "FABRIC_TEST_" + strings.ToUpper(harness)
			if os.Getenv(variable) == "" {
				t.Skip(variable + " is not set to the harness's program")
			}
			var mu sync.Mutex
			var sent strings.Builder
			model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				mu.Lock()
				defer mu.Unlock()
				_, _ = io.Copy(&sent, r.Body) // what is lost is missed below
				http.Error(w, "a stand-in", http.StatusBadRequest)
			}))
			_, arguments, _ := strings.Cut(string(page), "\n"+harness+" mcp add ")
			arguments, _, _ = strings.Cut(arguments, "\n")
			w := newWorkstation(t)
			cmd := exec.CommandContext(t.Context(), "sh", "-c", "fabric-code skill install "+harness+" && "+harness+" mcp add "+arguments+" && "+turn)
			cmd.Dir, cmd.Env = w.repo, []string{
				"HOME=" + w.user, "MODEL=" + model.URL, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
				"PATH=" + strings.Join([]string{rig.Bin, filepath.Dir(os.Getenv(variable)), os.Getenv("PATH")}, string(os.PathListSeparator)),
			}
			result := rig.Run(t, cmd)
			model.Close()
			for _, want := range []string{"Says when to call Fabric's code index", "fractal_finish", "validation_planning"} {
				if !strings.Contains(sent.String(), want) {
					t.Errorf("the model was not told of %q:\n%s%s", want, result.Stdout, result.Stderr)
				}
			}
		})
	}
}
