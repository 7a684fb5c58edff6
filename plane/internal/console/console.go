// Package console is the plane's web console: its sections, in the order of the navigation.
//
// Package web says what a section is, and package ui has the parts of its pages.
package console

import (
	"net/http"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/console/account"
	"github.com/fabric-intelligence/fabric/plane/internal/console/audit"
	"github.com/fabric-intelligence/fabric/plane/internal/console/capabilities"
	"github.com/fabric-intelligence/fabric/plane/internal/console/fleet"
	"github.com/fabric-intelligence/fabric/plane/internal/console/inbox"
	"github.com/fabric-intelligence/fabric/plane/internal/console/knowledge"
	"github.com/fabric-intelligence/fabric/plane/internal/console/models"
	"github.com/fabric-intelligence/fabric/plane/internal/console/overview"
	"github.com/fabric-intelligence/fabric/plane/internal/console/planning"
	"github.com/fabric-intelligence/fabric/plane/internal/console/policies"
	"github.com/fabric-intelligence/fabric/plane/internal/console/recordings"
	"github.com/fabric-intelligence/fabric/plane/internal/console/signin"
	"github.com/fabric-intelligence/fabric/plane/internal/console/studio"
	"github.com/fabric-intelligence/fabric/plane/internal/console/weave"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
)

// Config is what the console needs of a plane.
type Config = web.Config

// New returns the API's handler with the console beside it.
func New(config Config) http.Handler {
	pages := web.New(config,
		overview.Section,
		inbox.Section,
		weave.Section,
		planning.Section,
		capabilities.Section,
		studio.Section,
		recordings.Section,
		knowledge.Section,
		models.Section,
		policies.Section,
		audit.Section,
		fleet.Section,
		account.Section,
		signin.Section,
	)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch path := r.URL.Path; {
		case strings.HasPrefix(path, api.ConsolePath):
			pages.ServeHTTP(w, r)
		case path == "/" || path+"/" == api.ConsolePath:
			http.Redirect(w, r, api.ConsolePath, http.StatusSeeOther)
		default:
			config.API.ServeHTTP(w, r)
		}
	})
}
