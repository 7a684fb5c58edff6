// Package evidencetest gives tests keyless bundles: those that Sigstore publishes, and new ones from a stand-in.
package evidencetest

import (
	"encoding/base64"
	"encoding/hex"
	"os"
	"path/filepath"
	"testing"

	"github.com/sigstore/sigstore-go/pkg/root"
	"github.com/sigstore/sigstore-go/pkg/testing/ca"
	"google.golang.org/protobuf/encoding/protojson"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

// Issuer is the OIDC issuer of the stand-in's certificates.
const Issuer = "https://token.actions.githubusercontent.com"

// Provenance is the predicate type of the stand-in's statements.
const Provenance = "https://slsa.dev/provenance/v1"

// A StandIn is sigstore-go's virtual Sigstore: a certificate authority and a Rekor v2 log, with a
// timestamp authority and no certificate log. It signs for a few minutes after it was made.
type StandIn struct{ virtual *ca.VirtualSigstore }

// NewStandIn makes one with new keys.
func NewStandIn() *StandIn { return &StandIn{must(ca.NewVirtualSigstore())} }

// Root returns its trusted_root.json.
func (s *StandIn) Root() string {
	logs := s.virtual.RekorLogs()
	for id, log := range logs {
		log.ID = must(hex.DecodeString(id)) // it gives the digits
	}
	trusted := must(root.NewTrustedRoot(root.TrustedRootMediaType01, s.virtual.FulcioCertificateAuthorities(), nil, s.virtual.TimestampingAuthorities(), logs))
	return string(must(trusted.MarshalJSON()))
}

// Attest returns a bundle of provenance, signed under a new certificate for a name.
func (s *StandIn) Attest(name string, subjects ...seal.Subject) []byte {
	return s.Sign(name, must(api.Marshal(seal.Statement{
		Type: "https://in-toto.io/Statement/v1", Subject: subjects, PredicateType: Provenance, Predicate: api.JSON(`{}`),
	})))
}

// Sign is [StandIn.Attest] for any payload.
func (s *StandIn) Sign(name string, payload []byte) []byte {
	type object = map[string]any
	entity := must(s.virtual.AttestHashedRekordV2(name, Issuer, payload))
	envelope := must(entity.SignatureContent()).EnvelopeContent().RawEnvelope()
	return must(api.Marshal(object{
		"mediaType": "application/vnd.dev.sigstore.bundle.v0.3+json",
		"verificationMaterial": object{
			"certificate":               object{"rawBytes": must(entity.VerificationContent()).Certificate().Raw},
			"tlogEntries":               []api.JSON{must(protojson.Marshal(must(entity.TlogEntries())[0].TransparencyLogEntry()))},
			"timestampVerificationData": object{"rfc3161Timestamps": []object{{"signedTimestamp": must(entity.Timestamps())[0]}}},
		},
		"dsseEnvelope": object{
			"payload": base64.StdEncoding.EncodeToString(payload), "payloadType": envelope.PayloadType,
			"signatures": []object{{"sig": envelope.Signatures[0].Sig}},
		},
	}))
}

// Published returns a file of Sigstore's own test data, and skips the test where that is not to be had.
func Published(tb testing.TB, name string) []byte {
	tb.Helper()
	folder := os.Getenv("FABRIC_FIXTURES")
	if folder == "" {
		tb.Skip("FABRIC_FIXTURES does not name the folder with Sigstore's test data")
	}
	return must(os.ReadFile(filepath.Join(folder, "sigstore", name)))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
