package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
	"github.com/fabric-intelligence/fabric/plane/packs"
)

// An installation is what came of a pack, as far as it got.
type installation struct {
	Pack     string          `json:"pack"`
	Parts    []installedPart `json:"parts"`
	Blockers []api.Line      `json:"blockers"`
	Next     []string        `json:"next"`
}

type installedPart struct {
	user.Part
	// Decision is nil if the workspace had it already.
	Decision *api.Decision `json:"decision,omitzero"`
}

// addedAs is the state in which each kind of part arrives.
var addedAs = map[string]string{
	record.KindCapability: "a candidate", record.KindGraph: "a candidate", record.KindSkill: "knowledge", record.KindDefinition: "a draft",
}

func (a *app) installPack() *cobra.Command {
	var replace bool
	cmd := a.asUser("install NAME|DIR", "Add a pack's contracts and graphs as candidates, its skills as knowledge, and its definition as a draft", func(ctx context.Context, u *user.User, args []string) error {
		p, err := a.readPack(args[0])
		if err != nil {
			return err
		}
		parts, err := u.PartsOf(ctx, p)
		if err != nil {
			return err
		}
		if others := user.Differing(parts); others != nil && !replace {
			return fmt.Errorf("nothing was installed, since the workspace has these, and they differ from the pack's: %s\n"+
				"To keep them, rename the pack's or raise their versions, in a copy if it is shipped (fabric pack copy). To replace them, add --replace", strings.Join(others, ", "))
		}
		result := installation{Pack: p.Name}
		if err := a.addParts(ctx, u, parts, &result); err != nil {
			return err
		}
		if last := result.Parts[len(result.Parts)-1].Decision; last != nil && last.Verdict != api.Allow {
			a.say("%s is not all installed. Once that is settled, run this again.", p.Name)
			return cmp.Or(a.emit(result), exitOf(*last))
		}
		return a.sayInstalled(ctx, u, p, result)
	})
	cmd.Long = cmd.Short + ".\n\nIt grants nothing, and is safe to repeat. A contract that the workspace has is never replaced."
	cmd.Flags().BoolVar(&replace, "replace", false, "replace a skill, a candidate graph or a draft definition that has the same name and differs")
	return cmd
}

// addParts stops at the first that is not allowed, which the rest may need.
func (a *app) addParts(ctx context.Context, u *user.User, parts []user.Part, result *installation) error {
	for _, part := range parts {
		if part.Action == nil {
			a.say("unchanged: %s %s", part.Kind, part.Name)
			result.Parts = append(result.Parts, installedPart{Part: part})
			continue
		}
		d, err := u.Ask(ctx, part.Action)
		if err != nil {
			return fmt.Errorf("the %s %s was not added, and so the pack is not all installed:\n%w", part.Kind, part.Name, err)
		}
		if result.Parts = append(result.Parts, installedPart{part, &d}); d.Verdict != api.Allow {
			a.sayDecision(d)
			return nil
		}
		a.say("%s: %s %s, as %s (decision %d)", cmp.Or(when(part.Replaces, "replaced"), "added"), part.Kind, part.Name, addedAs[part.Kind], d.Index)
	}
	return nil
}

// sayInstalled says what is not ready, by the gate of definition.enable, and what to do next.
func (a *app) sayInstalled(ctx context.Context, u *user.User, p packs.Pack, result installation) error {
	def, err := user.Named[record.DefinitionView](ctx, u, p.Definition.ID())
	if err != nil {
		return err
	}
	result.Blockers = def.Blockers
	if result.Next, err = packSteps(ctx, u, p, result.Parts); err != nil {
		return err
	}
	if def.State != record.Active {
		result.Next = append(result.Next, "fabric definition enable "+def.ID)
	}
	a.say("Installed %s, which granted nothing. The definition %s is %s.", p.Name, def.ID, cmp.Or(when(def.State == record.Draft, "a draft"), string(def.State))+when(len(def.Blockers) > 0, ", and is not ready"))
	a.sayUnmet(def.Blockers)
	var rows [][]string
	for i, command := range result.Next {
		rows = append(rows, []string{cmp.Or(when(i == 0, "next"), "then"), command})
	}
	a.fields(rows...)
	return a.emit(result)
}

// packSteps returns the commands by which a pack's capabilities and graphs would begin to earn their authority.
func packSteps(ctx context.Context, u *user.User, p packs.Pack, parts []installedPart) (next []string, err error) {
	var untried []string
	for _, name := range p.Capabilities {
		c, err := user.Exactly[record.Capability](ctx, u, name)
		if err != nil {
			return nil, err
		}
		if c.State == record.Candidate || c.State == record.Qualified {
			untried = append(untried, name)
		}
	}
	if untried != nil {
		next = append(next, "fabric capability pilot "+strings.Join(untried, " "))
	}
	for _, part := range parts {
		if part.Kind != record.KindGraph {
			continue
		}
		g, err := user.Exactly[record.Graph](ctx, u, part.Name)
		if err != nil {
			return nil, err
		}
		if g.State == record.Candidate {
			next = append(next, "fabric graph check "+g.ID+" --ticket TICKET [key=value ...]")
		}
	}
	return next, nil
}
