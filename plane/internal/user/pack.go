package user

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"path"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/graph"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/packs"
)

// A Part is one thing that a pack brings.
type Part struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Replaces is set if the workspace has another under that name.
	Replaces bool `json:"replaces,omitzero"`
	// Action is nil if the workspace has this very one. None of them grants anything.
	Action api.Action `json:"-"`
}

// PartsOf compares a pack with the workspace, and changes nothing. Each part comes after those that it needs.
func (u *User) PartsOf(ctx context.Context, p packs.Pack) (parts []Part, err error) {
	inForce := map[string]record.CapabilityView{}
	for _, name := range p.Capabilities {
		c, err := Exactly[record.CapabilityView](ctx, u, name)
		if err != nil {
			return nil, err
		}
		if c.Version == 0 {
			contract, shipped := contracts.Find(name)
			if !shipped {
				return nil, api.Invalidf("%s needs the capability %.63q, which Fabric does not ship; first run `fabric capability add FILE` with its contract", p.Name, name)
			}
			c.Contract, parts = &contract, append(parts, Part{Kind: record.KindCapability, Name: name, Action: api.AddCapability{Contract: contract}})
		}
		inForce[name] = c
	}
	for _, file := range p.Graphs {
		part, err := u.graphPart(ctx, file, inForce)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(parts, func(other Part) bool { return other.Name == part.Name }) {
			return nil, api.Invalidf("%s has the graph %s twice, the second time in %s; keep one", p.Name, part.Name, file.Path)
		}
		parts = append(parts, part)
	}
	for _, f := range p.Skills {
		s, err := Exactly[record.Skill](ctx, u, f.Name)
		if err != nil {
			return nil, err
		}
		parts = append(parts, partOf(record.KindSkill, f.Name, s.Digest, f.Digest, api.AddSkill{Skill: f.Name, Files: f.Files}))
	}
	part, err := u.definitionPart(ctx, p, slices.ContainsFunc(parts, func(part Part) bool { return part.Action != nil }))
	return append(parts, part), err
}

func partOf(kind, name string, has, brought api.Digest, add api.Action) Part {
	if has == brought {
		return Part{Kind: kind, Name: name}
	}
	return Part{kind, name, has != "", add}
}

// graphPart pins a graph to the contracts that will be in force.
func (u *User) graphPart(ctx context.Context, file packs.File, inForce map[string]record.CapabilityView) (Part, error) {
	resolve := func(name string) (*contracts.Compiled, []api.Digest, error) {
		c := inForce[name]
		if c.Contract == nil {
			return nil, nil, nil
		}
		contract, err := contracts.Compile(*c.Contract)
		if err != nil {
			return nil, nil, err
		}
		return contract, append(slices.Clip(c.Inherits), cmp.Or(c.Digest, contract.Blob.Digest)), nil
	}
	var g api.Graph
	pinned, err := graph.Pin(file.Path, file.Text, resolve)
	if err == nil {
		g, err = graph.Compile(file.Path, pinned, resolve)
	}
	if faults, ok := errors.AsType[graph.Faults](err); ok {
		return Part{}, api.Invalidf("%v", faults)
	} else if err != nil {
		return Part{}, err
	}
	digest, digestErr := graph.Digest(g)
	has, err := Exactly[record.Graph](ctx, u, g.ID())
	return partOf(record.KindGraph, g.ID(), has.Digest, digest, api.RegisterGraph{File: path.Base(file.Path), Source: string(pinned)}), cmp.Or(digestErr, err)
}

// definitionPart knows the pack's own by the text that it was added from. That is added again if what it pins has changed, or is about to.
func (u *User) definitionPart(ctx context.Context, p packs.Pack, changing bool) (Part, error) {
	file := p.DefinitionFile
	part := Part{Kind: record.KindDefinition, Name: p.Definition.ID(), Action: api.AddDefinition{File: file.Path, Source: string(file.Text), Pin: true}}
	has, err := Exactly[record.DefinitionView](ctx, u, part.Name)
	if err != nil || has.Version == 0 {
		return part, err
	}
	defined, err := Sealed[record.Defined](ctx, u, has.Seal)
	if err != nil && api.StatusOf(err) != http.StatusGone {
		return part, fmt.Errorf("the workspace's %s cannot be compared with the pack's: %w", part.Name, err)
	}
	part.Replaces = err != nil || defined.Source != api.DigestOf(file.Text)
	if !part.Replaces && !changing && !slices.ContainsFunc(has.Blockers, func(l api.Line) bool { return l.ID == "pins" }) {
		part.Action = nil
	}
	return part, nil
}

// Differing names the parts in whose place the workspace has another.
func Differing(parts []Part) (names []string) {
	for _, part := range parts {
		if part.Replaces {
			names = append(names, "the "+part.Kind+" "+part.Name)
		}
	}
	return names
}
