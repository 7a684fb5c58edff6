package credential

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

const recoveryPrefix = "fabric-recovery-"

// A RecoveryKey is the secret of the principal [api.Recovery]. It is written like an [Invitation], and
// for the same reasons: a slip in copying it shows, and it pins the plane, so it is used with no other.
type RecoveryKey struct{ secret Invitation }

// NewRecoveryKey makes a recovery key for a plane, which is known by any one of its workspaces.
func NewRecoveryKey(plane api.Info) RecoveryKey {
	return RecoveryKey{NewInvitation(plane, api.Recovery)}
}

// ParseRecoveryKey reads what [RecoveryKey.String] wrote, in either case and with any spaces. Its errors never quote it.
func ParseRecoveryKey(s string) (RecoveryKey, error) {
	body, ok := strings.CutPrefix(strings.ToLower(strings.Join(strings.Fields(s), "")), recoveryPrefix)
	if !ok {
		return RecoveryKey{}, errors.New("that is not a recovery key: one starts with " + recoveryPrefix + ", and comes from `fabric init`")
	}
	secret, err := ParseInvitation(invitationPrefix + body)
	if err != nil {
		return RecoveryKey{}, errors.New("the recovery key is cut short or mistyped; it has no digits 0, 1, 8 or 9")
	}
	return RecoveryKey{secret}, nil
}

func (r RecoveryKey) String() string {
	return recoveryPrefix + strings.TrimPrefix(r.secret.String(), invitationPrefix)
}

// Key returns the key itself.
func (r RecoveryKey) Key() (*seal.Key, error) { return r.secret.Key() }

// Pins reports whether the key was made for a plane.
func (r RecoveryKey) Pins(plane api.Info) bool { return pin(plane) == r.secret.pin }

// Credential returns the key's membership of a workspace, once the plane has shown the pinned keys.
func (r RecoveryKey) Credential(ctx context.Context, server, workspace string) (*Credential, error) {
	if err := CheckServer(server); err != nil {
		return nil, err
	}
	key, err := r.Key()
	if err != nil {
		return nil, err
	}
	c := &Credential{Name: api.Recovery, Server: server, Workspace: workspace, Key: key}
	info, err := c.Client().Info(ctx)
	if err != nil {
		return nil, err
	}
	if !r.Pins(info) {
		return nil, fmt.Errorf("%s is not the plane that this recovery key was made for; check the address, and the key", server)
	}
	c.Trust, c.SealKey = info.Trust, info.SealKey
	return c, nil
}
