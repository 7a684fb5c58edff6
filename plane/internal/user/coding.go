package user

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/seal"
	"github.com/fabric-intelligence/fabric/plane/internal/user/wording"
)

// Coding says what a coding assistant's request is for, to go above [Held.Shown]. Of any other it says nothing.
func (h Held) Coding() string {
	if r, ok := Asks[api.AskCommand](h); ok {
		return fmt.Sprintf("%s would run one command in %s%s (%s), %s", r.Harness, r.Checkout.Repository, wording.When(r.Branch != "", " on the branch "+r.Branch),
			wording.Phrases(strings.Join(r.Classes, ", "), wording.When(r.Forced, "hard to undo")), h.unshown(r.Content != nil))
	}
	if _, ok := Asks[api.ShareMemory](h); ok {
		return "the whole workspace would recall one memory, " + h.unshown(true)
	}
	return ""
}

func (h Held) unshown(sent bool) string {
	switch {
	case h.Shown != "":
		return "whose text follows"
	case sent:
		return "whose text is gone, or is not yours to read"
	default:
		return "whose text its workstation does not send; ask its user what it is"
	}
}

// Packet returns one by its id or a prefix, once its content has been checked against its digest.
func (u *User) Packet(ctx context.Context, id string) (p record.Packet, err error) {
	if err := u.Get(ctx, record.KindPacket, id, &p); err != nil {
		return p, err
	}
	whole, err := api.Canonical([]any{p.ID, map[string]any{"profile": p.Profile, "checkout": p.Checkout, "checks": p.Checks}})
	if err != nil || api.DigestOf(whole) != p.Digest || !strings.HasPrefix(p.ID, id) {
		return p, fmt.Errorf("the plane shows something other than the packet that %s names; do not sign it, and tell an auditor", id)
	}
	return p, nil
}

// VerifyPacket signs a packet as it was read.
func (u *User) VerifyPacket(ctx context.Context, p record.Packet) (api.Decision, error) {
	signed, err := u.Sign(record.Verification{Scope: u.Identity.Scope(), Packet: p.ID, Digest: p.Digest, Salt: rand.Text()}, seal.About(p.ID, p.Digest))
	if err != nil {
		return api.Decision{}, err
	}
	return u.Ask(ctx, api.VerifyPacket{Packet: p.ID, Sealed: api.Sealed{Evidence: signed}})
}
