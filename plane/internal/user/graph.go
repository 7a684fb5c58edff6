package user

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/graph"
	"github.com/fabric-intelligence/fabric/api/record"
)

// Graph reads NAME@VERSION, and checks that the nodes that it returns have the record's
// digest. Nothing resolves to a latest version: the error for a bare name lists them.
func (u *User) Graph(ctx context.Context, id string) (record.GraphView, error) {
	g, err := Exactly[record.GraphView](ctx, u, id)
	if err != nil {
		return g, err
	}
	if g.Version == 0 {
		if err := u.CheckVersion(ctx, id); err != nil {
			return g, err
		}
		return g, api.Problemf(http.StatusNotFound, "there is no graph %.80q; `fabric get graph` lists them", id)
	}
	if g.Compiled != nil {
		if digest, err := graph.Digest(*g.Compiled); err == nil && digest == g.Digest && g.Compiled.ID() == id {
			return g, nil
		}
	}
	return record.GraphView{}, fmt.Errorf("the plane shows something other than the graph that %s names; do not sign it, and tell an auditor", id)
}

// CheckVersion takes an id that names no graph, and refuses it if it has the name of some, with their versions.
func (u *User) CheckVersion(ctx context.Context, id string) error {
	graphs, err := All[record.Graph](ctx, u, "")
	name, _, _ := strings.Cut(id, "@")
	var versions []string
	for _, g := range graphs {
		if strings.HasPrefix(g.ID, name+"@") {
			versions = append(versions, fmt.Sprintf("%s (%s)", g.ID, g.State))
		}
	}
	if versions != nil {
		return api.Invalidf("name one version of the graph %s: %s", name, strings.Join(versions, ", "))
	}
	return err
}

// Pin returns a graph's file with each capability pinned to the contract in force.
func (u *User) Pin(ctx context.Context, file string, source []byte) ([]byte, error) {
	pinned, err := graph.Pin(file, source, u.Resolver(ctx))
	if faults, ok := errors.AsType[graph.Faults](err); ok {
		return nil, api.Invalidf("%v", faults)
	}
	return pinned, err
}

// Resolver finds the contracts in force.
func (u *User) Resolver(ctx context.Context) graph.Resolver {
	return func(name string) (*contracts.Compiled, []api.Digest, error) {
		c, err := Exactly[record.CapabilityView](ctx, u, name)
		if err != nil || c.Contract == nil {
			return nil, nil, err
		}
		contract, err := contracts.Compile(*c.Contract)
		return contract, append(c.Inherits, c.Digest), err
	}
}

// Certify signs a review of a graph that [User.Graph] returned.
func (u *User) Certify(ctx context.Context, g record.GraphView) (api.Decision, error) {
	signed, err := u.review(record.Pin{Name: g.ID, Digest: g.Digest}, nil)
	if err != nil {
		return api.Decision{}, err
	}
	return u.Ask(ctx, api.CertifyGraph{Graph: g.ID, Sealed: signed})
}

// ParseInputs types key=value words by a graph's inputs. For a graph that the user may
// not know, a value is taken as JSON if it is that and otherwise as text, for the plane to check.
func ParseInputs(g *api.Graph, words []string) (inputs map[string]api.JSON, err error) {
	inputs = map[string]api.JSON{}
	for _, word := range words {
		name, text, ok := strings.Cut(word, "=")
		switch {
		case !ok || name == "":
			return nil, api.Invalidf("%.80q is not key=value (quote a value that has spaces)", word)
		case inputs[name] != nil:
			return nil, api.Invalidf("input %.63q is given twice; keep one", name)
		case g == nil && api.JSON(text).IsValid():
			inputs[name] = api.JSON(text)
		case g == nil:
			inputs[name], err = api.Marshal(text)
		case g.Inputs[name].Type == "":
			return nil, noInput(g, name)
		default:
			inputs[name], err = graph.ParseInput(g.Inputs[name], text)
		}
		if err != nil {
			return nil, api.Invalidf("input %s: %v", name, err)
		}
	}
	return inputs, nil
}

func noInput(g *api.Graph, name string) error {
	if len(g.Inputs) == 0 {
		return api.Invalidf("%s takes no inputs, and was given %.63q", g.ID(), name)
	}
	return api.Invalidf("%s has no input %.63q; it has %s", g.ID(), name, strings.Join(slices.Sorted(maps.Keys(g.Inputs)), ", "))
}
