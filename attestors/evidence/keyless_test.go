package evidence_test

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/evidence"
	"github.com/fabric-intelligence/fabric/attestors/evidence/evidencetest"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

const publicGood = "sigstore-go/trusted-root-public-good.json"

func parseRoot(t *testing.T, data []byte) *evidence.Root {
	t.Helper()
	root, err := evidence.ParseRoot(data)
	if err != nil {
		t.Fatal(err)
	}
	return root
}

// altered returns a document with one bit changed in the base64 at a path, where * is each element of a list.
func altered(t *testing.T, data []byte, path string, at func([]byte) int) []byte {
	t.Helper()
	var alter func(node any, path []string) any
	alter = func(node any, path []string) any {
		switch node := node.(type) {
		case map[string]any:
			node[path[0]] = alter(node[path[0]], path[1:])
		case []any:
			for i := range node {
				node[i] = alter(node[i], path[1:])
			}
		case string:
			raw, _ := base64.StdEncoding.DecodeString(node)
			raw[at(raw)] ^= 1
			return raw
		}
		return node
	}
	var document any
	if err := json.Unmarshal(data, &document); err != nil {
		t.Fatal(err)
	}
	before, _ := api.Canonical(document)
	after, _ := api.Canonical(alter(document, strings.Split(path, ".")))
	if bytes.Equal(bytes.ReplaceAll(before, []byte("null"), nil), bytes.ReplaceAll(after, []byte("null"), nil)) {
		t.Fatalf("there is no %s", path)
	}
	return after
}

func last(raw []byte) int { return len(raw) - 1 }

// within finds a letter soon after some text, so that the JSON around it still parses.
func within(text string) func([]byte) int {
	return func(raw []byte) int { return bytes.Index(raw, []byte(text)) + len(text) + 10 }
}

func TestPublishedBundles(t *testing.T) {
	for _, c := range []struct{ bundle, root, certificate, san, time string }{
		{"conformance/happy-path-intoto-in-dsse-v3/bundle.sigstore.json", publicGood, "certificate", "https://github.com/sigstore-conformance/", "2024-12-16T18:42:56"},
		{"conformance/intoto-with-custom-trust-root/bundle.sigstore.json", "conformance/intoto-with-custom-trust-root/trusted_root.json",
			"x509CertificateChain.certificates.*", "https://github.com/sigstore-conformance/", "2023-02-01T00:00:00"},
		{"conformance/rekor2-dsse-happy-path/bundle.sigstore.json", "conformance/rekor2-dsse-happy-path/trusted_root.json",
			"certificate", "https://github.com/sigstore-conformance/", "2026-05-13T19:23:33"},
		{"sigstore-go/bundle-provenance.json", publicGood, "x509CertificateChain.certificates.*", "https://github.com/sigstore/sigstore-js/", "2023-04-18T17:45:12"},
	} {
		t.Run(c.bundle, func(t *testing.T) {
			bundle, trusted := evidencetest.Published(t, c.bundle), evidencetest.Published(t, c.root)
			root := parseRoot(t, trusted)
			if _, err := evidence.Verify(bundle, nil); !errors.Is(err, evidence.ErrKeyless) {
				t.Errorf("without a root: %v", err)
			}
			v, err := root.Verify(bundle)
			if err != nil {
				t.Fatal(err)
			}
			id := v.Identity()
			if v.Type() != evidence.Keyless || v.KeyID() != "" || !strings.HasPrefix(id.SAN, c.san) || id.Issuer != evidencetest.Issuer || id.Time.String() != c.time+".000Z" {
				t.Errorf("got %s of %+v", v.Type(), id)
			}
			// There the clock says 2000, before any of the certificates.
			synctest.Test(t, func(t *testing.T) {
				if again, err := root.Verify(bundle); err != nil || again.Identity().Time != id.Time {
					t.Errorf("under another clock: %v", err)
				}
			})
			respelt, _ := api.Canonical(api.JSON(bundle))
			if same, err := root.Verify(append(respelt, ' ')); err != nil || same.Digest() == v.Digest() || same.ID() != v.ID() {
				t.Errorf("spelt another way, it is %s, not %s: %v", same.ID(), v.ID(), err)
			}

			for path, at := range map[string]func([]byte) int{
				"dsseEnvelope.payload":                                within(`"sha`),
				"dsseEnvelope.signatures.*.sig":                       last,
				"verificationMaterial." + c.certificate + ".rawBytes": last,
				"verificationMaterial.tlogEntries.*.logId.keyId":      last,
				"verificationMaterial.tlogEntries.*." + map[bool]string{
					true: "inclusionPromise.signedEntryTimestamp", false: "inclusionProof.hashes.*",
				}[bytes.Contains(bundle, []byte("signedEntryTimestamp"))]: last,
			} {
				if v, err := root.Verify(altered(t, bundle, path, at)); err == nil || v.Valid() {
					t.Errorf("it verified with another %s", path)
				}
			}
			for _, path := range []string{"tlogs.*.logId.keyId", "ctlogs.*.logId.keyId"} {
				if _, err := parseRoot(t, altered(t, trusted, path, last)).Verify(bundle); err == nil {
					t.Errorf("it verified under a root with another %s", path)
				}
			}
			// The logs are the right ones, and the certificate authority is not.
			var mixed, other map[string]api.JSON
			if err := errors.Join(json.Unmarshal(trusted, &mixed), json.Unmarshal([]byte(evidencetest.NewStandIn().Root()), &other)); err != nil {
				t.Fatal(err)
			}
			mixed["certificateAuthorities"] = other["certificateAuthorities"]
			trusted, _ = api.Marshal(mixed)
			if stranger := parseRoot(t, trusted); stranger.Trusts(v) || !root.Trusts(v) {
				t.Error("it does not remember its root")
			} else if _, err := stranger.Again(v); err == nil {
				t.Error("it verified under another certificate authority")
			}
		})
	}
}

