package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/policy"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func (a *app) policyExport() *cobra.Command {
	var profile, bundle string
	cmd := a.command("export DIR", "Write the bundle in force or, in a home with no identity, the built-in one", func(ctx context.Context, args []string) error {
		files, which, err := a.exported(ctx, profile, bundle)
		if err != nil {
			return err
		}
		old, err := a.replaceable(ctx, args[0], files)
		if err != nil {
			return err
		}
		if err := policy.Write(args[0], old, files); err != nil {
			return err
		}
		digest := digestOf(files)
		a.say("Wrote %s, %s, to %s. Its README.md says what to edit; then: fabric policy test %[3]s", which, digest.Short(), args[0])
		return a.emit(map[string]any{"folder": args[0], "files": len(files), "bundle": digest})
	})
	cmd.Long = cmd.Short + ".\n\nDIR is new, an empty Git repository, or an earlier export with no edits that the plane has not seen."
	cmd.Flags().StringVar(&profile, "profile", "", "write the built-in bundle, with this profile")
	completeWords(cmd, "profile", "team", "solo")
	cmd.Flags().StringVar(&bundle, "bundle", "", "write an earlier bundle, by its `DIGEST`, or the one that a request would activate")
	cmd.MarkFlagsMutuallyExclusive("profile", "bundle")
	return cmd
}

func digestOf(files engine.Files) api.Digest {
	blob, _ := files.Canonical() // they are valid text
	return api.DigestOf(blob)
}

// exported returns the bundle that the flags choose, and words for it.
func (a *app) exported(ctx context.Context, profile, bundle string) (files engine.Files, which string, err error) {
	u, err := a.user()
	if profile != "" || bundle == "" && errors.Is(err, user.ErrNoIdentity) {
		if profile != "" && profile != "team" && profile != "solo" {
			return nil, "", api.Invalidf("--profile is team or solo; for one of your own, edit data.yaml and profile/data.yaml")
		}
		files, err = policy.Files("", profile)
		return files, "the built-in bundle", err
	}
	var digest api.Digest
	if which = "the bundle in force in " + a.workspace; bundle != "" && err == nil {
		which = "a bundle of " + a.workspace
		digest, err = u.Bundle(ctx, bundle)
	}
	if err != nil {
		return nil, "", err
	}
	if files, err = u.Policy(ctx, digest); err == nil {
		err = files.Check() // a plane does not choose what else is written, such as .git/config
	}
	return files, which, err
}

// replaceable returns the bundle in a folder, if it could be had again.
func (a *app) replaceable(ctx context.Context, dir string, files engine.Files) (engine.Files, error) {
	if vacant, err := policy.Vacant(dir); vacant || err != nil {
		return nil, err
	}
	old, err := policy.Files(dir, "")
	if err != nil || old["actions.yaml"] == "" {
		return nil, fmt.Errorf("%s is not empty, and is not an export; name a new folder", dir)
	}
	for _, profile := range []string{"team", "solo"} {
		if builtIn, _ := policy.Files("", profile); maps.Equal(old, builtIn) || maps.Equal(old, files) {
			return old, nil
		}
	}
	if u, err := a.user(); err == nil {
		if _, err := u.Policy(ctx, digestOf(old)); api.StatusOf(err) != http.StatusNotFound {
			if err == nil {
				a.note("%s held %s, which the plane keeps.", dir, digestOf(old).Short())
			}
			return old, err
		}
	}
	return nil, fmt.Errorf("%s has edits that no plane has seen, so nothing was written; apply them first, or name a new folder", dir)
}
