package activation

import (
	"context"
	"crypto/rand"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/seal"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// unrecoverable returns why the recovery key would not work under a draft, or nothing. It
// rehearses a recovery with a stand-in for that key, and the join of the admin whom it invites.
func unrecoverable(ctx context.Context, w *transition.Workspace, draft *engine.Bundle) (string, error) {
	r, err := w.Rehearse(ctx, draft)
	if err != nil {
		return "", err
	}
	key, err := r.StandIn(api.Recovery)
	if err != nil {
		return "", err
	}
	workspace, err := transition.Rehearsed[record.Workspace](ctx, r, w.Name)
	if err != nil {
		return "", err
	}
	workspace.RecoveryKey = key.Public().PEM()
	if err := transition.Suppose(r, w.Name, workspace); err != nil {
		return "", err
	}
	invitation, err := seal.GenerateKey(seal.Ed25519)
	if err != nil {
		return "", err
	}
	admins := []api.Founder{{Name: "admin-" + strings.ToLower(rand.Text()), Key: invitation.Public().PEM()}}
	signed, err := key.Seal(record.Recovery{Scope: w.Scope(), Admins: admins}, seal.About(w.Name, draft.Blob.Digest))
	if err != nil {
		return "", err
	}
	result, _, err := r.Do(ctx, transition.Call{Principal: api.Recovery}, api.Recover{Admins: admins, Sealed: api.Sealed{Evidence: signed}})
	if err != nil || result.Verdict != api.Allow {
		return "workspace.recover would not be allowed: " + unmet(result), err
	}
	r.Wait(pace)
	if obstacle, err := rehearseJoin(ctx, w, r, invitation, admins[0].Name); obstacle != "" || err != nil {
		return obstacle, err
	}
	// Whoever may change roles and groups can come to change policy, by what that then needs.
	admin, err := r.Record(ctx, api.Key{Kind: record.KindPrincipal, ID: admins[0].Name})
	if err != nil || draft.Permits(admin, api.UpdatePrincipal{}.Action(), admin.Resource()) ||
		draft.Permits(admin, api.ActivatePolicy{}.Action(), engine.Resource{Key: api.Key{Kind: record.KindPolicy}}) {
		return "", err
	}
	return "Cedar permits the admin whom it invites neither policy.activate nor principal.update", nil
}

func rehearseJoin(ctx context.Context, w *transition.Workspace, r *transition.Rehearsal, invitation *seal.Key, name string) (string, error) {
	key, err := seal.GenerateKey(seal.Ed25519)
	if err != nil {
		return "", err
	}
	public, id := key.Public(), invitation.Public().ID()
	claim := record.KeyClaim{Scope: w.Scope(), Principal: name, Key: public.PEM()}
	signed, err := invitation.Seal(claim, seal.About(name, api.Digest("sha256:"+public.ID())))
	if err != nil {
		return "", err
	}
	join := api.Join{Invitation: id, Name: name, Key: public.PEM(), Sealed: api.Sealed{Evidence: signed}}
	result, _, err := r.Do(ctx, transition.Call{Principal: record.Invitee(id)}, join)
	if err != nil || result.Verdict != api.Allow {
		return "the admin whom it invites could not join: " + unmet(result), err
	}
	return "", nil
}
