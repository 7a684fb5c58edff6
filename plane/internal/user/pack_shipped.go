package user

import (
	"net/http"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/packs"
)

// A Pack is an expert pack, for clients that reach the plane's packages only through this one.
type Pack = packs.Pack

// ShippedPacks returns those that ship with Fabric, in order of name. They must not be changed.
func ShippedPacks() []Pack { return packs.All() }

// ShippedPack returns one of them.
func ShippedPack(name string) (Pack, error) {
	p, shipped := packs.Find(name)
	if !shipped {
		return p, api.Problemf(http.StatusNotFound, "no pack called %.63q is shipped; `fabric pack list` has them", name)
	}
	return p, nil
}
