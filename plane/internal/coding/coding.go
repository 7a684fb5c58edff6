// Package coding is the plane's side of fabric-code: an assistant's memory of its work, the packets
// of evidence for its changes, its material actions, and the Foreman that watches it.
//
// What a workstation says of its checkout, its commands and its turns is its own word. Their text is
// never in an entry or an export.
package coding

import (
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// Actions are the package's actions.
var Actions = []transition.Definition{
	begin, remember, finish, share, recordPacket, checkPacket, verifyPacket, judgePacket, askCommand, startWatch, assessWatch, stopWatch,
}

// checkID refuses what no request's id could be, since it would enter the log.
func checkID(what, id string) error {
	if api.TimeOfID(id) == 0 || api.CheckName(id) != nil {
		return api.Invalidf("%.40q is not the whole id of a %s", id, what)
	}
	return nil
}
