package transcripts

import (
	"image"
	"image/color"
	"maps"
	"regexp"
	"testing"

	"github.com/fabric-intelligence/fabric/attestors/source/sourcetest"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

// GIMP is real, and Jira is a stand-in.
func TestThePlanningGuide(t *testing.T) {
	const token = "a-token-of-the-test"
	rig.Need(t, "gimp-console")
	jira := sourcetest.NewJiraStandIn(t)
	jira.RequireLogin("ada@example.com", token)
	jira.Put("ART-7", map[string]any{"summary": "Offer card for Ash", "description": "We need it for the Ember launch.\nPortrait: art:portraits/ash.png"})
	var s studio
	follow(t, "docs/planning.md", func(r *reader) {
		s.reader = r
		s.write("token.txt", token)
		maps.Copy(r.copied, map[string]string{"CLONE": rig.Root(), "SITE": jira.URL, "HOST": jira.Host})
	})
	s.shows("out/ART-7.png", image.Pt(256, 320), image.Pt(128, 100), color.NRGBA{220, 60, 40, 255})
	s.proves("card.proof", "out/ART-7.png")
	envelope := regexp.MustCompile(`"envelope":"sha256:\w+"`).FindString(s.sh("fabric plan show --json " + s.copied["PLAN"]))
	if s.step("fabric audit verify card.proof --trust trust.json --json", envelope); envelope == "" {
		t.Error("the plan has no envelope")
	}
}
