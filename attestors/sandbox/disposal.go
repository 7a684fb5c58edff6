package sandbox

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"regexp"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

// ownFolder matches the names that the attestor makes: a rehearsal's, which a person types, and a smoke's.
var ownFolder = regexp.MustCompile(`^(sbx[a-z2-7]{9}|[A-Z2-7]{26})$`)

func rehearsalName() string { return "sbx" + strings.ToLower(rand.Text()[:9]) }

// A DisposalReport is how far the making of a rehearsal's folder came.
type DisposalReport struct {
	Agent string `json:"agent"`
	// Sandbox and Folder are its name and its full path. They are set only if it was kept.
	Sandbox string `json:"sandbox,omitzero"`
	Folder  string `json:"folder,omitzero"`
	// Files are the digests of what is at its top, and LeftOut what belonged to version control.
	Files       map[string]api.Digest `json:"files"`
	LeftOut     []string              `json:"left_out"`
	Checks      Checks                `json:"checks"`
	Attestation api.Digest            `json:"attestation,omitzero"`
	Decision    *api.Decision         `json:"decision,omitzero"`
}

// MakeSandbox copies files and folders into a new folder in the sandbox and, if that is disposable and
// isolated, gives the plane a signed statement of it. The folder is kept only if the plane allows
// that. A denial is in the report, and is not an error.
func (a *Attestor) MakeSandbox(ctx context.Context, agent string, sources []string) (r DisposalReport, err error) {
	r.Agent = agent
	// Nothing is written in a place that would be refused.
	if err := r.judge(unprotected(a.Sandbox), unversioned(a.Sandbox)); err != nil {
		return r, err
	}
	r.Checks = nil
	f, err := makeFolder(a.Sandbox, rehearsalName())
	if err != nil {
		return r, err
	}
	defer func() {
		if f.root.Close(); r.Sandbox == "" {
			f.remove()
		}
	}()
	c, err := copyInto(ctx, f, sources)
	if err != nil {
		return r, fmt.Errorf("nothing was kept: %w", cmp.Or(context.Cause(ctx), err))
	}
	r.Files, r.LeftOut = c.top(), c.leftOut
	if err := r.judge(c.check(ctx)); err != nil {
		return r, err
	}

	blob, err := a.Key.Seal(record.Disposal{Scope: a.Scope(), Sandbox: f.name, Agent: agent, Files: r.Files, Checked: r.Checks.names(true)},
		seal.About(f.name, api.DigestOf([]byte(f.name))))
	if err != nil {
		return r, err
	}
	d, err := a.Client().DoOnce(ctx, blob.Digest.Hex(), api.AttestSandbox{Sealed: api.Sealed{Evidence: blob}})
	if err != nil {
		return r, err
	}
	if r.Attestation, r.Decision = blob.Digest, &d; d.Verdict == api.Allow {
		r.Sandbox, r.Folder = f.name, f.path
	}
	return r, nil
}

func (r *DisposalReport) judge(disposable, isolated error) error {
	r.Checks.add("disposable", disposable)
	r.Checks.add("isolated", isolated)
	return r.Checks.err()
}
