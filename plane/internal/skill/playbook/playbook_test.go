package playbook_test

import (
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/plane/internal/knowledge/extract"
	"github.com/fabric-intelligence/fabric/plane/internal/skill/playbook"
)

func TestSteps(t *testing.T) {
	for markdown, want := range map[string]string{
		"# Do\n\n1. **Crop** it\n   well.\n\n   With `image.crop`.\n   1. Inner\n2) Copy it.\n\n- No step\n": "Crop it well. (Crop it well. With image.crop. Inner)|Copy it. (Copy it.)",
		"# Do\n\n## Step 1: Crop\n\n### How\n\n1. Inner\n\n## 2. Copy\n\n## 3D notes\n\nOther.\n":            "Crop (Step 1: Crop How Inner)|Copy (2. Copy)",
		"```\n1. Code\n```\n\n> 1. Quoted\n\nIn 2024. Nothing.\n":                                            "",
		"1. Run:\n   ```sh\n   fabric run file.copy\n   ```\n2.\n\n## Then\n\n1. Look.\n":                    "Run: (Run: fabric run file.copy)| ()|Look. (Look.)",
	} {
		doc, err := extract.Read(t.Context(), extract.Markdown, "", []byte(markdown))
		if err != nil {
			t.Fatal(err)
		}
		for i := range doc.Passages {
			doc.Passages[i].Place = "SKILL.md, " + doc.Passages[i].Place
		}
		// The plane's passages have the steps that the file has.
		for _, text := range [][]byte{[]byte(markdown), playbook.Of(doc)} {
			var got []string
			for _, step := range playbook.Steps(text) {
				got = append(got, step.Says+" ("+strings.TrimSpace(step.Whole)+")")
			}
			if strings.Join(got, "|") != want {
				t.Errorf("%q has the steps %q, want %q", text, got, want)
			}
		}
	}
}
