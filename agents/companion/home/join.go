package home

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/credential"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

const role = "assistant"

// Join gives the home its identity, under the invitation's name unless one is given. It uses the invitation
// only once all else is in order, and after an error it can be run again. A denial leaves the home as it was.
func (h Home) Join(ctx context.Context, server, invitation, name string) (d api.Decision, err error) {
	final := h.Path(identityFile)
	err = locked(final, func() error {
		if _, err := os.Lstat(final); err == nil {
			return fmt.Errorf("%s has joined a plane already; to start afresh, have an admin retire its identity, and remove %s", h.Dir, final)
		}
		invitee, err := present(ctx, server, invitation)
		if err != nil {
			return err
		}
		// The key is saved before the plane hears of it, and a second attempt asks with the same one.
		pending := h.Path(fmt.Sprintf("joining-%.12s.json", invitee.Offered.ID))
		c, err := candidate(pending, invitee, name)
		if err != nil {
			return err
		}
		if d, err = invitee.Join(ctx, c); err != nil {
			return fmt.Errorf("%w; it is safe to join again with the same invitation", err)
		}
		if d.Verdict != api.Allow {
			return os.Remove(pending)
		}
		return os.Rename(pending, final)
	})
	return d, err
}

// present takes an invitation for the assistant role alone, since the assistant can use whatever key is in this home.
func present(ctx context.Context, server, invitation string) (*credential.Invitee, error) {
	inv, err := credential.ParseInvitation(invitation)
	if err != nil {
		return nil, err
	}
	invitee, err := credential.Present(ctx, server, inv.Workspaces[0], inv)
	if err == nil && !slices.Equal(invitee.Offered.Roles, []string{role}) {
		return nil, fmt.Errorf("this invitation makes %s %s, and has not been used; an assistant can use any key in this home, "+
			"so make one with `fabric invite NAME --role %s`", invitee.Offered.Name, strings.Join(invitee.Offered.Roles, " and "), role)
	}
	return invitee, err
}

// candidate returns the credential to join with, saved at path.
func candidate(path string, invitee *credential.Invitee, name string) (*credential.Credential, error) {
	var key *seal.Key
	earlier, err := credential.Load(path)
	if err == nil {
		name, key = earlier.Name, earlier.Key
	} else if errors.Is(err, fs.ErrNotExist) {
		key, err = seal.GenerateKey(seal.Ed25519)
	}
	if err != nil {
		return nil, err
	}
	c := invitee.Credential(cmp.Or(name, invitee.Name()), key)
	if err := api.CheckName(c.Name); err != nil {
		return nil, fmt.Errorf("%w; choose one with --name", err)
	}
	return c, c.Save(path)
}
