package cli

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"os"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// draft returns the bundle in a folder or, by its digest alone, one that the plane holds.
func draft(ctx context.Context, u *user.User, name string) (api.Blob, error) {
	if info, err := os.Stat(name); err != nil {
		digest, err := u.Bundle(ctx, name)
		if api.StatusOf(err) == http.StatusNotFound {
			err = fmt.Errorf("there is no such folder, and %w", err)
		}
		return api.Blob{Digest: digest}, err
	} else if !info.IsDir() {
		return api.Blob{}, api.Invalidf("%s is a file; name the bundle's folder, which has actions.yaml", name)
	}
	files, err := policyFiles(name, "")
	if err != nil {
		return api.Blob{}, err
	}
	data, err := files.Canonical()
	if len(data) > api.MaxBundleBytes {
		err = api.Invalidf("%s is past a bundle's limit of %d MiB", name, api.MaxBundleBytes>>20)
	}
	return api.NewBlob(data), err
}

func (a *app) policyApply() *cobra.Command {
	var reason string
	cmd := a.asUser("apply DIR", "Ask that a draft come into force, under the policy now in force", func(ctx context.Context, u *user.User, args []string) error {
		bundle, err := draft(ctx, u, args[0])
		if err != nil {
			return err
		}
		return a.activate(ctx, u, api.ActivatePolicy{Draft: api.Draft{Bundle: bundle}, Reason: reason})
	})
	cmd.Long = cmd.Short + ".\n\nThe plane runs its tests, previews it, and checks that policy could be changed again under it.\n" +
		"Whoever approves sees that preview. What the new bundle would not grant is then suspended."
	cmd.Flags().StringVar(&reason, "reason", "", "why, for the approver and the record")
	return cmd
}

func (a *app) policyRollback() *cobra.Command {
	var reason string
	cmd := a.asUser("rollback [BUNDLE]", "Apply the bundle before the one in force, or an earlier one", func(ctx context.Context, u *user.User, args []string) (err error) {
		r := api.ActivatePolicy{Reason: reason}
		if len(args) == 0 {
			r.Bundle.Digest, err = u.Previous(ctx)
		} else {
			r.Bundle.Digest, err = u.Bundle(ctx, args[0])
		}
		if err != nil {
			return err
		}
		return a.activate(ctx, u, r)
	})
	cmd.Long = cmd.Short + ".\n\n`fabric get policy` lists them. It takes the same tests, preview and approval as any change."
	cmd.Flags().StringVar(&reason, "reason", "", "why, for the approver and the record")
	return cmd
}

func (a *app) activate(ctx context.Context, u *user.User, r api.ActivatePolicy) error {
	a.note("The plane is testing and previewing %s…", r.Bundle.Digest.Short())
	d, err := u.Do(ctx, r)
	if err != nil {
		return err
	}
	var preview *api.Preview
	if d.Verdict == api.Hold {
		held, err := u.Held(ctx, d.Request)
		if err != nil {
			return err
		}
		if preview, err = a.sayActivation(ctx, u, held); err != nil {
			return err
		}
		if preview.Bundle != r.Bundle.Digest {
			return fmt.Errorf("the plane holds request %s for another bundle than was sent; do not approve it, and tell an auditor", held.ID)
		}
		if held.Own && held.Requester == u.Identity.Name {
			decisions, err := u.Approve(ctx, held)
			if err != nil {
				return err
			}
			d = decisions[0]
		}
	}
	a.sayDecision(d)
	if d.Verdict == api.Allow {
		a.say("%s is in force. To go back: fabric policy rollback", r.Bundle.Digest.Short())
	}
	return cmp.Or(a.emit(struct {
		api.Decision
		Preview *api.Preview `json:"preview,omitzero"`
	}{d, preview}), exitOf(d))
}

// sayActivation prints what a request to activate a bundle would change: the difference
// between the bundles that it names, and the preview that its approval covers.
func (a *app) sayActivation(ctx context.Context, u *user.User, held user.Held) (*api.Preview, error) {
	preview, err := u.Preview(held)
	if err != nil {
		return nil, err
	}
	diff, err := difference(ctx, u, preview.Base, api.Blob{Digest: preview.Bundle})
	if err != nil {
		return nil, err
	}
	if asked, _ := user.Asks[api.ActivatePolicy](held); asked.Reason != "" {
		a.say("  with the reason: %s", asked.Reason)
	}
	a.sayPreview(preview, diff)
	listed := 0
	for _, t := range preview.Tallies {
		listed += t.Count
	}
	if listed > len(preview.Flips) || preview.Shifts > len(preview.Grants) {
		a.say("Not all are listed. For the rest: fabric policy preview %s", held.ID)
	}
	a.say("")
	return preview, nil
}
