package httpapi

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/graph"
	"github.com/fabric-intelligence/fabric/plane/internal/ledger"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
	"github.com/fabric-intelligence/fabric/plane/internal/weave"
)

// plain is the view of a record that adds nothing to it.
type plain struct {
	record.Meta
	Value api.JSON `json:",embed"` //nolint:staticcheck // the option is this JSON package's, not the standard library's
}

func plainView(r *engine.Record) (any, error) {
	return plain{record.Meta{ID: r.ID, Version: r.Version}, r.Value}, nil
}

func (c *call) kind(texts ...string) (string, error) {
	kind := c.param("kind")
	if !slices.Contains(record.Kinds, kind) {
		return "", api.Problemf(http.StatusNotFound, "there is no kind %.40q; there are: %s", kind, strings.Join(record.Kinds, ", "))
	}
	return kind, checkText(strings.Join(texts, ""))
}

func checkText(text string) error {
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return api.Invalidf("no id or state holds NUL or invalid UTF-8")
	}
	return nil
}

func (*server) records(c *call) (any, error) {
	switch c.param("kind") {
	case record.KindPrincipal:
		return c.page(c.ofType(), plainView)
	case record.KindConnector:
		return c.connectors()
	case record.KindAcquisition:
		return c.page(nil, c.acquisition)
	case record.KindLesson:
		return c.page(nil, c.lesson)
	case record.KindSource:
		return c.sources()
	case record.KindConversation:
		return c.page(nil, c.conversation(weave.Opening))
	case record.KindDefinition:
		return c.page(nil, c.definitionLine)
	case record.KindSkill:
		return c.page(nil, c.skillLine)
	case record.KindAdvice:
		return c.page(nil, c.consultation)
	case record.KindAgent:
		return c.agents()
	default:
		return c.page(nil, plainView)
	}
}

func (c *call) agents() (any, error) {
	view, viewErr := c.agentView()
	wanted, err := c.ofFleet()
	if err := cmp.Or(viewErr, err); err != nil {
		return nil, err
	}
	return c.page(wanted, view)
}

// page lists the records that the caller may see, and that the filter wants if there is one.
func (c *call) page(wanted filter, view lister) (any, error) {
	given := c.URL.Query()
	q := store.Query{State: given.Get("state"), Prefix: given.Get("prefix"), Reverse: given.Get("order") == "newest"}
	if q.State != "" && !slices.Contains(record.States, record.State(q.State)) {
		return nil, api.Invalidf("there is no state %.40q; there are: %s", q.State, record.States)
	}
	readable, err := c.reader()
	if err != nil {
		return nil, err
	}
	return c.paged(q, readable, func(r *engine.Record) (item any, err error) {
		if (wanted == nil || wanted(r)) && !c.unlisted(r) && readable(r.Resource()) {
			item, err = view(r)
		}
		return item, err
	})
}

func (s *server) record(c *call) (any, error) {
	kind, kindErr := c.kind(c.param("id"))
	after, afterErr := number("after", c.URL.Query().Get("after"), 0)
	if err := cmp.Or(kindErr, afterErr); err != nil {
		return nil, err
	}
	changed, closed := c.Changed(), c.Closed()
	r, err := c.find(api.Key{Kind: kind, ID: c.param("id")})
	if err != nil {
		return nil, err
	}
	wait, done := s.wait(c, api.MaxWait)
	defer done()
	for r.Version <= after && wait.Err() == nil {
		if closed {
			return nil, ledger.ErrClosed
		}
		select {
		case <-changed:
		case <-wait.Done():
		}
		changed, closed = c.Changed(), c.Closed()
		if r, err = c.Record(c.Context(), r.Key); err != nil {
			return nil, err
		}
	}
	// The wait may have outlasted the caller's access.
	if err := cmp.Or(c.authenticate(), c.permit(engine.Read, r.Resource())); err != nil {
		return nil, err
	}
	return c.view(r)
}

