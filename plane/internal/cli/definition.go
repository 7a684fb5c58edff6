package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func (a *app) definition() *cobra.Command {
	enable := a.switchDefinitions("enable", "Let the planner pick definitions that are ready", func(id string) api.Action { return api.EnableDefinition{Definition: id} })
	enable.ValidArgsFunction = a.completeIDs(record.KindDefinition, record.Draft, record.Disabled)
	disable := a.switchDefinitions("disable", "Take definitions from the planner", func(id string) api.Action { return api.DisableDefinition{Definition: id} })
	disable.ValidArgsFunction = a.completeIDs(record.KindDefinition, record.Active)
	list := a.asUser("list", "List the definitions, and whether each is ready", func(ctx context.Context, u *user.User, _ []string) error {
		return a.list(ctx, u, record.KindDefinition, "", false)
	})
	show := a.asUser("show NAME@VERSION", "Show a definition's stages, and what keeps it from being ready", func(ctx context.Context, u *user.User, args []string) error {
		return a.getDefinition(ctx, u, args[0])
	})
	show.ValidArgsFunction = a.completeIDs(record.KindDefinition, "")
	schema := a.command("schema", "Print the JSON Schema of a definition's file, which needs no plane", func(context.Context, []string) error {
		if a.json {
			return a.emit(api.JSON(api.DefinitionSchema))
		}
		_, err := io.WriteString(a.stdout, api.DefinitionSchema)
		return err
	})
	return noun("definition", "Tell the planner how a kind of work is done", a.definitionDraft(), a.definitionAdd(), enable, disable, list, show, a.definitionCompile(), schema)
}

func (a *app) definitionAdd() *cobra.Command {
	var pin, enable bool
	cmd := a.asUser("add FILE", "Check a definition's file, and record it as a draft", func(ctx context.Context, u *user.User, args []string) error {
		data, err := readFile(args[0])
		if err != nil {
			return err
		}
		text, err := api.Text(data)
		if err != nil {
			return api.Invalidf("%s: %v", args[0], err)
		}
		added, err := u.Ask(ctx, api.AddDefinition{File: filepath.Base(args[0]), Source: string(text), Pin: pin})
		if err != nil || added.Verdict != api.Allow {
			return a.decided(added, err)
		}
		a.sayDecision(added)
		d, err := findDefinition(ctx, u, strings.TrimPrefix(added.Resource, record.KindDefinition+"/"))
		if err != nil {
			return err
		}
		if enable && d.State != record.Active {
			return a.decided(u.Ask(ctx, api.EnableDefinition{Definition: d.ID}))
		}
		a.sayDefinitionReadiness(d)
		return a.emit(added)
	})
	cmd.Flags().BoolVar(&pin, "pin", false, "pin each capability, graph and skill to what is in force; FILE is not changed")
	cmd.Flags().BoolVar(&enable, "enable", false, "then enable it")
	return cmd
}

func (a *app) switchDefinitions(verb, short string, action func(id string) api.Action) *cobra.Command {
	return a.asUser(verb+" NAME@VERSION ...", short, func(ctx context.Context, u *user.User, ids []string) error {
		return a.askEach(ctx, u, ids, func(id string) (api.Action, error) {
			d, err := findDefinition(ctx, u, id)
			return action(d.ID), err
		})
	})
}

func (a *app) definitionCompile() *cobra.Command {
	var output string
	cmd := a.asUser("compile NAME@VERSION", "Write the graph that a definition compiles to, with each stage's first handler", func(ctx context.Context, u *user.User, args []string) error {
		d, err := findDefinition(ctx, u, args[0])
		if err != nil {
			return err
		}
		if d.Graph == "" {
			return api.Invalidf("%s", cmp.Or(d.Fault, d.ID+" was erased"))
		}
		if d.File == "" { // it is its one stage's graph
			g, err := u.Graph(ctx, d.Graph)
			if d.File = g.Source; err != nil {
				return err
			}
		}
		if output != "" {
			if err := os.WriteFile(output, []byte(d.File), 0o644); err != nil {
				return err
			}
			a.say("Wrote the graph %s to %s.", d.Graph, output)
			a.say("Next: fabric graph publish %s", output)
		} else if !a.json {
			_, err = io.WriteString(a.stdout, printableLines(d.File))
			return err
		}
		return a.emit(map[string]string{"definition": d.ID, "graph": d.Graph, "file": d.File})
	})
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `FILE` to write (default: standard output)")
	cmd.ValidArgsFunction = a.completeIDs(record.KindDefinition, "")
	return cmd
}

// printableLines spells out what a terminal would act on, and keeps the lines and their indentation.
func printableLines(text string) string {
	var b strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if r == '\n' || r == '\t' {
			b.WriteRune(r)
		} else {
			b.WriteString(api.Printable(string(r)))
		}
	}
	return b.String()
}

// findDefinition takes an exact id. Nothing resolves to a latest version.
func findDefinition(ctx context.Context, u *user.User, id string) (record.DefinitionView, error) {
	d, err := user.Exactly[record.DefinitionView](ctx, u, id)
	if err != nil || d.Version != 0 {
		return d, err
	}
	all, err := user.All[record.Definition](ctx, u, "")
	name, _, _ := strings.Cut(id, "@")
	var versions []string
	for _, other := range all {
		if strings.HasPrefix(other.ID, name+"@") {
			versions = append(versions, fmt.Sprintf("%s (%s)", other.ID, other.State))
		}
	}
	if versions != nil {
		return d, api.Invalidf("name one version of the definition %s: %s", name, strings.Join(versions, ", "))
	}
	return d, cmp.Or(err, api.Problemf(http.StatusNotFound, "there is no definition %.80q; `fabric definition list` lists them", id))
}
