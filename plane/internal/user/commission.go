package user

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/graph"
	"github.com/fabric-intelligence/fabric/attestors/source"
)

// A commissionFile is an [api.Commission] as a person writes it.
type commissionFile struct {
	api.Commission
	Starters words    `json:"starters"`
	Agents   words    `json:"agents"`
	Read     words    `json:"read"`
	Write    words    `json:"write"`
	Expires  api.JSON `json:"expires"`
}

// words are a list of texts, or one text by itself.
type words []string

func (w *words) UnmarshalJSON(data []byte) error {
	if api.JSON(data).Kind() == '"' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	if json.Unmarshal(data, (*[]string)(w)) != nil {
		return errors.New("it takes a name or a list of names, as in [in, out:icons]")
	}
	return nil
}

// Commission reads a commission's file. It spells each part as the plane will, so that
// the request that is held is the very one that was sent.
func (u *User) Commission(ctx context.Context, file string, data []byte) (api.Commission, error) {
	info, err := u.Info(ctx)
	if err != nil {
		return api.Commission{}, err
	}
	c, err := parseCommission(data, u.Identity.Name, info.Time.Std())
	if err != nil {
		return c, api.Invalidf("%s: %v", file, err)
	}
	g, err := u.Graph(ctx, c.Graph)
	if err != nil {
		return c, fmt.Errorf("%s: %w", file, err)
	}
	for _, name := range slices.Sorted(maps.Keys(c.Inputs)) {
		input, ok := g.Compiled.Inputs[name]
		if !ok {
			return c, fmt.Errorf("%s: %w", file, noInput(g.Compiled, name))
		}
		if c.Inputs[name], err = graph.CheckInput(input, c.Inputs[name]); err != nil {
			return c, api.Invalidf("%s: inputs: %s: %v", file, name, err)
		}
	}
	return c, nil
}

// bareSchedule starts with a sign that YAML keeps for itself.
var bareSchedule = regexp.MustCompile(`(?m)^\s*schedule:\s*[@*]`)

func parseCommission(data []byte, caller string, now time.Time) (c api.Commission, err error) {
	var f commissionFile
	if err := api.UnmarshalFile(data, &f); err != nil {
		if bareSchedule.Match(data) {
			err = fmt.Errorf(`%w; put the schedule in quotes, as in schedule: "@every 15m"`, err)
		}
		return c, err
	}
	c = f.Commission
	c.Starters, c.Agents = f.Starters, f.Agents
	if f.Starters == nil {
		c.Starters = []string{caller}
	}
	// A block of YAML ends with a line break.
	c.Schedule, c.Query, c.Procedure = strings.TrimSpace(c.Schedule), strings.TrimSpace(c.Query), strings.TrimSpace(c.Procedure)
	switch {
	case c.Name == "":
		return c, errors.New("it needs a name")
	case c.Graph == "":
		return c, errors.New("it needs a graph, as NAME@VERSION")
	case len(c.Agents) == 0:
		return c, errors.New("it needs agents: the workstations that may do the work")
	case c.Runs < 1:
		return c, errors.New("it needs runs: how many it may start in all, from 1")
	case f.Expires == nil || f.Expires.Kind() == 'n':
		return c, errors.New("it needs expires: a date such as 2030-06-30, or a time such as 90d")
	}
	var readErr, writeErr, expiresErr, procedureErr error
	c.Read, readErr = folders(f.Read)
	c.Write, writeErr = folders(f.Write)
	c.Expires, expiresErr = parseExpiry(strings.Trim(string(f.Expires), `"`), now)
	if c.Procedure != "" {
		c.Procedure, _, procedureErr = source.Address(c.Procedure)
	}
	return c, cmp.Or(in("name", api.CheckName(c.Name)), in("read", readErr), in("write", writeErr), in("expires", expiresErr), in("procedure", procedureErr))
}

func in(field string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", field, err)
	}
	return nil
}

// folders takes a root's bare name for the whole root.
func folders(names []string) (paths []api.Path, err error) {
	for _, name := range names {
		if api.CheckName(name) == nil {
			name += ":."
		}
		path, err := api.ParsePath(name)
		if err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}