// find returns the record with an id or else the only one, of those that the caller may read, whose id starts so.
func (c *call) find(key api.Key) (*engine.Record, error) {
	r, err := c.Record(c.Context(), key)
	if err != nil {
		return nil, err
	}
	refusal := c.permit(engine.Read, r.Resource())
	if r.Version != 0 {
		return r, refusal
	}
	readable, err := c.reader()
	if err != nil {
		return nil, err
	}
	var found []*engine.Record
	scanned := 0
	for r, err := range c.Records(c.Context(), store.Query{Kind: key.Kind, Prefix: key.ID, Limit: 16}) {
		if err != nil {
			return nil, err
		}
		if readable(r.Resource()) {
			found = append(found, r)
		}
		if scanned++; len(found) > 1 || scanned > api.MaxPage {
			return nil, api.Problemf(http.StatusConflict, "more than one %s starts with %q; give more of its id", key.Kind, key.ID)
		}
	}
	if found == nil {
		return nil, cmp.Or(refusal, api.Problemf(http.StatusNotFound, "there is no %s %.80q; `fabric get %s` lists them", key.Kind, key.ID, key.Kind))
	}
	return found[0], nil
}

func (c *call) view(r *engine.Record) (any, error) {
	ctx := c.Context()
	switch r.Kind {
	case record.KindAgent:
		view, err := c.agentView()
		if err != nil {
			return nil, err
		}
		return view(r)
	case record.KindAcquisition:
		return c.acquisition(r)
	case record.KindLesson:
		return c.lesson(r)
	case record.KindSource:
		return c.source(r)
	case record.KindConversation:
		return c.conversation(weave.All)(r)
	case record.KindDefinition:
		return c.definition(r)
	case record.KindSkill:
		return c.skill(r)
	case record.KindAdvice:
		return c.consultation(r)
	case record.KindSpecialist:
		return viewOf(r, func(s record.Specialist) (any, error) { return c.Specialists.Marks(ctx, s) })
	case record.KindPlan:
		return viewOf(r, func(plan record.Plan) (any, error) { return c.Planner.View(ctx, plan) })
	case record.KindOperation:
		return viewOf(r, func(op record.Operation) (any, error) { return c.Desk.View(ctx, op) })
	case record.KindRequest:
		return viewOf(r, func(request record.Request) (any, error) { return c.request(request) })
	case record.KindGraph:
		return viewOf(r, func(g record.Graph) (any, error) { return graph.View(ctx, c.Workspace.Workspace, g) })
	case record.KindCommission:
		return viewOf(r, func(commission record.Commission) (any, error) { return c.Commissions.View(ctx, commission) })
	case record.KindConnector:
		return viewOf(r, func(connector record.Connector) (any, error) { return c.Connectors.View(ctx, connector) })
	case record.KindRun:
		return viewOf(r, func(run record.Run) (any, error) { return c.Runs.View(ctx, run) })
	case record.KindPrincipal:
		return viewOf(r, func(p record.Principal) (_ any, err error) {
			view := record.PrincipalView{Principal: p}
			if p.Override != nil {
				view.OverrideReason, err = c.Reason(ctx, p.Override.Request)
			}
			return view, err
		})
	case record.KindEvidence:
		return viewOf(r, func(e record.Evidence) (any, error) {
			if e.State == record.Erased {
				return record.EvidenceView{Evidence: e}, nil
			}
			bundle, err := c.Blob(ctx, api.Digest(e.ID))
			return record.EvidenceView{Evidence: e, Bundle: bundle}, err
		})
	case record.KindCapability:
		return viewOf(r, func(capability record.Capability) (any, error) {
			view := record.CapabilityView{Capability: capability}
			contract, err := c.Blob(ctx, capability.Digest)
			if err == nil {
				err = api.Unmarshal(contract, &view.Contract)
			}
			return view, err
		})
	default:
		return plainView(r)
	}
}

func (c *call) agentView() (func(*engine.Record) (any, error), error) {
	present, err := c.Desk.Agents(c.Context())
	return func(r *engine.Record) (any, error) {
		return viewOf(r, func(agent record.Agent) (_ any, err error) {
			view := present(agent)
			view.StopReason, err = c.StopReason(c.Context(), agent.Stop)
			return view, err
		})
	}, err
}

func viewOf[T record.Value](r *engine.Record, view func(T) (any, error)) (any, error) {
	value, err := transition.Decode[T](r)
	if err != nil {
		return nil, err
	}
	return view(value)
}
