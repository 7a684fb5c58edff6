package web

import (
	"cmp"
	"context"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/credential"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// PageSize is how many rows a list shows at once.
const PageSize = 50

// A Visit is one request of one person. Its methods of [user.User] act as them.
type Visit struct {
	*user.User
	// Ctx ends with the request, and is the one to draw parts of [ui] in.
	Ctx     context.Context
	Request *http.Request
	Writer  http.ResponseWriter
	// Glance is the workspace's status as the visit began. A public route has none.
	Glance api.Status

	site    *site
	section *Section
	view    *ui.View
	login   string
	private bool // its route needs a login
	// usedNewest is set once the form's newest assertion has sealed a statement.
	usedNewest bool
	// upload is the rest of a form that has files.
	upload *upload
}

func (s *site) visit(w http.ResponseWriter, r *http.Request, section *Section) *Visit {
	v := &Visit{Request: r, Writer: w, site: s, section: section}
	v.view = &ui.View{Workspace: r.PathValue("workspace"), Here: r.URL}
	if v.view.Failed, _ = r.Context().Value(failureKey{}).(*ui.Failure); v.view.Failed != nil {
		v.view.Instead = r.URL.RequestURI()
	}
	v.Ctx = ui.With(r.Context(), v.view)
	v.login = v.Cookie(loginCookie)
	v.view.Token = api.DigestOf([]byte("form\n" + v.login)).Hex()
	v.User = &user.User{Client: v.ClientOf(v.view.Workspace), Sign: v.sign}
	return v
}

// ClientOf returns a client of a workspace, under the browser's login there, if it has one.
func (v *Visit) ClientOf(workspace string) *api.Client {
	return &api.Client{
		Server: v.Origin(), Workspace: workspace, HTTP: &http.Client{Transport: inProcess{v.site.API, v.Request}},
		Token: func(context.Context) (string, error) { return v.cookie(loginCookie, workspace), nil },
	}
}

// arrive does what every route needs: it finds the workspace, and reads a form.
func (v *Visit) arrive() error {
	info, err := v.Info(v.Ctx)
	if err != nil {
		return err
	}
	v.view.Now = info.Time
	workspace, _ := api.SplitLog(v.Workspace)
	v.Identity = credential.Credential{Server: v.Server, Workspace: workspace, Trust: info.Trust, SealKey: info.SealKey}
	if v.Request.Method == http.MethodPost {
		return v.readForm()
	}
	return nil
}

// signedIn asks the API who the visitor is, each time.
func signedIn(handle Handler) Handler {
	return func(v *Visit) (err error) {
		if v.private = true; v.login == "" {
			return errSignedOut
		}
		if v.Glance, err = v.Status(v.Ctx); err != nil {
			return err
		}
		v.Identity.Name = v.Glance.Principal
		if v.Request.Method == http.MethodPost && !v.ownForm() {
			return errStaleForm
		}
		return handle(v)
	}
}

// Origin returns the plane's address as the browser knows it. Without TLS, the API answers only
// this machine and proxies that it trusts to have it.
func (v *Visit) Origin() string {
	scheme, host := "https://", (&url.URL{Host: v.Request.Host}).Hostname()
	if address, _ := netip.ParseAddr(host); v.Request.TLS == nil && (host == "localhost" || address.IsLoopback()) {
		scheme = "http://"
	}
	return cmp.Or(strings.TrimRight(v.site.PublicURL, "/"), scheme+v.Request.Host)
}

// Now returns the plane's time.
func (v *Visit) Now() api.Time { return v.view.Now }

// Path is [ui.Path].
func (v *Visit) Path(segments ...string) string { return ui.Path(v.Ctx, segments...) }

// ID returns the {id} of the route's pattern.
func (v *Visit) ID() string { return v.Request.PathValue("id") }

// Value returns a field of the form or a parameter of the address, without the space around it.
func (v *Visit) Value(name string) string { return strings.TrimSpace(v.Text(name)) }

// Text is [Visit.Value] as it was typed. A browser sends every line's end as CRLF.
func (v *Visit) Text(name string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(v.Request.FormValue(name), "\r\n", "\n"), "\uFFFD")
}

// Listing returns the page of records that the address asks for, with [ui.Choices] of state and a [ui.Pager].
func (v *Visit) Listing() api.Listing {
	return api.Listing{State: v.Value("state"), Cursor: v.Value("cursor"), Limit: PageSize}
}

// May reports whether Cedar lets the visitor ask for an action on a record, so that a page offers only what could work.
func (v *Visit) May(action api.Action, id string) bool {
	permitted, _ := v.Client.May(v.Ctx, action.Action(), id) // what cannot be asked is not offered
	return permitted && !v.Glance.Closed
}
