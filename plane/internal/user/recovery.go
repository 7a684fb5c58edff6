package user

import (
	"context"
	"fmt"
	"net/http"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/credential"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

// AsRecovery returns the holder of a recovery key in a workspace that accepts it. It has no home, and saves nothing.
func AsRecovery(ctx context.Context, server, workspace string, key credential.RecoveryKey) (*User, error) {
	c, err := key.Credential(ctx, server, workspace)
	if err != nil {
		return nil, err
	}
	u := &User{Client: c.Client(), Identity: *c}
	// Any other refusal is of this read alone, and the policy need not permit that.
	if _, err = Exactly[record.Workspace](ctx, u, workspace); api.StatusOf(err) == http.StatusUnauthorized {
		return nil, fmt.Errorf("the workspace %s does not take this recovery key (%w); if it was replaced there, use the new one, "+
			"or name one workspace with --workspace", workspace, err)
	}
	return u, nil
}

// Recover signs the admins' invitations and, unless it is empty, the next recovery key, and asks for them.
func (u *User) Recover(ctx context.Context, admins []api.Founder, next string) (api.Decision, error) {
	statement := record.Recovery{Scope: u.Identity.Scope(), Admins: admins, Key: next}
	signed, err := u.Identity.Key.Seal(statement, seal.About(u.Workspace, api.DigestOf([]byte(u.Identity.Origin))))
	if err != nil {
		return api.Decision{}, err
	}
	return u.Do(ctx, api.Recover{Admins: admins, Key: next, Sealed: api.Sealed{Evidence: signed}})
}
