package seal

import (
	"bytes"
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/sigstore/sigstore/pkg/cryptoutils"
	"github.com/sigstore/sigstore/pkg/signature"

	"github.com/fabric-intelligence/fabric/api"
)

// An Algorithm is a type of key that stock cosign verifies.
type Algorithm string

// The algorithms.
const (
	Ed25519 Algorithm = "ed25519"
	P256    Algorithm = "p256"
)

// A PublicKey checks seals.
type PublicKey struct {
	id, pem  string
	verifier signature.Verifier
}

// ParsePublicKey reads a PEM public key.
func ParsePublicKey(pem string) (*PublicKey, error) {
	key, err := cryptoutils.UnmarshalPEMToPublicKey([]byte(pem))
	if err != nil {
		return nil, fmt.Errorf("not a PEM public key: %w", err)
	}
	return newPublicKey(key)
}

func newPublicKey(key crypto.PublicKey) (*PublicKey, error) {
	_, edwards := key.(ed25519.PublicKey)
	if nist, ok := key.(*ecdsa.PublicKey); !edwards && (!ok || nist.Curve != elliptic.P256()) {
		return nil, errors.New("the key must be Ed25519 or ECDSA P-256")
	}
	der, err := cryptoutils.MarshalPublicKeyToDER(key)
	if err != nil {
		return nil, err
	}
	verifier, err := signature.LoadVerifier(key, crypto.SHA256)
	if err != nil {
		return nil, err
	}
	pem := cryptoutils.PEMEncode(cryptoutils.PublicKeyPEMType, der)
	return &PublicKey{id: api.DigestOf(der).Hex(), pem: string(pem), verifier: verifier}, nil
}

// ID returns the hexadecimal SHA-256 of the key's DER form.
func (k *PublicKey) ID() string { return k.id }

// PEM returns the key as cosign reads it.
func (k *PublicKey) PEM() string { return k.pem }

func (k *PublicKey) verify(message, sig []byte) error {
	return k.verifier.VerifySignature(bytes.NewReader(sig), bytes.NewReader(message))
}

// A Key makes seals. As text it is PKCS #8 in PEM, and secret.
type Key struct {
	private crypto.Signer
	public  *PublicKey
	signer  signature.Signer
}

// GenerateKey makes a key.
func GenerateKey(algorithm Algorithm) (*Key, error) {
	var private crypto.Signer
	var err error
	switch algorithm {
	case Ed25519:
		_, private, err = ed25519.GenerateKey(nil)
	case P256:
		private, err = ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	default:
		err = fmt.Errorf("unknown key type %q: use %s or %s", algorithm, Ed25519, P256)
	}
	if err != nil {
		return nil, err
	}
	return NewKey(private)
}

// NewKey wraps a private key.
func NewKey(private crypto.Signer) (*Key, error) {
	public, err := newPublicKey(private.Public())
	if err != nil {
		return nil, err
	}
	signer, err := signature.LoadSigner(private, crypto.SHA256)
	return &Key{private: private, public: public, signer: signer}, err
}

// Public returns the half that may be shared.
func (k *Key) Public() *PublicKey { return k.public }

// MarshalText implements [encoding.TextMarshaler].
func (k *Key) MarshalText() ([]byte, error) { return cryptoutils.MarshalPrivateKeyToPEM(k.private) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (k *Key) UnmarshalText(pem []byte) error {
	private, err := cryptoutils.UnmarshalPEMToPrivateKey(pem, cryptoutils.SkipPassword)
	if err != nil {
		return fmt.Errorf("not a PEM private key: %w", err)
	}
	signer, ok := private.(crypto.Signer)
	if !ok {
		return errors.New("the key cannot sign")
	}
	key, err := NewKey(signer)
	if err != nil {
		return err
	}
	*k = *key
	return nil
}

func (k *Key) sign(message []byte) ([]byte, error) {
	return k.signer.SignMessage(bytes.NewReader(message))
}
