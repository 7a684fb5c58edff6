package planning

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func listPacks(v *web.Visit) error {
	all := user.ShippedPacks()
	definitions := make([]record.Definition, len(all))
	if err := web.Each(len(all), func(i int) (err error) {
		definitions[i], err = user.Exactly[record.Definition](v.Ctx, v.User, all[i].Definition.ID())
		return err
	}); err != nil {
		return err
	}
	return v.Page(tab(v, "Packs", "Skills, graphs and a definition that ship together. Installing one grants nothing."), packList(all, definitions))
}

// packAt returns the pack of the route, compared with the workspace.
func packAt(v *web.Visit) (user.Pack, []user.Part, error) {
	p, err := user.ShippedPack(v.ID())
	if err != nil {
		return p, nil, err
	}
	parts, err := v.PartsOf(v.Ctx, p)
	return p, parts, err
}

func installed(parts []user.Part) bool {
	return !slices.ContainsFunc(parts, func(part user.Part) bool { return part.Action != nil })
}

func showPack(v *web.Visit) error {
	p, parts, err := packAt(v)
	if err != nil {
		return err
	}
	return v.Page(ui.Page{Title: p.Name, Lead: p.Summary, Above: ui.Link{Text: "Packs", URL: v.Path("packs")}}, packPage(v, p, parts))
}

// install replaces only what the form said that it would, and stops at the first part that is not allowed, which the rest may need.
func install(v *web.Visit) error {
	p, parts, err := packAt(v)
	if err != nil {
		return err
	}
	agreed := strings.Split(v.Value("replace"), ", ")
	if others := slices.DeleteFunc(user.Differing(parts), func(name string) bool { return slices.Contains(agreed, name) }); len(others) > 0 {
		return api.Problemf(http.StatusConflict, "nothing was installed, since the workspace has these, and they differ from the pack's: %s", strings.Join(others, ", "))
	}
	for _, part := range parts {
		if part.Action == nil {
			continue
		}
		d, err := v.Ask(v.Ctx, part.Action)
		if err != nil {
			return fmt.Errorf("the %s %s was not added, and so the pack is not all installed:\n%w", part.Kind, part.Name, err)
		}
		if d.Verdict != api.Allow {
			return v.Decided(d, "", "")
		}
	}
	return v.Done(v.Path("definitions", p.Definition.ID()), ui.Flash{Tone: ui.Good, Text: "Installed " + p.Name + ", which granted nothing. This is its definition."})
}
