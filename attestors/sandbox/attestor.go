// Package sandbox is the attestor: it watches an agent's smoke in a folder of its own
// making, and signs what it saw for itself. It also makes the folders in which recordings
// are rehearsed, and hashes the adapters that record them.
//
// It believes nothing that the agent says or signals. It takes from the plane the contract,
// the receipt and which key is the agent's. It sees only its folder, and only at the turns
// that [handshake] gives it: it cannot tell what else the agent did.
package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/credential"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

// ErrNotEnrolled means that a home holds no attestor.
var ErrNotEnrolled = errors.New("no attestor is enrolled")

// The files of a home, which may be a fabric home too.
const (
	credentialFile = "attestor-credential.json"
	configFile     = "attestor.yaml"
)

type config struct {
	Sandbox string `json:"sandbox"`
}

// An Attestor is a principal with a sandbox.
type Attestor struct {
	*credential.Credential
	Sandbox string
}

// Open returns the attestor in home. A server, if given, overrides the plane's address.
func Open(home, server string) (*Attestor, error) {
	self, err := credential.Load(filepath.Join(home, credentialFile))
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w in %s; run `fabric-attestor enroll URL INVITATION --sandbox DIR`, or name another --home", ErrNotEnrolled, home)
	}
	if err != nil {
		return nil, err
	}
	self.Locate(filepath.Dir(home))
	self.Locate(home)
	self.Server = cmp.Or(server, self.Server)

	var c config
	text, err := os.ReadFile(filepath.Join(home, configFile))
	if err != nil {
		return nil, err
	}
	if err := api.UnmarshalFile(text, &c); err != nil || !filepath.IsAbs(c.Sandbox) {
		return nil, fmt.Errorf("%s: %w", filepath.Join(home, configFile), cmp.Or(err, errors.New("sandbox must be a folder's full path")))
	}
	return &Attestor{self, c.Sandbox}, credential.CheckServer(self.Server)
}

// An Enrolment is what makes an attestor.
type Enrolment struct {
	Server, Invitation, Sandbox string
	// Name defaults to the one that the invitation gives.
	Name string
}

// Enroll joins the plane as an attestor. It uses the invitation only once all else is in
// order, and after an error it can be run again. A denial leaves home unenrolled.
func Enroll(ctx context.Context, home string, e Enrolment) (d api.Decision, err error) {
	final := filepath.Join(home, credentialFile)
	if _, err := os.Lstat(final); err == nil {
		return d, fmt.Errorf("an attestor is already enrolled in %s; to change its sandbox edit %s, and to start afresh retire it and remove %s", home, configFile, credentialFile)
	}
	if err := configure(home, e.Sandbox); err != nil {
		return d, err
	}
	invitee, err := present(ctx, e)
	if err != nil {
		return d, err
	}

	// The key is saved before the plane hears of it, and a second attempt asks with the same one.
	pending := filepath.Join(home, fmt.Sprintf("attestor-enrolling-%.12s.json", invitee.Offered.ID))
	c, err := credential.Load(pending)
	if errors.Is(err, fs.ErrNotExist) {
		c, err = candidate(pending, invitee, cmp.Or(e.Name, invitee.Name()))
	}
	if err != nil {
		return d, err
	}
	c = invitee.Credential(c.Name, c.Key)
	if d, err = invitee.Join(ctx, c); err != nil {
		return d, fmt.Errorf("%w; it is safe to enrol again with the same invitation", err)
	}
	if d.Verdict == api.Allow {
		if err := c.Save(final); err != nil {
			return d, err
		}
	}
	return d, os.Remove(pending)
}

func configure(home, sandbox string) error {
	sandbox, err := filepath.Abs(sandbox)
	if err != nil {
		return err
	}
	shared, err := os.Stat(sandbox)
	if err != nil || !shared.IsDir() {
		return fmt.Errorf("sandbox: %s is not a folder; create it, or connect its disk", sandbox)
	}
	if err := os.MkdirAll(home, 0o700); err != nil {
		return err
	}
	above, err := lineage(home)
	if err != nil {
		return err
	}
	for _, dir := range above {
		if info, err := os.Stat(dir); err == nil && os.SameFile(info, shared) {
			return fmt.Errorf("the sandbox (%s) holds the attestor's home, and so would share its key with the agent; choose another folder, or another --home", sandbox)
		}
	}
	return os.WriteFile(filepath.Join(home, configFile), fmt.Appendf(nil, "# The folder that is shared with the agents.\nsandbox: %q\n", sandbox), 0o600)
}

func present(ctx context.Context, e Enrolment) (*credential.Invitee, error) {
	inv, err := credential.ParseInvitation(e.Invitation)
	if err != nil {
		return nil, err
	}
	invitee, err := credential.Present(ctx, e.Server, inv.Workspaces[0], inv)
	if err == nil && invitee.Offered.Type != "attestor" {
		return nil, fmt.Errorf("this invitation is for the %s %s, not an attestor, and has not been used; make one with `fabric invite NAME --role attestor`",
			invitee.Offered.Type, invitee.Offered.Name)
	}
	return invitee, err
}

func candidate(path string, invitee *credential.Invitee, name string) (*credential.Credential, error) {
	if err := api.CheckName(name); err != nil {
		return nil, fmt.Errorf("%w; choose one with --name", err)
	}
	key, err := seal.GenerateKey(seal.Ed25519)
	if err != nil {
		return nil, err
	}
	c := invitee.Credential(name, key)
	return c, c.Save(path)
}
