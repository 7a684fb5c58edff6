package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
	"github.com/fabric-intelligence/fabric/plane/packs"
)

func (a *app) pack() *cobra.Command {
	show := a.command("show NAME|DIR", "Show a pack's skills, graphs and stages; this needs no plane", a.showPack)
	copied := a.command("copy NAME [DIR]", "Write a shipped pack to a new folder, to adapt; this needs no plane", a.copyPack)
	install := a.installPack()
	for _, cmd := range []*cobra.Command{show, copied, install} {
		cmd.ValidArgsFunction = func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return packNames(), cobra.ShellCompDirectiveDefault
		}
	}
	return noun("pack", "Install skills, graphs and a definition together, which grants nothing",
		a.command("list", "List the expert packs that ship with Fabric; this needs no plane", a.listPacks), show, copied, install)
}

func packNames() (names []string) {
	for _, p := range packs.All() {
		names = append(names, p.Name)
	}
	return names
}

// A packView is a pack for programs.
type packView struct {
	Name         string         `json:"name"`
	Summary      string         `json:"summary"`
	Skills       []packSkill    `json:"skills"`
	Graphs       []string       `json:"graphs"`
	Capabilities []string       `json:"capabilities"`
	Definition   api.Definition `json:"definition"`
}

type packSkill struct {
	Name        string     `json:"name"`
	Description string     `json:"description"`
	Digest      api.Digest `json:"digest"`
}

func viewPack(p packs.Pack) packView {
	view := packView{Name: p.Name, Summary: p.Summary, Capabilities: p.Capabilities, Definition: p.Definition}
	for _, s := range p.Skills {
		view.Skills = append(view.Skills, packSkill{s.Name, s.Description, s.Digest})
	}
	for _, g := range p.Graphs {
		view.Graphs = append(view.Graphs, g.Path)
	}
	return view
}

func (a *app) listPacks(context.Context, []string) error {
	var views []packView
	rows := [][]string{{"NAME", "SUMMARY"}}
	for _, p := range packs.All() {
		views, rows = append(views, viewPack(p)), append(rows, []string{p.Name, p.Summary})
	}
	a.table(rows...)
	a.say("Next: fabric pack show NAME")
	return a.emit(views)
}

func (a *app) showPack(_ context.Context, args []string) error {
	p, err := a.readPack(args[0])
	if err != nil {
		return err
	}
	view := viewPack(p)
	a.say("pack %s: %s", p.Name, gist(p.Summary, 500))
	var rows [][]string
	for _, s := range view.Skills {
		rows = append(rows, []string{"skill", s.Name + ": " + gist(s.Description, 200)})
	}
	rows = append(rows, []string{"graphs", strings.Join(view.Graphs, " ")}, []string{"capabilities", strings.Join(view.Capabilities, " ")},
		[]string{"definition", phrases(p.Definition.ID(), p.Definition.Planning, p.Definition.Flow)})
	for _, stage := range p.Definition.Stages {
		rows = append(rows, []string{"stage " + stage.Name, packStage(stage)})
	}
	a.fields(rows...)
	a.say("Next: fabric pack install %s", args[0])
	return a.emit(view)
}

func packStage(s api.Stage) string {
	var uses []string
	for _, h := range s.Handlers() {
		uses = append(uses, h.Uses)
	}
	if does := phrases(strings.Join(uses, " or "), labelled("the graph", s.Graph), labelled("asks:", s.Approval), labelled("tells:", s.Notify)); does != "" {
		return does
	}
	return "no handler" + when(s.Summary != "", ": "+s.Summary)
}

// readPack takes a folder or a shipped pack's name. A pack's folder comes first, since a copy has the name that it was copied from.
func (a *app) readPack(name string) (packs.Pack, error) {
	p, shipped := packs.Find(name)
	switch {
	case shipped && !exists(filepath.Join(name, packs.Manifest)):
		return p, nil
	case shipped:
		a.note("This is the folder %s, and not the shipped pack of that name.", name)
	case !exists(name):
		return p, api.Invalidf("%.200q is neither a folder nor a shipped pack; there are %s", name, strings.Join(packNames(), ", "))
	}
	var files map[string][]byte
	tree, err := user.ListTree(name)
	if a.noteLinks(tree); err == nil {
		files, err = tree.Read(".")
	}
	if err == nil {
		p, err = packs.Read(files)
	}
	if err != nil {
		return p, api.Invalidf("%s: %v", name, err)
	}
	return p, nil
}

func (a *app) copyPack(_ context.Context, args []string) error {
	p, shipped := packs.Find(args[0])
	if !shipped {
		return api.Invalidf("no pack called %.63q is shipped; there are %s", args[0], strings.Join(packNames(), ", "))
	}
	dir := append(args, p.Name)[1]
	if err := os.Mkdir(dir, 0o755); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s is there already, and was left alone; give another DIR", dir)
	} else if err != nil {
		return err
	}
	for name, data := range p.Files {
		file := filepath.Join(dir, filepath.FromSlash(name))
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), writeNew(file, data)); err != nil {
			return errors.Join(err, os.RemoveAll(dir))
		}
	}
	a.say("Wrote %s in %s. Adapt them, and then: fabric pack install %[2]s", count(len(p.Files), "file"), dir)
	return a.emit(map[string]any{"folder": dir, "pack": viewPack(p)})
}
