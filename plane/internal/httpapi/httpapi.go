// Package httpapi serves the plane over HTTP. Each route is registered once, here or
// by its action, and the OpenAPI description is made from the same table.
package httpapi

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/activation"
	"github.com/fabric-intelligence/fabric/plane/internal/advice"
	"github.com/fabric-intelligence/fabric/plane/internal/app"
	"github.com/fabric-intelligence/fabric/plane/internal/audit"
	"github.com/fabric-intelligence/fabric/plane/internal/coding"
	"github.com/fabric-intelligence/fabric/plane/internal/commission"
	"github.com/fabric-intelligence/fabric/plane/internal/connector"
	"github.com/fabric-intelligence/fabric/plane/internal/erasure"
	"github.com/fabric-intelligence/fabric/plane/internal/identity"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge"
	"github.com/fabric-intelligence/fabric/plane/internal/ledger"
	"github.com/fabric-intelligence/fabric/plane/internal/lineage"
	"github.com/fabric-intelligence/fabric/plane/internal/memory"
	"github.com/fabric-intelligence/fabric/plane/internal/model/gateway"
	"github.com/fabric-intelligence/fabric/plane/internal/notify"
	"github.com/fabric-intelligence/fabric/plane/internal/operation"
	"github.com/fabric-intelligence/fabric/plane/internal/planner"
	"github.com/fabric-intelligence/fabric/plane/internal/recording"
	"github.com/fabric-intelligence/fabric/plane/internal/run"
	"github.com/fabric-intelligence/fabric/plane/internal/skill"
	"github.com/fabric-intelligence/fabric/plane/internal/specialist"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/toolsmith"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
	"github.com/fabric-intelligence/fabric/plane/internal/weave"
)

const workspacePath = "/v1/workspaces/{workspace}"

// A Workspace is all that requests to one workspace reach.
type Workspace struct {
	*transition.Workspace
	Bench       *activation.Bench
	Desk        *operation.Desk
	Auth        *identity.Authenticator
	Door        *identity.Door
	Cursors     Cursors
	Commissions *commission.Monitor
	Connectors  *connector.Directory
	Publisher   *app.Publisher
	Runs        *run.Supervisor
	Smith       *toolsmith.Smith
	Eraser      *erasure.Eraser
	Gateway     *gateway.Gateway
	Knowledge   *knowledge.Base
	Memories    *memory.Library
	Skills      *skill.Library
	Weave       *weave.Loom
	Lineage     *lineage.Graph
	Adviser     *advice.Adviser
	Specialists *specialist.Gateway
	Planner     *planner.Planner
	Recordings  *recording.Library
	Fractal     *coding.Fractal
	Foreman     *coding.Foreman
	Index       *audit.Index
	Witnesses   *audit.Witnesses
	Notifier    *notify.Notifier
}

// Config is what the API needs of a plane.
type Config struct {
	Actions []transition.Definition
	// Workspace returns [store.ErrNotFound] for a name that is not one.
	Workspace func(ctx context.Context, name string) (*Workspace, error)
	// Ready reports whether decisions can be made now.
	Ready   func(context.Context) error
	Store   string
	SealKey string
	// PublicURL, if set, is how clients reach the plane.
	PublicURL string
	// Proxies are believed about who their clients are.
	Proxies []netip.Prefix
	// Draining ends when the plane begins to shut down, and ends every wait with it.
	Draining context.Context
	// Grace is how long requests then have to finish.
	Grace   time.Duration
	Metrics *prometheus.Registry
	Log     *slog.Logger
}

type server struct {
	Config
	strangers *strangers
	durations *prometheus.HistogramVec
}

// A call is one request to a workspace.
type call struct {
	*http.Request
	*Workspace
	out    http.ResponseWriter
	caller identity.Caller
}

// New returns the plane's handler.
func New(config Config) http.Handler {
	metrics := promauto.With(config.Metrics)
	s := &server{
		Config: config,
		strangers: newStrangers(config.Proxies, metrics.NewCounter(prometheus.CounterOpts{
			Name: "fabric_authentication_failures_total", Help: "Requests without a valid bearer token.",
		})),
		durations: metrics.NewHistogramVec(prometheus.HistogramOpts{
			Name: "fabric_request_seconds", Help: "Time to answer, waits included.", Buckets: prometheus.ExponentialBuckets(0.001, 4, 9),
		}, []string{"route"}),
	}
	router := chi.NewRouter()
	router.Get("/healthz", func(w http.ResponseWriter, r *http.Request) { s.reply(w, r, "ok", nil) })
	router.Get("/readyz", func(w http.ResponseWriter, r *http.Request) {
		if err := cmp.Or(s.Draining.Err(), s.Ready(r.Context())); err != nil {
			s.Log.Warn("not ready", "error", err)
			s.reply(w, r, nil, api.Problemf(http.StatusServiceUnavailable, "the plane is not ready; its log says why"))
			return
		}
		s.reply(w, r, "ok", nil)
	})
	router.Handle("/metrics", promhttp.HandlerFor(config.Metrics, promhttp.HandlerOpts{}))
	for _, route := range routes(config.Actions) {
		router.Method(route.method(), route.pattern(), s.handler(route))
	}
	router.NotFound(func(w http.ResponseWriter, r *http.Request) {
		s.reply(w, r, nil, api.Problemf(http.StatusNotFound, "there is no route %.200s; api/openapi.yaml lists them", r.URL.EscapedPath()))
	})
	router.MethodNotAllowed(func(w http.ResponseWriter, r *http.Request) {
		s.reply(w, r, nil, api.Problemf(http.StatusMethodNotAllowed, "this route does not take %.20s: reads are GET, and actions are POST", r.Method))
	})
	return router
}

