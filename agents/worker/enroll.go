package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/fabric-intelligence/fabric/agents/worker/journal"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/credential"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

// ErrEnrolled means that a home already holds an agent, with its journal.
var ErrEnrolled = errors.New("an agent is already enrolled")

// An Enrolment is what makes a workstation an agent.
type Enrolment struct {
	Server, Invitation string
	// Name defaults to the one that the invitation gives.
	Name  string
	Roots []Root
	// Sandbox, if set, is a folder that is shared with an attestor.
	Sandbox string
}

// Enroll joins the plane as an agent. It uses the invitation only once all else is in
// order, and after an error it can be run again. A denial leaves home unenrolled.
func Enroll(ctx context.Context, home string, e Enrolment) (api.Decision, error) {
	h, err := homeAt(home)
	if err != nil {
		return api.Decision{}, err
	}
	if err := h.vacant(); err != nil {
		return api.Decision{}, err
	}
	// The home must exist to be told apart from the roots.
	if err := os.MkdirAll(string(h), 0o700); err != nil {
		return api.Decision{}, err
	}
	config, err := h.withFolders(e.Roots, e.Sandbox)
	if err != nil {
		return api.Decision{}, err
	}
	invitee, err := present(ctx, e)
	if err != nil {
		return api.Decision{}, err
	}

	// The key is saved before the plane hears of it, and a second attempt asks with the same one.
	pending := h.file(fmt.Sprintf("agent-enrolling-%.12s.json", invitee.Offered.ID))
	c, err := candidate(pending, invitee, e.Name)
	if err != nil {
		return api.Decision{}, err
	}
	d, err := invitee.Join(ctx, c)
	if err != nil {
		return d, fmt.Errorf("%w; it is safe to enrol again with the same invitation", err)
	}
	if d.Verdict != api.Allow {
		return d, os.Remove(pending)
	}

	// The credential comes last: until then the key has run nothing, so its journal can be made again.
	if err := errors.Join(h.saveConfig(config), os.RemoveAll(h.noteFile())); err != nil {
		return d, err
	}
	if err := journal.Create(h.journalFile(), c.Key.Public().ID()); err != nil {
		return d, err
	}
	if err := os.Rename(pending, h.credentialFile()); err != nil {
		return d, err
	}
	return d, c.Save(h.credentialFile()) // syncs the folder, and so the journal's name too
}

// vacant returns nil if the home holds no agent that could run.
func (h home) vacant() error {
	_, c, err := enrolled(string(h))
	if err == nil {
		_, err = journal.Peek(h.journalFile(), c.Key.Public().ID())
	}
	switch {
	case errors.Is(err, ErrNotEnrolled), errors.Is(err, journal.ErrLost):
		return nil
	case err == nil, errors.Is(err, journal.ErrInUse):
		return fmt.Errorf("%w in %s, as %s; to change its roots edit %s, and to start afresh retire it and remove %s",
			ErrEnrolled, h, c.Name, h.configFile(), h.journalFile())
	default:
		return err
	}
}

func present(ctx context.Context, e Enrolment) (*credential.Invitee, error) {
	inv, err := credential.ParseInvitation(e.Invitation)
	if err != nil {
		return nil, err
	}
	invitee, err := credential.Present(ctx, e.Server, inv.Workspaces[0], inv)
	if err != nil {
		return nil, err
	}
	if invitee.Offered.Type != "agent" {
		return nil, fmt.Errorf("this invitation is for the %s %s, not an agent, and has not been used; make one with `fabric invite NAME --role agent`",
			invitee.Offered.Type, invitee.Offered.Name)
	}
	return invitee, nil
}

// candidate returns the credential to join with, saved at path.
func candidate(path string, invitee *credential.Invitee, name string) (*credential.Credential, error) {
	var key *seal.Key
	earlier, err := credential.Load(path)
	switch {
	case err == nil:
		name, key = earlier.Name, earlier.Key
	case errors.Is(err, fs.ErrNotExist):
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
