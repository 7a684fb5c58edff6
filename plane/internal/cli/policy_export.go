package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func (a *app) policyExport() *cobra.Command {
	var profile string
	export := a.command("export DIR", "Write the bundle in force or, in a home with no identity, the built-in one",
		func(ctx context.Context, args []string) error {
			files, err := policyFiles("", profile)
			if err != nil {
				return err
			}
			which := "the built-in bundle"
			if u, err := a.user(); profile == "" && !errors.Is(err, user.ErrNoIdentity) {
				if err != nil {
					return err
				}
				if files, err = u.Policy(ctx, ""); err != nil {
					return err
				}
				which = "the bundle in force in " + a.workspace
			}
			err = user.NewFolder(args[0], func(root *os.Root) error {
				for name, text := range files {
					if err := cmp.Or(root.MkdirAll(path.Dir(name), 0o755), root.WriteFile(name, []byte(text), 0o644)); err != nil {
						return err
					}
				}
				return nil
			})
			if err != nil {
				return err
			}
			a.say("Wrote %s to %s. A new plane takes it with `fabric init --policy`.", which, args[0])
			return a.emit(map[string]any{"folder": args[0], "files": len(files)})
		})
	export.Flags().StringVar(&profile, "profile", "", "write the built-in bundle, with this profile")
	return export
}
