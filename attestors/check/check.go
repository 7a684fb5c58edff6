// Package check runs one of a packet's checks, and signs how it ended.
//
// The command is whatever the attestor's operator gives, and runs with the attestor's own rights.
package check

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os/exec"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/credential"
	"github.com/fabric-intelligence/fabric/attestors/seal"
	"github.com/fabric-intelligence/fabric/attestors/worktree"
)

// A Check is one command, in a folder of the packet's repository.
type Check struct {
	Packet, Name, Dir string
	Command           []string
	// Output takes all that the command prints, none of which is sent.
	Output io.Writer
}

// A Report is what was signed, and what the plane made of it.
type Report struct {
	Packet   string       `json:"packet"`
	Check    string       `json:"check"`
	Checkout api.Checkout `json:"checkout"`
	Passed   bool         `json:"passed"`
	Evidence api.Digest   `json:"evidence"`
	Decision api.Decision `json:"decision"`
}

// Run signs a failure like a pass. It signs nothing for another checkout than the packet's, nor for
// a command that did not start, was interrupted, or passed and changed the checkout.
func (c Check) Run(ctx context.Context, self *credential.Credential) (r Report, err error) {
	var p record.Packet
	if err := self.Client().Get(ctx, record.KindPacket, c.Packet, &p); err != nil {
		return r, err
	}
	r.Packet, r.Check = p.ID, c.Name
	if r.Checkout, err = look(ctx, c.Dir); err != nil {
		return r, err
	} else if r.Checkout != p.Checkout {
		return r, fmt.Errorf("the packet is of %s, and this is %s; check out that very change, or have the packet moved to this one", describe(p.Checkout), describe(r.Checkout))
	}
	if r.Passed, err = c.execute(ctx); err != nil {
		return r, err
	}
	if after, err := look(ctx, c.Dir); err != nil {
		return r, err
	} else if after != r.Checkout && r.Passed {
		return r, errors.New("the checkout changed while the check ran, so nothing was signed; see `git status`, and have Git ignore what the check writes")
	}
	command, err := api.Canonical(c.Command)
	if err != nil {
		return r, err
	}
	result := record.CheckResult{
		Scope: self.Scope(), Packet: p.ID, Check: c.Name, Checkout: r.Checkout, Command: api.DigestOf(command), Passed: r.Passed, Salt: rand.Text(),
	}
	signed, err := self.Key.Seal(result, seal.About(r.Checkout.Repository, r.Checkout.State))
	if err != nil {
		return r, err
	}
	r.Evidence = signed.Digest
	r.Decision, err = self.Client().DoOnce(ctx, signed.Digest.Hex(), api.CheckPacket{Packet: p.ID, Sealed: api.Sealed{Evidence: signed}})
	return r, err
}

func (c Check) execute(ctx context.Context) (passed bool, err error) {
	cmd := exec.CommandContext(ctx, c.Command[0], c.Command[1:]...) //nolint:gosec // its operator's own command
	cmd.Dir, cmd.Stdout, cmd.Stderr = c.Dir, c.Output, c.Output
	err = cmd.Run()
	if _, failed := errors.AsType[*exec.ExitError](err); ctx.Err() != nil || err != nil && !failed {
		return false, fmt.Errorf("the check did not run to its end, so nothing was signed: %w", errors.Join(ctx.Err(), err))
	}
	return err == nil, nil
}

func look(ctx context.Context, dir string) (api.Checkout, error) {
	tree, err := worktree.Look(ctx, dir)
	return api.Checkout{Repository: tree.Name, Commit: tree.Head, State: tree.State}, err
}

func describe(c api.Checkout) string {
	return fmt.Sprintf("%s at %.12s (checkout %s)", c.Repository, c.Commit, c.State.Short())
}