func TestMessageSignaturesAreRefused(t *testing.T) {
	for _, name := range []string{"managed-key-and-trusted-root", "rekor2-checkpoint-cosigned"} {
		bundle := evidencetest.Published(t, "conformance/"+name+"/bundle.sigstore.json")
		_, keyed := evidence.Verify(bundle, nil)
		_, keyless := parseRoot(t, evidencetest.Published(t, "conformance/"+name+"/trusted_root.json")).Verify(bundle)
		if !errors.Is(keyed, keyless) || !strings.Contains(fmt.Sprint(keyed), "cosign attest-blob") {
			t.Errorf("%s: got %v, and %v", name, keyed, keyless)
		}
	}
}

func TestKeylessStatements(t *testing.T) {
	sigstore := evidencetest.NewStandIn()
	root := parseRoot(t, []byte(sigstore.Root()))
	statement := func(predicateType, rest string) []byte {
		return sigstore.Sign("ci@example.com", fmt.Appendf(nil, `{"_type":"https://in-toto.io/Statement/v1","predicateType":%q,%s}`, predicateType, rest))
	}
	const subject = `"subject":[{"name":"a","uri":"file:a","digest":{"gitCommit":"00"}}]`
	first, err := root.Verify(statement(evidencetest.Provenance, subject))
	if err != nil || first.Identity().SAN != "ci@example.com" || first.Statement().Subject[0].Digest["gitCommit"] != "00" {
		t.Fatalf("got %+v, %v", first.Identity(), err)
	}
	if second, err := root.Verify(statement(evidencetest.Provenance, subject)); err != nil || second.ID() == first.ID() {
		t.Errorf("signed again, it is not a new statement: %v", err)
	}
	for cause, bundle := range map[string][]byte{
		"Fabric's own types": statement(record.TypeURI(record.Approval{}.Type()), subject+`,"predicate":{}`),
		"with a subject":     statement(evidencetest.Provenance, `"subject":[]`),
		"too large":          statement(evidencetest.Provenance, subject+`,"predicate":{"n":9007199254740993}`),
		"well-formed":        []byte(`{}`),
		"trusted root":       evidencetest.NewStandIn().Attest("ci@example.com", seal.About("a", api.DigestOf(nil))),
	} {
		if v, err := root.Verify(bundle); err == nil || !strings.Contains(err.Error(), cause) || v.Valid() {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	for cause, text := range map[string]string{
		"not a Sigstore trusted root": `{"tlogs": 1}`,
		"nothing could verify":        `{"mediaType": "application/vnd.dev.sigstore.trustedroot+json;version=0.1"}`,
	} {
		if _, err := evidence.ParseRoot([]byte(text)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}
