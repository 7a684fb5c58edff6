package cli

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/quickstart"
	"github.com/fabric-intelligence/fabric/plane/internal/server"
)

func (a *app) quickstart() *cobra.Command {
	var o quickstart.Options
	var sprite quickstart.SpriteOptions
	var stay bool
	var database func() string
	cmd := a.command("quickstart [FOLDER|PSD]", "Resize a folder's pictures under policy, playing every role, and verify the log",
		func(ctx context.Context, args []string) error {
			if len(args) == 1 {
				o.Folder = args[0]
			}
			if !slices.Contains([]string{"", "team", "solo"}, o.Profile) {
				return api.Invalidf("--profile is team or solo")
			}
			if a.homeGiven {
				o.Home = a.home
			}
			o.Database, o.Narration = database(), a.stdout
			o.Exit = o.Exit || !stay && !term.IsTerminal(int(os.Stdout.Fd()))
			if a.json {
				o.Narration = a.stderr
			}
			if term.IsTerminal(int(os.Stderr.Fd())) {
				o.Progress = a.stderr
			}
			err := a.tour(ctx, o, sprite)
			if errors.Is(err, context.Canceled) {
				return errors.New("interrupted; nothing is half written, and you can run it again")
			}
			if errors.Is(err, quickstart.ErrTampered) {
				a.complain(err)
				return exitUnverified
			}
			return err
		})
	database = databaseFlag(cmd)
	cmd.Flags().StringVar(&o.Out, "out", "", "where the resized pictures go (default: a new temporary folder)")
	cmd.Flags().StringVar(&o.Listen, "listen", "", "a loopback address (default: "+server.DefaultListen+", or a free port)")
	cmd.Flags().BoolVar(&o.Exit, "exit", false, "end when done, instead of serving on")
	cmd.Flags().BoolVar(&stay, "stay", false, "serve on, even when not on a terminal")
	cmd.MarkFlagsMutuallyExclusive("exit", "stay")
	cmd.Flags().StringVar(&o.Profile, "profile", "", "team, or solo, in which you approve your own requests (default: team)")
	completeWords(cmd, "profile", "team", "solo")
	cmd.Flags().StringVar(&sprite.Project, "unity", "", "a Unity `PROJECT` in a Git repository, into which to commit the PSD as a sprite")
	cmd.Flags().StringVar(&sprite.Asset, "asset", "", "with --unity, where the sprite goes (default: Assets/Sprites/NAME.png)")
	cmd.Flags().StringVar(&sprite.Proof, "proof", "", "with --unity, the `FILE` for the proof of it all (default: NAME.proof)")
	cmd.MarkFlagsMutuallyExclusive("unity", "stay")
	cmd.Long = cmd.Short + ".\n\nWith a PSD and --unity, it flattens that in GIMP, imports it as a sprite, commits it, and saves one proof."
	cmd.Example = "  fabric quickstart ~/Pictures\n  fabric quickstart hero.psd --unity ~/Game"
	return cmd
}

func (a *app) tour(ctx context.Context, o quickstart.Options, sprite quickstart.SpriteOptions) error {
	switch {
	case sprite.Project == "" && sprite.Asset+sprite.Proof != "":
		return api.Invalidf("--asset and --proof go with --unity")
	case sprite.Project == "":
		return quickstart.Run(ctx, o, func(r quickstart.Result) error { return a.emit(r) })
	case o.Folder == "":
		return api.Invalidf("name the PSD, as in: fabric quickstart hero.psd --unity %s", sprite.Project)
	}
	sprite.Options, sprite.Document = o, o.Folder
	made, err := quickstart.Sprite(ctx, sprite)
	if err != nil {
		return err
	}
	return a.emit(made)
}
