package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/engine/workbench"
	"github.com/fabric-intelligence/fabric/plane/internal/policy"
)

const newerDefaults = "this release has newer defaults than the policy in force; to merge them into a draft: fabric policy upgrade DIR"

func (a *app) policyUpgrade() *cobra.Command {
	var baseDir string
	var noBase bool
	cmd := a.command("upgrade DIR", "Merge this release's defaults into a draft, keeping your changes", func(ctx context.Context, args []string) error {
		dir := args[0]
		old, draft, err := a.upgradable(ctx, dir)
		if err != nil {
			return err
		}
		// A merge over marks that are still there could not tell them from policy.
		merged, outcomes := draft, []workbench.Outcome{}
		if draft.Conflicts() == nil {
			var base engine.Files
			if base, err = a.base(ctx, draft, baseDir, noBase); err != nil {
				return err
			}
			if merged, outcomes, err = policy.Upgrade(base, draft); err != nil {
				return err
			}
			if err := policy.Write(dir, old, merged); err != nil {
				return err
			}
		}
		return a.upgraded(dir, outcomes, merged.Conflicts())
	})
	cmd.Long = cmd.Short + ".\n\nIf DIR does not exist, it starts as the bundle in force. Nothing is activated. Where you and the release\n" +
		"changed the same lines, both are kept between Git's marks, and the exit code is 1."
	cmd.Flags().StringVar(&baseDir, "base", "", "the old release's defaults, as it exported them to a `DIR` (default: the plane's copy)")
	cmd.Flags().BoolVar(&noBase, "no-base", false, "do without the old defaults, and mark every difference as a conflict")
	cmd.MarkFlagsMutuallyExclusive("base", "no-base")
	return cmd
}

// upgradable returns what a folder holds, and the draft: that or, if it is vacant, the bundle in force.
func (a *app) upgradable(ctx context.Context, dir string) (old, draft engine.Files, err error) {
	vacant, err := policy.Vacant(dir)
	if vacant {
		draft, _, err = a.exported(ctx, "", "")
	} else if err == nil {
		old, err = bundleIn(dir)
		draft = old
	}
	if origin := policy.OriginOf(draft); origin.Later() {
		err = fmt.Errorf("the draft descends from release %s, and this is %s; use that fabric, or a later one", origin.Release, api.Version)
	}
	return old, draft, err
}

// bundleIn reads a folder that should be an export.
func bundleIn(dir string) (engine.Files, error) {
	files, err := policy.Files(dir, "")
	if _, ok := files["actions.yaml"]; err == nil && !ok {
		err = fmt.Errorf("%s has no actions.yaml; name the top of a folder that `fabric policy export` wrote", dir)
	}
	return files, err
}

// base returns the defaults that a draft descends from.
func (a *app) base(ctx context.Context, draft engine.Files, dir string, none bool) (base engine.Files, err error) {
	switch origin := policy.OriginOf(draft); {
	case origin.Defaults == policy.Defaults().Digest:
		return policy.Files("", "")
	case none:
		return nil, nil
	case dir != "":
		if base, err = bundleIn(dir); err == nil && !policy.AreDefaults(base, origin) {
			err = fmt.Errorf("%s is not the defaults that the draft descends from; export them, unedited, with the fabric of release %s", dir, origin.Release)
		}
		return base, err
	case origin.Defaults == "":
		err = errors.New("the draft has no " + policy.OriginFile + " that names them")
	default:
		u, noUser := a.user()
		if err = noUser; err == nil {
			base, err = u.Policy(ctx, origin.Defaults)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("the old defaults, which tell your changes from the release's, cannot be had: %s\n"+
			"Nothing was changed. Give --base a folder from the old release's `fabric policy export --profile team`,\n"+
			"or go through every difference yourself with --no-base", err.Error())
	}
	return base, nil
}

func (a *app) upgraded(dir string, outcomes []workbench.Outcome, conflicts engine.Faults) error {
	var rows [][]string
	for _, o := range outcomes {
		rows = append(rows, []string{string(o.Change), o.Path})
	}
	a.table(rows...)
	var code error
	switch {
	case conflicts != nil:
		for _, c := range conflicts {
			a.say("%s: conflict", filepath.Join(dir, c.Place()))
		}
		a.say("In each, %s. Then run this again.", conflicts[0].Hint)
		code = exitError
	case len(outcomes) == 0:
		a.say("%s has the defaults of release %s already.", dir, api.Version)
	default:
		a.say("%s now descends from release %s. Nothing is in force until: fabric policy test, preview and apply", dir, api.Version)
	}
	return cmp.Or(a.emit(map[string]any{"ok": code == nil, "folder": dir, "release": api.Version, "files": outcomes, "conflicts": conflicts}), code)
}
