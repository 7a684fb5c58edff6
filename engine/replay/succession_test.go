package replay

import (
	"bytes"
	"testing"
	"testing/fstest"

	"github.com/fabric-intelligence/fabric/api"
)

// closedStory ends with the plane's request to close, which the policy of notes does not know, and so denies.
func closedStory() *testLog {
	l := story()
	l.commit(l.ask(api.Plane, api.CloseWorkspace{}.Action(), nil))
	return l
}

func TestNothingFollowsAClosingEntry(t *testing.T) {
	t.Parallel()
	l := closedStory()
	l.commit(l.note("c", "hi"))
	expect(t, l.verify(t, l.export()), Problem{9, "follows entry 8, which closed the log"})

	l = story()
	l.commit(l.ask("ann", api.CloseWorkspace{}.Action(), nil))
	l.commit(l.note("c", "hi"))
	if report := l.verify(t, l.export()); !report.OK || report.Closed {
		t.Errorf("a person's denied request closes nothing: %+v", report)
	}
}

func TestAClosedLogIsHeldToWhatCitesIt(t *testing.T) {
	t.Parallel()
	l := closedStory()
	export := l.export()
	var manifest bytes.Buffer
	cited := api.Predecessor{Number: 1, Trust: l.signer.Trust(), Checkpoint: string(export[api.ExportCheckpoint].Data)}
	cited.Manifest = must(must(api.ManifestOf(t.Context(), export)).Print(&manifest))
	export[api.ExportManifest] = &fstest.MapFile{Data: manifest.Bytes()}
	if report := must(VerifyPrevious(t.Context(), export, cited, nil)); !report.OK || report.Manifest != api.DigestOf(manifest.Bytes()) {
		t.Fatalf("%+v", report)
	}

	cited.Manifest = api.DigestOf(nil)
	expect(t, must(VerifyPrevious(t.Context(), export, cited, nil)), Problem{noEntry, "the next log cites the manifest"})
	export[api.ExportManifest].Data = manifest.Bytes()[1:]
	expect(t, l.verify(t, export), Problem{noEntry, "SHA256SUMS: it is not the manifest of these files"})

	// A log that is open, cited as if it had ended.
	open := story()
	export = open.export()
	cited.Trust, cited.Checkpoint = open.signer.Trust(), string(export[api.ExportCheckpoint].Data)
	expect(t, must(VerifyPrevious(t.Context(), export, cited, nil)), Problem{noEntry, "cites entry 7 as the last, and that did not close"})
}