func (s *server) handler(route route) http.HandlerFunc {
	duration := s.durations.WithLabelValues(route.id)
	return func(w http.ResponseWriter, r *http.Request) {
		defer func(start time.Time) { duration.Observe(time.Since(start).Seconds()) }(time.Now())
		if id := r.Header.Get("X-Request-Id"); id != "" {
			w.Header().Set("X-Request-Id", id)
		}
		c := &call{Request: r, out: w}
		var body any
		err := s.enter(c, route)
		if err == nil {
			body, err = route.serve(s, c)
		}
		if body != nil || err != nil { // else it was streamed
			s.reply(w, r, body, err)
		}
	}
}

// enter finds the workspace and the caller. A read first catches up with other planes,
// so that it never rests on a stale permission. An action need not: its commit does.
func (s *server) enter(c *call, route route) (err error) {
	if s.inTheClear(c.Request) {
		return api.Problemf(http.StatusForbidden, "this plane has no TLS of its own; reach it through its proxy")
	}
	if err := s.locate(c); err != nil || (route.action || route.gateway && route.body != nil) && c.authenticate() == nil {
		return err
	}
	// What is public is worth telling even while the store is down.
	if err := c.Sync(c.Context()); err != nil && !route.public {
		return err
	}
	// This plane may only now have learnt that the log is closed, and there may be a later one.
	if c.Closed() {
		err = s.locate(c)
	}
	if err != nil || route.public {
		return err
	}
	if err = c.authenticate(); api.StatusOf(err) == http.StatusUnauthorized {
		return s.strangers.refuse(c.Request, err)
	}
	return err
}

func (s *server) locate(c *call) (err error) {
	name := c.param("workspace")
	if c.Workspace, err = s.Workspace(c.Context(), name); errors.Is(err, store.ErrNotFound) {
		return api.Problemf(http.StatusNotFound, "there is no workspace %.63q on this plane", name)
	}
	return err
}

func (c *call) authenticate() (err error) {
	scheme, token, _ := strings.Cut(c.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		token = ""
	}
	c.caller, err = c.Auth.Authenticate(c.Context(), strings.TrimSpace(token))
	return err
}

func (c *call) param(name string) string {
	value := chi.URLParam(c.Request, name)
	if c.URL.RawPath != "" { // chi then matched the escaped path
		value, _ = url.PathUnescape(value)
	}
	return value
}

// wait returns a context that ends with the request, the plane or the longest wait.
func (s *server) wait(c *call, limit time.Duration) (context.Context, func()) {
	ctx, cancel := context.WithTimeout(c.Context(), limit)
	stop := context.AfterFunc(s.Draining, cancel)
	return ctx, func() { stop(); cancel() }
}

// reply is the one place where errors become HTTP.
func (s *server) reply(w http.ResponseWriter, r *http.Request, body any, err error) {
	status, contentType := http.StatusOK, "application/json"
	var data []byte
	if err == nil {
		data, err = api.Marshal(body)
	}
	if err != nil && atGateway(r) {
		failure := s.gatewayError(r, err)
		if status, failure.Message = failure.Status, strings.ToValidUTF8(failure.Message, "\uFFFD"); failure.Fabric != nil {
			name(w, "", failure.Fabric)
			w.Header().Set("X-Should-Retry", strconv.FormatBool(status == http.StatusTooManyRequests)) // the gateway has done its own
		}
		data, _ = json.Marshal(api.GatewayFailure{Error: failure}, jsontext.AllowInvalidUTF8(true)) // text always encodes
	} else if err != nil {
		problem := s.problem(r, err)
		status, contentType = problem.Status, "application/problem+json"
		problem.Detail = strings.ToValidUTF8(problem.Detail, "\uFFFD")
		data, _ = api.Marshal(problem) // valid text always encodes
	}
	switch status {
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", "1")
	}
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	_, _ = w.Write(append(data, '\n')) // the caller has gone
}

func (s *server) problem(r *http.Request, err error) api.Problem {
	if p, ok := errors.AsType[*api.Problem](err); ok {
		return *p
	}
	if errors.Is(err, store.ErrErased) {
		return api.Problem{Title: http.StatusText(http.StatusGone), Status: http.StatusGone,
			Detail: "this needs content that was erased; `fabric audit query --action content.erase` lists the erasures"}
	}
	if r.Context().Err() == nil {
		s.Log.Error("a request failed", "path", r.URL.EscapedPath(), "error", err)
	}
	status, detail := http.StatusInternalServerError, "the plane failed, and its log says why"
	if errors.Is(err, ledger.ErrUncertain) {
		status = http.StatusServiceUnavailable
		detail = "the decision could not be stored, as when the plane's disk is full or its database is down; " +
			"its log says why. Send the request again under the same Idempotency-Key"
	}
	return api.Problem{Title: http.StatusText(status), Status: status, Detail: detail}
}
