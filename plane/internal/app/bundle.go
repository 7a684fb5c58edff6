package app

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/hkdf"
	"crypto/sha256"
	"maps"
	"net/http"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"
	opa "github.com/open-policy-agent/opa/v1/bundle"
	"golang.org/x/sync/singleflight"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/seal"
	"github.com/fabric-intelligence/fabric/engine"
)

// cachedArchives spans the apps whose OPAs all ask at once after an activation.
const cachedArchives = 16

// A Publisher makes one workspace's bundles for OPA.
type Publisher struct {
	key      *seal.Key
	archives *lru.Cache[string, []byte]
	making   singleflight.Group
}

// NewPublisher derives its key from a secret that the plane's replicas share. The key is P-256, since
// OPA does not take Ed25519, and is the workspace's own, so that no other's bundle passes for one of its.
func NewPublisher(secret []byte, workspace string) (*Publisher, error) {
	scalar, err := hkdf.Key(sha256.New, secret, nil, "fabric/opa-bundle/"+workspace, sha256.Size)
	if err != nil {
		return nil, err
	}
	private, err := ecdsa.ParseRawPrivateKey(elliptic.P256(), scalar)
	if err != nil {
		return nil, err
	}
	key, err := seal.NewKey(private)
	archives, _ := lru.New[string, []byte](cachedArchives) // fails only without a size
	return &Publisher{key: key, archives: archives}, err
}

// PublicKey returns the PEM key that OPA must pin.
func (p *Publisher) PublicKey() string { return p.key.Public().PEM() }

// Archive returns an app's signed bundle, whose revision is the digest of the policy that it is from.
func (p *Publisher) Archive(policy *engine.Bundle, app *engine.App) ([]byte, error) {
	if app.Cedar {
		return nil, api.Problemf(http.StatusConflict, "the app %s has Cedar policies, which OPA cannot apply; ask it over AuthZEN", app.Name)
	}
	name := string(policy.Blob.Digest) + "/" + app.Name
	if archive, ok := p.archives.Get(name); ok {
		return archive, nil
	}
	archive, err, _ := p.making.Do(name, func() (any, error) { return p.sign(policy.Blob.Digest, app) })
	if err != nil {
		return nil, err
	}
	p.archives.Add(name, archive.([]byte))
	return archive.([]byte), nil
}

func (p *Publisher) sign(revision api.Digest, app *engine.App) ([]byte, error) {
	b := opa.Bundle{
		Manifest: opa.Manifest{Revision: string(revision), Roots: &[]string{engine.AppsFolder + "/" + app.Name}, RegoVersion: new(1)},
		Data:     app.Data,
	}
	for _, name := range slices.Sorted(maps.Keys(app.Modules)) {
		b.Modules = append(b.Modules, opa.ModuleFile{URL: name, Path: name, Raw: []byte(app.Modules[name])})
	}
	private, err := p.key.MarshalText()
	if err != nil {
		return nil, err
	}
	if err := b.GenerateSignature(opa.NewSigningConfig(string(private), api.BundleAlgorithm, ""), api.BundleKeyID, true); err != nil {
		return nil, err
	}
	var archive bytes.Buffer
	err = opa.NewWriter(&archive).UseModulePath(true).Write(b)
	return archive.Bytes(), err
}
