package blender

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/agents/provider/blender/model"
	"github.com/fabric-intelligence/fabric/api"
)

// A kind is what a verb does with the working copy.
type kind int

const (
	looks kind = iota + 1
	changes
	saves
)

var verbs = map[string]kind{
	"scene.inspect": looks, "object.inspect": looks, "material.list": looks,
	"object.transform": changes, "object.rename": changes, "model.import": changes,
	"material.create": changes, "material.set": changes, "material.assign": changes,
	"scene.save": saves, "glb.export": saves, "fbx.export": saves, "obj.export": saves, "preview.render": saves,
}

// A call has the arguments of any verb that the agent's side reads.
type call struct {
	Source        api.Path `json:"source"`
	Assets        api.Path `json:"assets"`
	Model         api.Path `json:"model"`
	Texture       api.Path `json:"texture"`
	Dest          api.Path `json:"dest"`
	Folder        api.Path `json:"folder"`
	AllowRenaming bool     `json:"allow_renaming"`
	IgnoreScripts bool     `json:"ignore_scripts"`

	Object   string    `json:"object"`
	Name     string    `json:"name"`
	Location []float64 `json:"location"`
	Rotation []float64 `json:"rotation"`
	Turn     []float64 `json:"turn"`
	Scale    []float64 `json:"scale"`
	Relative bool      `json:"relative"`

	Material  string   `json:"material"`
	Slot      int      `json:"slot"`
	Colour    string   `json:"colour"`
	Metallic  *float64 `json:"metallic"`
	Roughness *float64 `json:"roughness"`

	Width  int `json:"width"`
	Height int `json:"height"`

	verb string
	// arguments are all of them, for Blender.
	arguments map[string]any
	// terms are shared by the calls on its source.
	terms terms
}

// terms are those on which Blender opens or imports a file.
type terms struct {
	// whole is set if the working copy is ever written, and so may lack nothing that it uses.
	whole bool
	// One call is enough to allow either of these, since the source is opened once for all.
	allowRenaming, ignoreScripts bool
}

const defaultSide = 512

func parse(given api.Call) (call, error) {
	c := call{verb: strings.TrimPrefix(given.Capability, Name+"."), Width: defaultSide, Height: defaultSide}
	if verbs[c.verb] == 0 {
		return c, provider.BadInput("provider blender %s has no capability %s; check the name in the contract, or upgrade the agent", api.Version, given.Capability)
	}
	if err := cmp.Or(json.Unmarshal(given.Arguments, &c), json.Unmarshal(given.Arguments, &c.arguments)); err != nil {
		return c, provider.BadInput("%s: %w", given.Capability, err)
	}
	c.Colour = cmp.Or(map[string]string{"white": "ffffff", "black": "000000"}[c.Colour], strings.ToLower(strings.TrimPrefix(c.Colour, "#")))
	switch {
	case c.verb == "object.transform" && c.Location == nil && c.Rotation == nil && c.Turn == nil && c.Scale == nil:
		return c, provider.BadInput("%s would change nothing; give location, rotation, turn or scale", given.Capability)
	case c.verb == "material.set" && c.Colour == "" && c.Texture == "" && c.Metallic == nil && c.Roughness == nil:
		return c, provider.BadInput("%s would change nothing; give colour, texture, metallic or roughness", given.Capability)
	case c.Colour != "" && c.Texture != "":
		return c, provider.BadInput("%s takes its base colour from colour or from texture; give one", given.Capability)
	case c.Dest != "" && c.verb != "preview.render" && !slices.Contains([]string{model.Blend, model.GLB, model.FBX}, model.FormatNamed(c.Dest.Rel())):
		return c, provider.BadInput("%s does not name a format to write; end it with .blend, .glb or .fbx, or follow this call with blender.obj.export or blender.preview.render", c.Dest)
	}
	return c, nil
}

// plan refuses, before anything starts, what the calls alone show cannot be done.
func plan(given []api.Call) ([]call, error) {
	calls := make([]call, len(given))
	for i := range given {
		var err error
		if calls[i], err = parse(given[i]); err != nil {
			return nil, err
		}
	}
	closed := map[api.Path]bool{}
	for first, end := 0, 0; first < len(calls); first = end {
		source, unsaved, shared := calls[first].Source, -1, terms{}
		if closed[source] {
			return nil, provider.BadInput("call %d goes back to %s, and Blender has one file open at a time; put the calls on each source together", first+1, source)
		}
		for closed[source] = true; end < len(calls) && calls[end].Source == source; end++ {
			c := calls[end]
			shared.allowRenaming, shared.ignoreScripts = shared.allowRenaming || c.AllowRenaming, shared.ignoreScripts || c.IgnoreScripts
			if c.Dest != "" || c.Folder != "" {
				unsaved, shared.whole = -1, true
			} else if verbs[c.verb] == changes && unsaved < 0 {
				unsaved = end
			}
		}
		if unsaved >= 0 {
			return nil, provider.BadInput("%s (call %d) changes a working copy of %s that nothing saves, and the source itself is never changed; "+
				"give it a dest, or follow it with blender.scene.save or an export", given[unsaved].Capability, unsaved+1, source)
		}
		for i := first; i < end; i++ {
			calls[i].terms = shared
		}
	}
	return calls, nil
}

// blank returns the least that fits a schema. It is the outputs of a rehearsed step whose source an earlier step has yet to make.
func blank(schema *jsonschema.Schema) any {
	if schema.Enum != nil {
		return schema.Enum.Values[0]
	}
	if schema.Types == nil {
		return nil
	}
	members := map[string]any{}
	for _, name := range schema.Required {
		if property := schema.Properties[name]; property != nil {
			members[name] = blank(property)
		}
	}
	return map[string]any{"object": members, "array": []any{}, "string": "", "integer": 0, "number": 0, "boolean": false}[schema.Types.ToStrings()[0]]
}
