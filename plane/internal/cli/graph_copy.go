package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/graph"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/toolsmith/match"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
	"github.com/fabric-intelligence/fabric/plane/packs"
)

func (a *app) graphCopy() *cobra.Command {
	var provider string
	cmd := a.command("copy [NAME] [FILE]", "List the shipped graphs, or write one to a file to adapt", func(_ context.Context, args []string) error {
		if provider != contracts.GIMP && provider != contracts.Photoshop {
			return api.Invalidf("--provider is %s or %s", contracts.GIMP, contracts.Photoshop)
		}
		if len(args) == 0 {
			for _, g := range packs.Graphs() {
				a.say("%s", g.Name)
				a.say("  %s", g.Summary)
			}
			a.say("Next: fabric graph copy NAME")
			return a.emit(packs.Graphs())
		}
		g, shipped := packs.FindGraph(args[0])
		if !shipped {
			return api.Invalidf("no graph called %.63q is shipped; there are %s", args[0], strings.Join(shippedGraphNames(), ", "))
		}
		return a.copyGraph(g.For(provider), append(args, g.Name+".yaml")[1])
	})
	cmd.Long = cmd.Short + ".\n\nFILE is NAME.yaml unless it is given, and must not exist. This needs no plane."
	cmd.Flags().StringVar(&provider, "provider", contracts.GIMP, "the application that works on its layered documents: gimp or photoshop")
	completeWords(cmd, "provider", contracts.GIMP, contracts.Photoshop)
	// Every command builds this one, and reading the graphs takes milliseconds.
	cmd.ValidArgsFunction = func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveDefault
		}
		return shippedGraphNames(), cobra.ShellCompDirectiveNoFileComp
	}
	return cmd
}

func shippedGraphNames() (names []string) {
	for _, g := range packs.Graphs() {
		names = append(names, g.Name)
	}
	return names
}

func (a *app) copyGraph(text []byte, name string) error {
	uses, err := graph.Uses(name, text)
	if err != nil {
		return err
	}
	if err := writeNew(name, text); err != nil {
		return err
	}
	a.say("Wrote %s. Its first lines say what to adapt. It needs these capabilities, by provider:", name)
	providers := map[string][]string{}
	for _, capability := range uses {
		terms, _ := contracts.TermsOf(capability) // a test compiles every shipped graph
		providers[terms.Provider] = append(providers[terms.Provider], capability)
	}
	var rows [][]string
	for _, provider := range slices.Sorted(maps.Keys(providers)) {
		rows = append(rows, []string{provider, strings.Join(providers[provider], " ")})
	}
	a.fields(rows...)
	a.say("Next, once a workstation has each provider (fabric-agent provider add --help):")
	a.say("  fabric capability pilot --graph %s", name)
	a.say("  fabric graph check %s --pin --ticket TICKET [key=value ...]", name)
	return a.emit(map[string]any{"file": name, "capabilities": uses})
}

// writeNew writes a file that must not exist.
func writeNew(name string, text []byte) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s is there already, and was left alone; give another name", name)
	} else if err != nil {
		return err
	}
	_, err = file.Write(text)
	if err := cmp.Or(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(name))
	}
	return nil
}

// ofGraph returns the capabilities that a graph's file uses, less those that have no need of the verb's step.
func ofGraph(ctx context.Context, u *user.User, file, verb string) (names []string, err error) {
	text, err := readFile(file)
	if err != nil {
		return nil, err
	}
	uses, err := graph.Uses(filepath.Base(file), text)
	if err != nil {
		return nil, api.Invalidf("%v", err)
	}
	for _, name := range uses {
		c, err := user.Exactly[record.Capability](ctx, u, name)
		if err != nil {
			return nil, err
		}
		// Graphs share capabilities, so some of a second one's are further on already.
		needless := map[string]bool{
			"pilot":   c.State == record.Pilot || c.State == record.Production,
			"promote": c.State == record.Production,
			"resume":  c.State != record.Suspended,
		}
		if !needless[verb] {
			names = append(names, name)
		}
	}
	return names, nil
}

// offerGraphs names the shipped graphs that would meet a need, and returns their names.
func (a *app) offerGraphs(need api.Need) (names []string) {
	n, err := match.Parse(need)
	for _, g := range packs.Graphs() {
		if err == nil && n.Compare(match.OfGraph(api.Graph{Name: g.Name, Summary: g.Summary, Effect: api.EffectExternal}, nil)).Meets() {
			a.say("lead: %s (a shipped graph, to copy and adapt)", g.Name)
			a.say("  %s", g.Summary)
			a.fields([]string{"next", "fabric graph copy " + g.Name})
			names = append(names, g.Name)
		}
	}
	return names
}
