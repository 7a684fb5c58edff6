package httpapi

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"net/http"
	"reflect"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/ledger"
	"github.com/fabric-intelligence/fabric/plane/internal/policy"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

const (
	// bodyTimeout is how long a caller has to send its body.
	bodyTimeout = time.Minute
	// maxIdempotencyKey is above any UUID or digest.
	maxIdempotencyKey = 255
)

// A route is one entry of the API, below a workspace.
type route struct {
	id, path, summary string
	prefix            string            // comes before the workspace
	query             map[string]string // its parameters, described
	body              reflect.Type      // makes it a POST
	replies           []any             // one of these; none means a stream of bytes
	contentType       string            // of the reply, unless it is JSON
	upload            bool              // makes it a PUT of bytes
	public, action    bool
	gateway           bool // its errors have OpenAI's shape
	serve             func(*server, *call) (any, error)
}

func (r route) pattern() string { return r.prefix + workspacePath + r.path }

func (r route) method() string {
	switch {
	case r.upload:
		return http.MethodPut
	case r.body != nil:
		return http.MethodPost
	default:
		return http.MethodGet
	}
}

func routes(actions []transition.Definition) []route {
	paging := map[string]string{"cursor": "The next of the page before.", "limit": "At most 1000, which is the default."}
	listing := map[string]string{"state": "Only records in this state.", "prefix": "Only ids that start so.", "order": "newest reverses it."}
	listing["quarantined"] = "true lists only the capabilities in quarantine, which are otherwise left out."
	maps.Copy(listing, paging)
	ofKinds := map[string]string{
		"presence": "Only agents that are online, offline, paused or stopped.", "provider": "Only agents that offer this.",
		"type": "Only principals of these types, with commas between.", "collection": "Only sources in this one.",
	}
	maps.Copy(ofKinds, listing)
	registry := policy.NewRegistry("#/")
	table := []route{
		{id: "info", summary: "The workspace's public keys and clock.", public: true, replies: []any{api.Info{}}, serve: (*server).info},
		{id: "status", path: "/status", summary: "The workspace at a glance.", replies: []any{api.Status{}}, serve: (*server).status},
		{
			id: "records", path: "/records/{kind}", summary: "Records of one kind, in order of id. Sources are in order of address, and without those that are removed unless that state is asked for.",
			query: ofKinds, replies: []any{api.Page[map[string]any]{}}, serve: (*server).records,
		},
		{
			id: "record", path: "/records/{kind}/{id}", summary: "One record, by its id or a unique prefix of it.",
			query: map[string]string{"after": "Wait up to 30 s for a version above this one."}, serve: (*server).record,
			replies: []any{
				record.AgentView{}, record.CapabilityView{}, record.EvidenceView{}, record.Invitation{}, record.Key{}, record.OperationView{},
				record.PrincipalView{}, record.RequestView{}, record.Root{}, record.Roster{}, record.Token{}, record.Workspace{},
				record.Case{}, record.Casebook{}, record.Claim{}, record.CommissionView{}, record.Field{}, record.GraphView{},
				record.Procedure{}, record.RunView{}, record.Step{}, record.Retention{}, record.Statement{}, record.Subject{}, record.Policy{}, record.AppReport{},
				record.Account{}, record.AcquisitionView{}, record.Backlog{}, record.Streak{}, record.ConnectorView{},
				record.Model{}, record.Routing{}, record.Call{}, record.Budget{}, record.Usage{}, record.LessonView{}, record.Shelf{},
				record.SourceView{}, record.Voucher{}, record.Chore{}, record.Memory{}, record.ConversationView{},
				record.DefinitionView{}, record.SkillView{}, record.PlanView{}, record.Habit{}, record.ConsultationView{}, record.SpecialistView{},
				record.Process{}, record.Packet{}, record.Command{}, record.Watch{},
			},
		},
		{
			id: "decisions", path: "/decisions", summary: "The decisions that pass every filter given, in order. The cursor is an index.",
			query:   filtered(map[string]string{"cursor": paging["cursor"], "limit": paging["limit"], "order": "oldest, which is the default, or newest."}),
			replies: []any{api.Page[api.Match]{}}, serve: (*server).decisions,
		},
		{
			id: "decision", path: "/decisions/{index}", summary: "One decision, with its checklist and its entry.",
			replies: []any{api.Explanation{}}, serve: (*server).decision,
		},
		{
			id: "events", path: "/events", summary: "Decisions as they are made, one a line, until the token expires.",
			query:   filtered(map[string]string{"from": "The first index. Default: the next one."}),
			replies: []any{api.Match{}}, contentType: "application/x-ndjson", serve: (*server).events,
		},
		{
			id: "checkpoint", path: "/checkpoint", summary: "The latest checkpoint, once each witness has cosigned it or failed to.",
			replies: []any{api.Witnessed{}}, serve: (*server).checkpoint,
		},
		{
			id: "export", path: "/exports/{index}", summary: "The log, up to the audit.export decision that allowed it to the caller.",
			contentType: "application/x-tar", serve: (*server).export,
		},
		{
			id: "progress", path: "/runs/{id}/progress", summary: "A run's events, one a line, until it stops or ends.",
			query:   map[string]string{"from": "The first index. Default: the run's own."},
			replies: []any{record.Progress{}}, contentType: "application/x-ndjson", serve: (*server).progress,
		},
		{
			id: "inventory", path: "/readiness/{kind}", summary: "How far each capability, graph or commission is from its next state.",
			query: listing, replies: []any{api.Page[record.Readiness]{}}, serve: (*server).inventory,
		},
		{
			id: "readiness", path: "/readiness/{kind}/{id}", summary: "The same for one, by its id or a unique prefix of it.",
			replies: []any{record.Readiness{}}, serve: (*server).readiness,
		},
		{
			id: "impact", path: "/impact/{of}", summary: "What rests, and which operations relied, on a principal, a key or a digest.",
			query:   map[string]string{"from": "Count a principal's evidence from this index. Default: that of its revocation, or 0."},
			replies: []any{record.Impact{}}, serve: (*server).impact,
		},
		countsRoute,
		proofRoute,
		summaryRoute,
		trialRoute(registry),
		prospectsRoute,
		repertoireRoute,
		closedRoute,
		pollRoute(registry),
		erasureRoute(registry),
		webhookRoute(registry),
		{
			id: "send", path: "/handoffs/{operation}/{digest}", summary: "A file that the caller's running step sends to a later one.",
			upload: true, replies: []any{api.Blob{}}, serve: (*server).send,
		},
		{
			id: "receive", path: "/handoffs/{operation}/{digest}", summary: "A file that the caller's running step reads.",
			contentType: "application/octet-stream", serve: (*server).receive,
		},
	}
	table = append(table, pastRoutes(paging)...)
	table = append(table, policyRoutes(registry)...)
	table = append(table, pictureRoutes(registry)...)
	table = append(table, appRoutes()...)
	table = append(table, toolsmithRoutes(registry)...)
	table = append(table, fleetRoutes...)
	table = append(table, modelRoutes...)
	table = append(table, knowledgeRoutes(registry)...)
	table = append(table, planRoutes(registry)...)
	table = append(table, recordingRoutes...)
	table = append(table, codingRoutes(registry)...)
	table = append(table, loginRoutes(registry)...)
	for _, action := range actions {
		if !action.Describe().Unrouted {
			table = append(table, actionRoute(registry, action))
		}
	}
	return table
}

