// Package inbox shows held requests with all that an approval would cover, and has them approved or rejected.
package inbox

import (
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
)

// Section is the inbox.
var Section = web.Section{
	Title: "Inbox", Icon: "inbox", Home: "inbox", Count: func(s api.Status) int { return s.Held },
	Routes: web.Routes{
		"GET /inbox":          listHeld,
		"GET /inbox/mine":     listMine,
		"GET /inbox/all":      listAll,
		"GET /inbox/review":   review,
		"GET /inbox/outcomes": outcomes,
		"GET /inbox/{id}":     show,
		"POST /inbox/approve": approve,
		"POST /inbox/reject":  reject,

		"POST /inbox/{id}/advise":           askForAdvice,
		"GET /inbox/pictures/{id}/{digest}": picture,
	},
}
