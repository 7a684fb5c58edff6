package contracts

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"unicode/utf8"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/fabric-intelligence/fabric/api"
)

// The bounds that the tags of [api.Contract] state, for contracts that do not come over HTTP.
const (
	maxSummary        = 200
	maxTimeLimit      = 86400
	maxPathArguments  = 16
	maxPostconditions = 32
)

var capabilityName = regexp.MustCompile(`^[a-z][a-z0-9_-]*(\.[a-z][a-z0-9_-]*)+$`)

// A Compiled is a checked contract. It is safe for concurrent use.
type Compiled struct {
	api.Contract
	// Blob is the contract's RFC 8785 form. Its digest identifies the capability.
	Blob api.Blob

	arguments, outputs *jsonschema.Schema
}

// Compile checks a contract and prepares its schemas.
func Compile(c api.Contract) (*Compiled, error) {
	if !capabilityName.MatchString(c.Name) || api.CheckName(c.Name) != nil {
		return nil, fmt.Errorf("%.80q is not a capability's name: use up to 63 lower-case characters, as in image.resize", c.Name)
	}
	compiled := &Compiled{Contract: c}
	steps := []func() error{compiled.checkTerms, compiled.checkTool, compiled.compileSchemas, compiled.checkPaths, compiled.checkProgram, compiled.checkSmoke, compiled.encode}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, fmt.Errorf("contract %s: %w", c.Name, err)
		}
	}
	return compiled, nil
}

// Load compiles a contract from the bytes of its [Compiled.Blob]. It refuses any
// other spelling, so the result has the digest of blob.
func Load(blob []byte) (*Compiled, error) {
	var c api.Contract
	if err := api.Unmarshal(blob, &c); err != nil {
		return nil, fmt.Errorf("not a contract: %w", err)
	}
	compiled, err := Compile(c)
	if err != nil {
		return nil, err
	}
	if !bytes.Equal(compiled.Blob.Data, blob) {
		return nil, fmt.Errorf("contract %s is not in its RFC 8785 form; add it with fabric capability add", c.Name)
	}
	return compiled, nil
}

func (c *Compiled) checkTerms() error {
	switch {
	case c.Summary == "" || utf8.RuneCountInString(c.Summary) > maxSummary:
		return fmt.Errorf("summary must say what it does, in up to %d characters", maxSummary)
	case api.CheckName(c.Provider) != nil:
		return fmt.Errorf("provider: %w", api.CheckName(c.Provider))
	case !slices.Contains(api.Effects, c.Effect):
		return fmt.Errorf("effect is %.40q; use read, write or external", c.Effect)
	case !slices.Contains([]string{"low", "medium", "high"}, c.Risk):
		return fmt.Errorf("risk is %.40q; use low, medium or high", c.Risk)
	case c.TimeLimit < 1 || c.TimeLimit > maxTimeLimit:
		return fmt.Errorf("time_limit is %d; give from 1 to %d seconds", c.TimeLimit, maxTimeLimit)
	case len(c.Sources) > maxPathArguments || len(c.Targets) > maxPathArguments:
		return fmt.Errorf("sources and targets may each name at most %d arguments", maxPathArguments)
	case c.Effect == api.EffectRead && len(c.Targets) > 0:
		return errors.New("a read has no targets; remove them, or set effect to write")
	case c.Effect == api.EffectWrite && len(c.Targets)+len(c.Folders) == 0:
		return errors.New("a write needs targets; list the arguments that are paths to write")
	case len(c.Postconditions) > maxPostconditions || slices.Contains(c.Postconditions, ""):
		return fmt.Errorf("postconditions must be up to %d names, none of them empty", maxPostconditions)
	}
	return nil
}

func (c *Compiled) compileSchemas() (err error) {
	if c.arguments, err = compileSchema("arguments", c.Arguments); err != nil {
		return err
	}
	if !hasOnlyType(c.arguments, "object") {
		return errors.New(`arguments are passed by name; give their schema "type: object"`)
	}
	c.outputs, err = compileSchema("outputs", c.Outputs)
	return err
}

// checkPaths makes sure that every source and target is an argument that Bind will see as a path.
func (c *Compiled) checkPaths() error {
	names := slices.Concat(c.Sources, c.Targets)
	for i, name := range names {
		if !hasOnlyType(property(c.arguments, name), "string") {
			return fmt.Errorf(`%.60q is a source or target, but not a string argument; declare it in arguments.properties with "type: string"`, name)
		}
		if slices.Contains(names[:i], name) {
			return fmt.Errorf("%.60q is in sources and targets more than once; an argument is either read or written", name)
		}
	}
	for i, name := range c.Edits {
		if !slices.Contains(c.Targets, name) || slices.Contains(c.Edits[:i], name) {
			return fmt.Errorf("edits lists %.60q; it may list each of the targets once", name)
		}
	}
	for i, name := range c.Folders {
		if c.Effect != api.EffectWrite || c.Program != nil || c.Tool != nil || !slices.Contains(c.Sources, name) || slices.Contains(c.Folders[:i], name) {
			return fmt.Errorf("folders lists %.60q; it may list each of the sources once, and only for a write of a built-in provider", name)
		}
	}
	for i, name := range c.InPlace {
		if c.Effect != api.EffectExternal || !slices.Contains(c.Sources, name) || slices.Contains(c.InPlace[:i], name) {
			return fmt.Errorf("in_place lists %.60q; it may list each of the sources once, and only if effect is external", name)
		}
	}
	return nil
}

func (c *Compiled) checkSmoke() error {
	if len(c.Smoke.Arguments) == 0 {
		return errors.New("smoke.arguments is missing; give the arguments of one call that shows it working")
	}
	if _, err := c.bind(c.Smoke.Arguments); err != nil && !c.Smoke.Handshake {
		return fmt.Errorf("smoke.arguments: %w", err)
	}
	for _, path := range slices.Sorted(maps.Keys(c.Smoke.Fixtures)) {
		if clean, err := api.ParsePath(string(path)); err != nil || clean != path || path.Rel() == "." {
			return fmt.Errorf("smoke.fixtures: %.80q is not the path of a file; write it as in:picture.png", path)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.Smoke.Expect)) {
		if resolve(c.outputs).AdditionalProperties == false && len(resolve(c.outputs).PatternProperties) == 0 && property(c.outputs, name) == nil {
			return fmt.Errorf("smoke.expect: %.60q is not an output; %s", name, choices(c.outputs, "output", name))
		}
		if err := api.CheckValue(c.Smoke.Expect[name]); err != nil {
			return fmt.Errorf("smoke.expect: %.60q: %w", name, err)
		}
	}
	return nil
}

// encode sets Blob, and replaces the contract with the one that Blob spells,
// which shares no memory with the caller's.
func (c *Compiled) encode() error {
	data, err := api.Canonical(c.Contract)
	if err != nil {
		return err
	}
	if len(data) > maxContractBytes {
		return fmt.Errorf("it has %d bytes, over the limit of %d; use smaller fixtures", len(data), maxContractBytes)
	}
	var own api.Contract
	if err := api.Unmarshal(data, &own); err != nil {
		return err
	}
	c.Contract, c.Blob = own, api.NewBlob(data)
	return nil
}

// maxContractBytes leaves room for base64 in the request that carries a contract.
const maxContractBytes = api.MaxBodyBytes / 2
