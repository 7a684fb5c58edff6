package server_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/evidence"
	"github.com/fabric-intelligence/fabric/attestors/evidence/evidencetest"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

const (
	signers = `
signers:
  ci: {issuer: "` + evidencetest.Issuer + `", san: "ci@example.com"}
  noisy: {issuer: "` + evidencetest.Issuer + `", san: "*@noisy.example"}
required:
  built: {signer: ci, type: "` + evidencetest.Provenance + `", capabilities: [file.copy]}
`
	ci = "ci@example.com"
)

func TestKeylessEvidence(t *testing.T) {
	t.Parallel()
	sigstore, next := evidencetest.NewStandIn(), evidencetest.NewStandIn()
	files := cook("evidence.md", edited("sources: false", "sources: true"))
	files["provenance/data.yaml"], files[evidence.RootFile] = signers, sigstore.Root()
	w := newWorld(t, setup{begun: true, files: files})
	a := w.station("a", "in", "out")
	add := func(bundle []byte) (api.Decision, error) { return w.as("admin").AddEvidence(t.Context(), bundle) }
	pilot, contract := api.PilotCapability{Name: "file.copy"}, get[record.Capability](w, "file.copy").Digest
	subject := seal.About("file.copy", contract)
	a.smoke("file.copy", record.Succeeded)
	w.grant(api.QualifyCapability{Name: "file.copy"})

	says(t, w.denied("identity")(add(sigstore.Attest("eve@example.com", subject))).Detail, "eve@example.com")
	says(t, w.denied(string(api.FailEvidence))(add(next.Attest(ci, subject))).Detail, "trusted root")
	revoked := sigstore.Attest(ci, subject)
	w.allowed(add(revoked))
	w.grant(api.RevokeEvidence{Evidence: api.DigestOf(revoked)})
	w.denied("signer")(add(revoked))
	w.denied("once")(add(append(slices.Clone(revoked), '\n')))
	w.denied("provenance")(w.do("admin", pilot))

	// One statement has many subjects of one name, and another signer cannot crowd it out.
	subjects := []seal.Subject{subject, {Name: "file.copy", Digest: map[string]string{"sha512": "00"}}}
	for n := range 2 * api.MaxSubjects {
		subjects = append(subjects, seal.About("file.copy", api.DigestOf(fmt.Append(nil, n))))
	}
	built := sigstore.Attest(ci, subjects...)
	w.allowed(add(built))
	for _, s := range subjects[2:] {
		if listed := get[record.Subject](w, "sha256:"+s.Digest["sha256"]).Statements; !slices.Equal(listed, []record.Mention{{Evidence: api.DigestOf(built), Signer: "ci"}}) {
			t.Errorf("%v lists %v", s, listed)
		}
	}
	for n := range 4 {
		w.allowed(add(sigstore.Attest(fmt.Sprint(n, "@noisy.example"), subject)))
	}
	if listed := get[record.Subject](w, string(contract)).Statements; len(listed) != 2+3 {
		t.Errorf("the contract lists %v", listed)
	}
	held := w.held(w.do("admin", pilot))
	w.denied("signed")(w.do("admin2", api.Approve{Request: held.Request, Sealed: api.Sealed{Evidence: api.NewBlob(built)}}))
	w.allowed(w.approve("admin2", held.Request))

	// The page's rule on source files.
	a.write("in:a", "0")
	release := copies("in:a", "out:release/a")
	w.denied("built")(w.do("admin", release))
	release.Expect = map[api.Path]api.Digest{"in:a": api.DigestOf([]byte("0"))}
	w.proves(w.operation(w.grant(release).ID, record.Succeeded).ID, nil)

	// A root that is only spelt another way keeps the grant. Another root does not, whatever is cached.
	files = must(w.as("admin").Policy(t.Context(), ""))
	files[evidence.RootFile] += "\n"
	if p := must(w.as("admin").Client.Preview(t.Context(), api.AskPreview{Draft: lightly(files)}, func(int64, int64) {})); len(p.Flips)+len(p.Grants) > 0 {
		t.Errorf("the same root flips %+v and shifts %v", p.Flips, shifts(p))
	}
	files[evidence.RootFile] = next.Root()
	w.grant(api.ActivatePolicy{Draft: lightly(files)})
	w.becomes(record.KindCapability, "file.copy", record.Suspended, "policy")
	w.denied(string(api.FailEvidence))(add(built))
	a.smoke("file.copy", record.Succeeded)
	resume := api.ResumeCapability{Name: "file.copy"}
	w.denied("provenance")(w.do("admin", resume))
	w.allowed(add(next.Attest(ci, subject)))
	w.grant(resume)
}
