package server

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/credential"
	"github.com/fabric-intelligence/fabric/attestors/seal"
	"github.com/fabric-intelligence/fabric/engine"
)

// ErrTaken means that a database already holds a plane.
var ErrTaken = errors.New("the database already holds a plane")

// Founding says how a new plane begins.
type Founding struct {
	// Admins default to as many as the profile needs: admin, admin2 and so on.
	Admins []string
	Policy engine.Files
	// Schema defaults to [DefaultSchema].
	Schema       string
	LoopbackOnly bool
}

// Founded is the secrets of a new plane, which it does not keep.
type Founded struct {
	Profile     string               `json:"profile"`
	Invitations []credential.Invited `json:"invitations"`
	// RecoveryKey is a [credential.RecoveryKey], whose public half each log pins.
	RecoveryKey string `json:"recovery_key"`
}

// Init makes a plane in a home, with the workspaces system and default.
func Init(ctx context.Context, o Options, f Founding) (*Founded, error) {
	if _, err := os.Stat(configFile(o.Home)); err == nil {
		return nil, fmt.Errorf("%s already has a plane; run `fabric serve`, or use another --home", o.Home)
	}
	bundle, err := engine.Load(ctx, f.Policy)
	if err != nil {
		return nil, fmt.Errorf("the policy does not load: %w", err)
	}
	if settings := bundle.Settings; settings.Profiles[settings.Profile.Name].Admins == 0 {
		return nil, api.Invalidf("the policy has no profile %q; it has %s", settings.Profile.Name, slices.Sorted(maps.Keys(settings.Profiles)))
	}
	c := &config{Schema: f.Schema, LoopbackOnly: f.LoopbackOnly}
	rand.Read(c.LogKey[:])
	if c.Database, err = postgresURL(o.Database); err != nil {
		return nil, err
	}
	if c.SealKey, err = seal.GenerateKey(seal.Ed25519); err != nil {
		return nil, err
	}
	first, founded, err := c.founding(f.Admins, bundle)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(configFile(o.Home)), 0o700); err != nil {
		return nil, err
	}
	p, err := newPlane(ctx, o, c)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(p.begin(ctx, first), p.Close()); err != nil {
		return nil, err
	}
	return founded, nil
}

func (c *config) founding(admins []string, bundle *engine.Bundle) (founding, *Founded, error) {
	signer, err := c.signer(api.System)
	if err != nil {
		return founding{}, nil, err
	}
	info := api.Info{Trust: signer.Trust(), SealKey: c.SealKey.Public().PEM()}
	secret := credential.NewRecoveryKey(info)
	recovery, err := secret.Key()
	if err != nil {
		return founding{}, nil, err
	}
	if admins == nil {
		admins = []string{"admin"}
		for len(admins) < min(bundle.Settings.Profiles[bundle.Settings.Profile.Name].Admins, 16) {
			admins = append(admins, fmt.Sprint("admin", len(admins)+1))
		}
	}
	founders, invited, err := credential.InviteFounders(info, rand.Text(), admins, api.Default, api.System)
	first := founding{record.Workspace{Founders: founders, RecoveryKey: recovery.Public().PEM()}, bundle}
	return first, &Founded{bundle.Settings.Profile.Name, invited, secret.String()}, err
}

// begin saves the keys before they sign anything, and removes them again if they never do.
func (p *Plane) begin(ctx context.Context, first founding) error {
	log := p.store.Log(api.System)
	if head, err := log.Head(ctx); err != nil || head.Size > 0 {
		return cmp.Or(err, fmt.Errorf("%w; to serve it from here too, copy plane/plane.json from its home", ErrTaken))
	}
	if err := credential.WriteSecret(configFile(p.Home), p.config); err != nil {
		return err
	}
	system, err := p.open(ctx, api.System, func() (founding, error) { return first, nil })
	if err != nil {
		if head, headErr := log.Head(ctx); headErr == nil && head.Size == 0 {
			err = errors.Join(err, os.Remove(configFile(p.Home)))
		}
		return err
	}
	if err := system.React(ctx, api.CreateWorkspace{Name: api.Default, Founders: first.Founders}); err != nil {
		return err
	}
	_, err = p.Workspace(ctx, api.Default)
	return err
}
