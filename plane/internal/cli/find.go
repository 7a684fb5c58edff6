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
)

// sought is a finding, with the decision on opening its job if that was asked for.
type sought struct {
	record.Finding
	// Graphs are the shipped graphs that say they do it.
	Graphs   []string      `json:"graphs,omitempty"`
	Decision *api.Decision `json:"decision,omitzero"`
}

func (a *app) find() *cobra.Command {
	var given api.Need
	var effects []string
	var file string
	var dry, again bool
	cmd := a.asUser("find [WORDS ...]", "Find what meets a need, and open an acquisition if nothing does", func(ctx context.Context, u *user.User, words []string) error {
		need, err := readNeed(file, given, effects, words)
		if err != nil {
			return err
		}
		found, err := u.Seek(ctx, need)
		if err != nil {
			return err
		}
		a.sayFinding(found)
		offered := a.offerGraphs(need)
		if found.Fit != record.FitGap {
			return a.emit(sought{Finding: found, Graphs: offered})
		}
		result, err := a.acquire(ctx, u, found, api.OpenAcquisition{Need: need, Again: again}, dry)
		result.Graphs = offered
		if err := cmp.Or(err, a.emit(result)); err != nil || result.Decision == nil {
			return err
		}
		return exitOf(*result.Decision)
	})
	cmd.Long = cmd.Short + ".\n\nIt compares the need with the workspace's capabilities, the shipped ones and commissioned graphs, with no model.\n" +
		"A type is a kind of file (picture), a format (png), a JSON type (integer) or an argument's name.\nAn acquisition is only a record: nothing is installed or run."
	cmd.Example = "  fabric capability find make thumbnails\n  fabric capability find --input picture --output width --effect read\n  fabric capability find --file need.yaml --dry-run"
	flags := cmd.Flags()
	flags.StringSliceVar(&effects, "effect", nil, "the effects that will do: read, write or external (default: any)")
	flags.StringSliceVar(&given.Inputs, "input", nil, "a type that it must take")
	flags.StringSliceVar(&given.Outputs, "output", nil, "a type that it must give")
	flags.StringVar(&given.Risk, "risk", "", "the highest risk that will do: low, medium or high (default: any)")
	flags.StringVarP(&file, "file", "f", "", "a need in YAML or JSON, with words, effects, inputs, outputs and risk; flags add to it")
	flags.BoolVar(&dry, "dry-run", false, "only look, and open no acquisition")
	flags.BoolVar(&again, "again", false, "open its acquisition even if that was dismissed")
	completeWords(cmd, "effect", api.EffectRead, api.EffectWrite, api.EffectExternal)
	completeWords(cmd, "risk", "low", "medium", "high")
	return cmd
}

func readNeed(file string, given api.Need, effects, words []string) (need api.Need, err error) {
	if file != "" {
		data, err := readFile(file)
		if err != nil {
			return need, err
		}
		if err := api.UnmarshalFile(data, &need); err != nil {
			return need, api.Invalidf("%s is not a need: %v", file, err)
		}
	}
	need.Words = strings.ToValidUTF8(strings.TrimSpace(need.Words+" "+strings.Join(words, " ")), "\uFFFD")
	need.Inputs, need.Outputs = append(need.Inputs, given.Inputs...), append(need.Outputs, given.Outputs...)
	need.Risk = strings.ToLower(cmp.Or(given.Risk, need.Risk))
	for _, effect := range effects {
		need.Effects = append(need.Effects, api.Effect(strings.ToLower(strings.TrimSpace(effect))))
	}
	return need, nil
}

// acquire opens a gap's job, unless that would be in vain. So looking twice logs nothing.
func (a *app) acquire(ctx context.Context, u *user.User, found record.Finding, open api.OpenAcquisition, dry bool) (sought, error) {
	result, id := sought{Finding: found}, found.Acquisition
	permitted, err := u.May(ctx, open.Action(), "")
	if err != nil {
		return result, err
	}
	a.say("Nothing meets that need.")
	switch a.sayProposal(*found.Proposal); {
	case found.State == record.Open:
		a.say("Its acquisition, %s, is open already.", id)
	case found.State == record.Dismissed && !open.Again:
		a.say("Its acquisition was dismissed. See why with `fabric acquisition show %s`; --again opens it anew.", id)
		return result, nil
	case dry:
		a.say("No acquisition was opened, as this is a dry run.")
		return result, nil
	case !permitted:
		a.say("No acquisition was opened, as policy does not let %s ask for one; ask an operator.", u.Identity.Name)
		return result, nil
	default:
		d, err := u.Ask(ctx, open)
		if err != nil {
			return result, err
		}
		if result.Decision = &d; d.Verdict != api.Allow {
			a.sayDecision(d)
			return result, nil
		}
		result.State = record.Open
		a.say("Opened the acquisition %s (decision %d). It installs and runs nothing.", id, d.Index)
	}
	a.say("Next: %s", cmp.Or(user.DraftCommand(id, *found.Proposal), "fabric acquisition show "+id))
	return result, nil
}

func (a *app) sayFinding(found record.Finding) {
	for _, m := range found.Matches {
		a.sayMatch(string(m.Fit), m)
	}
	if found.More > 0 {
		a.say("And %d more; add words to narrow it.", found.More)
	}
	for _, m := range found.Near {
		a.sayMatch("near", m)
	}
	for _, m := range found.Leads {
		a.sayMatch("lead", m)
	}
}

func (a *app) sayMatch(label string, m record.Hit) {
	about := fmt.Sprintf("%s%s, %s risk", when(m.State != "", string(m.State)+"; "), m.Effect, m.Risk)
	switch m.Kind {
	case record.KindGraph:
		about = "a graph, commissioned" + when(m.Commission != "", " as "+m.Commission) + "; " + about
	case record.HitTool:
		about, m.Summary = "a tool of "+m.Provider+", with no contract", "Its server says: "+m.Summary
	case record.HitExample:
		about = "a shipped example, for " + m.Provider + "; " + about
	}
	a.say("%s: %s (%s)", label, m.Name, about)
	a.say("  %s", m.Summary)
	rows := [][]string{{"matches", strings.Join(m.Why, "; ")}, {"misses", strings.Join(m.Misses, "; ")}, {"waits for", user.Awaited(m)}}
	for i, command := range m.Next {
		rows = append(rows, []string{cmp.Or(when(i == 0, "next"), "then"), command})
	}
	a.fields(rows...)
}

func (a *app) sayProposal(p api.Proposal) {
	a.fields(
		[]string{"proposed", fmt.Sprintf("%s (%s, %s risk)", p.Name, p.Effect, p.Risk)},
		[]string{"provider", p.Provider + when(p.Tool != "", ", with its tool "+p.Tool) + when(!user.Drafted(p), "; it stays a specification")},
		[]string{"validators", strings.Join(p.Validators, "; ")},
		[]string{"because", strings.Join(p.Because, "; ")},
	)
}
