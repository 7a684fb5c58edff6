package worker

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/agents/worker/job"
	"github.com/fabric-intelligence/fabric/agents/worker/roots"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/record"
)

// An ArgumentError is a key=value word that the capability's contract does not take, or a missing one.
type ArgumentError struct{ error }

// Checkable lists the shipped capabilities that only read.
func Checkable() (names []string) {
	for _, c := range contracts.Shipped() {
		if c.Effect == api.EffectRead {
			names = append(names, c.Name)
		}
	}
	return names
}

// Check runs a shipped capability that only reads, as an operation would but with no
// plane and no home, and returns its outputs. The arguments are key=value words.
func Check(ctx context.Context, providers []provider.Provider, in []Root, capability string, arguments []string) (api.JSON, error) {
	contract, ok := contracts.Find(capability)
	switch {
	case !ok:
		return nil, fmt.Errorf("there is no capability %q; try one of %s", capability, strings.Join(Checkable(), ", "))
	case contract.Effect != api.EffectRead:
		return nil, fmt.Errorf("%s writes, and check runs only capabilities that read; use `fabric run %[1]s --dry-run`", capability)
	}
	compiled, err := contracts.Compile(contract)
	if err != nil {
		return nil, err
	}
	parsed, err := compiled.ParseArguments(arguments)
	if err != nil {
		return nil, ArgumentError{err}
	}
	bound, err := compiled.Bind(parsed)
	if err != nil {
		return nil, ArgumentError{err}
	}
	in = slices.Clone(in)
	for i := range in {
		in[i].ReadOnly = true
	}
	usable, missing, err := roots.Resolve(in, roots.Guard{})
	if err := errors.Join(append(missing, err)...); err != nil {
		return nil, err
	}
	result := job.Run(ctx, job.Job{Mode: record.Live, Calls: []job.Call{{Contract: compiled, Bound: bound}}, Providers: providers, Roots: usable})
	if result.Err != nil {
		return nil, result.Err
	}
	return result.Outputs[0], nil
}
