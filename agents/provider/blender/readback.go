package blender

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-json-experiment/json"
	"golang.org/x/text/unicode/norm"

	"github.com/fabric-intelligence/fabric/api"
)

// readsBack holds what Blender read from the working copy after a change to what the call asked for.
// A relative transform, or a turn, has nothing here to be held to: Blender has seen that it stays as it was set.
func (c call) readsBack(reported api.JSON) error {
	var read struct {
		Object struct {
			Name      string    `json:"name"`
			Location  []float64 `json:"location"`
			Rotation  []float64 `json:"rotation"`
			Scale     []float64 `json:"scale"`
			Materials []string  `json:"materials"`
		} `json:"object"`
		Material struct {
			Name      string   `json:"name"`
			Colour    string   `json:"colour"`
			Texture   string   `json:"texture"`
			Metallic  *float64 `json:"metallic"`
			Roughness *float64 `json:"roughness"`
		} `json:"material"`
		Total int `json:"total"`
	}
	if err := json.Unmarshal(reported, &read); err != nil {
		return err
	}
	var wrong []error
	expect := func(what string, holds bool) {
		if !holds {
			wrong = append(wrong, fmt.Errorf("the %s is not as asked when it is read back", what))
		}
	}
	switch o, m := read.Object, read.Material; c.verb {
	case "model.import":
		expect("number of objects", read.Total > 0)
	case "object.rename":
		expect("name", o.Name == c.Name)
	case "object.transform":
		expect("object", alike(o.Name, c.Object))
		expect("location", c.Relative || c.Location == nil || slices.EqualFunc(c.Location, o.Location, near))
		expect("scale", c.Relative || c.Scale == nil || slices.EqualFunc(c.Scale, o.Scale, near))
		expect("rotation", c.Relative || c.Turn != nil || c.Rotation == nil || sameRotation(c.Rotation, o.Rotation))
	case "material.assign":
		slots := o.Materials
		if c.Slot > 0 {
			slots = slots[min(c.Slot-1, len(slots)):min(c.Slot, len(slots))]
		}
		expect("material", len(slots) > 0 && !slices.ContainsFunc(slots, func(name string) bool { return !alike(name, c.Material) }))
	default:
		expect("name", alike(m.Name, c.Material))
		expect("colour", c.Colour == "" || m.Colour == c.Colour)
		expect("texture", c.Texture == "" || m.Texture != "")
		expect("metallic", c.Metallic == nil || m.Metallic != nil && near(*c.Metallic, *m.Metallic))
		expect("roughness", c.Roughness == nil || m.Roughness != nil && near(*c.Roughness, *m.Roughness))
	}
	return cmp.Or(wrong...)
}

func alike(a, b string) bool { return norm.NFC.String(a) == norm.NFC.String(b) }

// near allows for Blender's single precision.
func near(a, b float64) bool { return math.Abs(a-b) <= 2e-6*max(1, math.Abs(a)) }

// sameRotation compares XYZ Euler angles as quaternions, since many triples are one rotation. It allows about a tenth of a degree.
func sameRotation(a, b []float64) bool {
	if len(a) != 3 || len(b) != 3 {
		return false
	}
	p, q := quaternion(a), quaternion(b)
	return math.Abs(p[0]*q[0]+p[1]*q[1]+p[2]*q[2]+p[3]*q[3]) > 1-4e-7
}

func quaternion(degrees []float64) [4]float64 {
	sx, cx := math.Sincos(degrees[0] * math.Pi / 360)
	sy, cy := math.Sincos(degrees[1] * math.Pi / 360)
	sz, cz := math.Sincos(degrees[2] * math.Pi / 360)
	return [4]float64{cx*cy*cz + sx*sy*sz, sx*cy*cz - cx*sy*sz, cx*sy*cz + sx*cy*sz, cx*cy*sz - sx*sy*cz}
}
