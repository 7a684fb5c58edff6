package transcripts

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"testing/fstest"

	"github.com/fabric-intelligence/fabric/tests/rig"
)

func TestTheSkillsGuide(t *testing.T) {
	const page = "docs/skills.md"
	follow(t, page, func(r *reader) {
		text, err := os.ReadFile(filepath.Join(rig.Root(), page))
		if err != nil {
			r.Fatal(err)
		}
		saved := regexp.MustCompile("(?s)Save this as `(\\S+)`:\\s+```markdown\n(.*?)```").FindSubmatch(text)
		if err := os.CopyFS(r.dir, fstest.MapFS{string(saved[1]): {Data: saved[2]}}); err != nil {
			r.Fatal(err)
		}
	})
}
