package evidence

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/sigstore/sigstore-go/pkg/bundle"
	"github.com/sigstore/sigstore-go/pkg/root"
	"github.com/sigstore/sigstore-go/pkg/verify"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

// Keyless is the [Verified.Type] of whatever was signed under a certificate.
const Keyless = "keyless"

// RootFile is where a policy bundle pins its trusted root.
const RootFile = "sigstore/trusted_root.json"

// ErrKeyless is what [Verify] makes of a bundle that is for [Root.Verify].
var ErrKeyless = errors.New("it is keyless, and the policy pins no trusted root in " + RootFile)

var errMessage = errors.New("it holds the bare signature of a file and no statement; make one with `cosign attest-blob`")

// An Identity is who signed keyless evidence, on the word of a certificate authority.
type Identity struct {
	SAN        string            `json:"san" doc:"The certificate's subject alternative name: an email address or a workflow's URI."`
	Issuer     string            `json:"issuer" doc:"The OIDC issuer that vouched for that name."`
	Time       api.Time          `json:"time" doc:"The earliest at which a log or a timestamp authority saw the signature."`
	Extensions map[string]string `json:"extensions" doc:"Fulcio's, by sigstore-go's names, such as sourceRepositoryURI."`
}

// A Root is a Sigstore trusted root. A nil one trusts nothing.
//
// A bundle must be in one of its transparency logs, if it has any, and the certificate in one of its
// certificate logs, if it has any. The certificate must have been valid when a log or a timestamp
// authority saw the signature. So verifying reads no clock and no network, and its result never changes.
type Root struct {
	digest   api.Digest
	verifier *verify.Verifier
}

// ParseRoot reads a trusted_root.json.
func ParseRoot(data []byte) (*Root, error) {
	trusted, err := root.NewTrustedRootFromJSON(data)
	if err != nil {
		return nil, fmt.Errorf("it is not a Sigstore trusted root, as `cosign trusted-root create` writes one: %w", err)
	}
	if len(trusted.FulcioCertificateAuthorities()) == 0 || len(trusted.RekorLogs())+len(trusted.TimestampingAuthorities()) == 0 {
		return nil, errors.New("nothing could verify under it; it needs certificateAuthorities, and tlogs or timestampAuthorities")
	}
	options := []verify.VerifierOption{verify.WithObserverTimestamps(1), verify.WithoutStatementPredicate()}
	if len(trusted.RekorLogs()) > 0 {
		options = append(options, verify.WithTransparencyLog(1))
	}
	if len(trusted.CTLogs()) > 0 {
		options = append(options, verify.WithSignedCertificateTimestamps(1))
	}
	verifier, err := verify.NewVerifier(trusted, options...)
	if err != nil {
		return nil, err
	}
	return &Root{api.DigestOf(data), verifier}, nil
}

// Verify checks a keyless bundle. Which identities and subjects matter is for gates to say.
// Up to its first colon, an error quotes nothing from the bundle.
func (r *Root) Verify(data []byte) (Verified, error) {
	if r == nil {
		return Verified{}, ErrKeyless
	}
	var b bundle.Bundle
	if err := b.UnmarshalJSON(data); err != nil {
		return Verified{}, fmt.Errorf("it is not a well-formed Sigstore bundle: %w", err)
	}
	envelope := b.GetDsseEnvelope()
	if envelope == nil {
		return Verified{}, errMessage
	}
	result, err := r.verifier.Verify(&b, verify.NewPolicy(verify.WithoutArtifactUnsafe(), verify.WithoutIdentitiesUnsafe()))
	if err != nil {
		step, _, _ := strings.Cut(err.Error(), ":")
		return Verified{}, fmt.Errorf("it does not verify under the policy's trusted root (%s): %w", step, err)
	}
	statement, err := seal.ParseForeign(envelope.GetPayloadType(), envelope.GetPayload())
	if err != nil {
		return Verified{}, err
	}
	content, err := b.VerificationContent()
	if err != nil || content.Certificate() == nil {
		return Verified{}, errors.New("it has no certificate")
	}
	v, err := verified(data, statement, string(api.DigestOf(content.Certificate().RawTBSCertificate)))
	if err != nil {
		return Verified{}, err
	}
	if v.predicate != nil {
		return Verified{}, errors.New("a statement of one of Fabric's own types must be signed with a principal's key")
	}
	v.root, v.bundle = r.digest, data
	if v.identity, err = identify(result); err != nil {
		return Verified{}, err
	}
	return v, nil
}

func identify(result *verify.VerificationResult) (*Identity, error) {
	certificate := result.Signature.Certificate
	first := slices.MinFunc(result.VerifiedTimestamps, func(a, b verify.TimestampVerificationResult) int { return a.Timestamp.Compare(b.Timestamp) })
	id := &Identity{SAN: certificate.SubjectAlternativeName, Issuer: certificate.Issuer, Time: api.At(first.Timestamp)}
	extensions, err := json.Marshal(certificate.Extensions)
	if err != nil || json.Unmarshal(extensions, &id.Extensions) != nil {
		return nil, errors.New("its certificate has an extension that is not text")
	}
	return id, nil
}

// Trusts reports whether evidence verified under this very root, or needs none.
func (r *Root) Trusts(v Verified) bool { return v.identity == nil || r != nil && r.digest == v.root }

// Again verifies keyless evidence that was verified under another root.
func (r *Root) Again(v Verified) (Verified, error) { return r.Verify(v.bundle) }

// otherForm explains a bundle that is no seal, if it is of a form that Sigstore has.
func otherForm(data []byte) error {
	var form struct {
		Material struct {
			Certificate *struct{} `json:"certificate"`
			Chain       *struct{} `json:"x509CertificateChain"`
		} `json:"verificationMaterial"`
		Message *struct{} `json:"messageSignature"`
	}
	switch err := json.Unmarshal(data, &form); {
	case err == nil && form.Message != nil:
		return errMessage
	case err == nil && (form.Material.Certificate != nil || form.Material.Chain != nil):
		return ErrKeyless
	}
	return nil
}
