package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func (a *app) definitionDraft() *cobra.Command {
	var r api.DraftDefinition
	cmd := a.asUser("draft NAME GOAL ...", "Write NAME.yaml, with a stage for each clause of a goal; nothing is added", func(ctx context.Context, u *user.User, args []string) error {
		var drafted record.Drafted
		r.Name, r.Goal = args[0], strings.Join(args[1:], " ")
		if err := u.DraftDefinition(ctx, r, &drafted); err != nil {
			return err
		}
		file := r.Name + ".yaml"
		if err := writeNew(file, []byte(drafted.File)); err != nil {
			return err
		}
		a.say("Wrote %s, for you to review.", file)
		for _, c := range drafted.Choices {
			a.fields([]string{c.Step, when(c.Chosen != "", c.Chosen+": "+c.Because)})
		}
		if len(drafted.Missing) > 0 {
			a.say("These stages have no handler, so it is not ready:")
		}
		for _, lack := range drafted.Missing {
			a.sayLack(lack)
		}
		a.say("Advice: %s", user.Advised(drafted.Consulted))
		a.say("Next: fabric definition add %s", file)
		return a.emit(drafted)
	})
	cmd.Example = "  fabric definition draft icons 'resize a picture to 64 wide, get approval, then copy it'"
	cmd.Flags().BoolVar(&r.NoModel, "no-model", false, "ask no model")
	adviceFlags(cmd, &r.Bounds)
	return cmd
}