func actionRoute(registry huma.Registry, definition transition.Definition) route {
	d := definition.Describe()
	schema, limit := registry.Schema(d.Request, false, ""), maxBody(d.Request)
	return route{
		id: d.Name, path: "/actions/" + d.Name, body: d.Request, replies: []any{api.Decision{}}, action: true,
		serve: func(_ *server, c *call) (any, error) {
			var action api.Action
			err := c.decode(registry, schema, limit, func(body []byte) (err error) {
				action, err = definition.Decode(body)
				return err
			})
			if err != nil {
				return nil, err
			}
			if c.caller.Key, err = c.idempotencyKey(); err != nil {
				return nil, err
			}
			result, err := c.Do(c.Context(), c.caller.Call, action)
			return result.Decision, err
		},
	}
}

func pollRoute(registry huma.Registry) route {
	body := reflect.TypeFor[api.Poll]()
	schema := registry.Schema(body, false, "")
	return route{
		id: "poll", path: "/poll", summary: "An agent's long poll for work.", body: body, replies: []any{api.PollReply{}},
		serve: func(s *server, c *call) (any, error) {
			name := c.caller.Principal
			if err := c.permit(engine.Poll, engine.Resource{Key: api.Key{Kind: record.KindAgent, ID: name}, Owner: name}); err != nil {
				return nil, err
			}
			if c.Closed() {
				return nil, ledger.ErrClosed
			}
			var poll api.Poll
			if err := c.decode(registry, schema, api.MaxBodyBytes, func(body []byte) error { return api.Unmarshal(body, &poll) }); err != nil {
				return nil, err
			}
			wait, done := s.wait(c, api.MaxWait)
			defer done()
			wait, ended := c.WhileOpen(wait)
			defer ended()
			return c.Desk.Poll(c.Context(), wait, c.caller.Call, poll)
		},
	}
}

// maxBody returns how long a body of a type may be.
func maxBody(body reflect.Type) int64 {
	if large, ok := reflect.Zero(body).Interface().(interface{ MaxBody() int64 }); ok {
		return large.MaxBody()
	}
	return api.MaxBodyBytes
}

func (c *call) idempotencyKey() (string, error) {
	key := c.Header.Get("Idempotency-Key")
	if len(key) > maxIdempotencyKey {
		return "", api.Invalidf("an Idempotency-Key may have at most %d bytes", maxIdempotencyKey)
	}
	return key, nil
}

// read returns the whole body.
func (c *call) read(limit int64) ([]byte, error) {
	control := http.NewResponseController(c.out)
	_ = control.SetReadDeadline(time.Now().Add(bodyTimeout)) // every real connection supports it
	body, err := io.ReadAll(http.MaxBytesReader(c.out, c.Body, limit))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, api.Problemf(http.StatusRequestEntityTooLarge, "the body is over the limit of %d MiB; send less at a time", limit>>20)
	}
	if err != nil {
		return nil, api.Problemf(http.StatusBadRequest, "the body could not be read: %v", err)
	}
	_ = control.SetReadDeadline(time.Time{})
	return body, nil
}

// decode reads the body strictly, and holds it to its schema's constraints.
func (c *call) decode(registry huma.Registry, schema *huma.Schema, limit int64, strictly func([]byte) error) error {
	body, err := c.read(limit)
	if err != nil {
		return err
	}
	var plain any
	if err := cmp.Or(strictly(body), api.CheckValue(body), json.Unmarshal(body, &plain)); err != nil {
		return api.Invalidf("%v", err)
	}
	var result huma.ValidateResult
	huma.Validate(registry, schema, huma.NewPathBuffer(nil, 0), huma.ModeWriteToServer, plain, &result)
	var faults []string
	for _, err := range result.Errors[:min(len(result.Errors), 8)] {
		if detail, ok := errors.AsType[*huma.ErrorDetail](err); ok {
			faults = append(faults, cmp.Or(detail.Location, "the body")+": "+detail.Message)
		}
	}
	if result.Errors != nil {
		return api.Invalidf("%s", strings.Join(faults, "; "))
	}
	return nil
}
