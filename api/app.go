package api

import (
	"context"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
)

// Limits of apps.
const (
	// MaxEvaluations bounds one AuthZEN batch.
	MaxEvaluations = 1000
	// MaxEvaluationsBytes bounds a batch with its defaults filled in, since each item is stored whole.
	MaxEvaluationsBytes = 16 << 20
	// MaxReportBytes bounds an upload of decision logs once it is unpacked. OPA's
	// chunks are 32 KiB unless it is told otherwise, which gzip cannot expand so far.
	MaxReportBytes = 64 << 20
	// MaxReports bounds the decisions in one upload.
	MaxReports = 100_000
	// MaxEventBytes bounds one reported decision, which must fit in a blob as a JSON string, up to six times as long.
	MaxEventBytes = MaxBlobBytes / 8
)

// An Evaluation is an AuthZEN access request. It is users' content, all of it.
//
// Its fields and its parties' are in RFC 8785's order, which spares each decision a sort.
type Evaluation struct {
	Action   *Verb  `json:"action,omitzero"`
	Context  JSON   `json:"context,omitzero" doc:"An object."`
	Resource *Party `json:"resource,omitzero"`
	Subject  *Party `json:"subject,omitzero"`
}

// A Party is the subject or the resource of an [Evaluation].
type Party struct {
	ID         string `json:"id"`
	Properties JSON   `json:"properties,omitzero" doc:"An object."`
	Type       string `json:"type"`
}

// A Verb is the action of an [Evaluation].
type Verb struct {
	Name       string `json:"name"`
	Properties JSON   `json:"properties,omitzero" doc:"An object."`
}

// Check refuses an evaluation that lacks a required member, or that could not be stored as it was sent.
func (e Evaluation) Check() error {
	switch {
	case e.Subject == nil || e.Subject.Type == "" || e.Subject.ID == "":
		return errors.New(`it needs a subject, such as {"type": "user", "id": "ann"}`)
	case e.Action == nil || e.Action.Name == "":
		return errors.New(`it needs an action, such as {"name": "read"}`)
	case e.Resource == nil || e.Resource.Type == "" || e.Resource.ID == "":
		return errors.New(`it needs a resource, such as {"type": "document", "id": "7"}`)
	}
	names := [...]string{"subject.properties", "action.properties", "resource.properties", "context"}
	for i, value := range [...]JSON{e.Subject.Properties, e.Action.Properties, e.Resource.Properties, e.Context} {
		if value == nil || value.Kind() == 'n' {
			continue
		}
		if value.Kind() != '{' {
			return fmt.Errorf("%s must be an object", names[i])
		}
		if err := CheckValue(value); err != nil {
			return fmt.Errorf("%s: %w", names[i], err)
		}
	}
	return nil
}

// The ways in which a batch may end.
const (
	ExecuteAll          = "execute_all"
	DenyOnFirstDeny     = "deny_on_first_deny"
	PermitOnFirstPermit = "permit_on_first_permit"
)

// Evaluations is an AuthZEN batch. Its own members are the defaults of its items.
type Evaluations struct {
	Evaluation
	Items   []JSON             `json:"evaluations,omitempty" doc:"Evaluations. Without any, the request is a single one."`
	Options EvaluationsOptions `json:"options,omitzero"`
}

// EvaluationsOptions say how a batch is decided.
type EvaluationsOptions struct {
	Semantic string `json:"evaluations_semantic,omitzero" enum:"execute_all,deny_on_first_deny,permit_on_first_permit"`
}

// An Answer is the reply to an [Evaluation].
type Answer struct {
	Decision bool           `json:"decision"`
	Context  *AnswerContext `json:"context,omitzero" doc:"Only when it could not be decided."`
}

// An AnswerContext says why an evaluation could not be decided.
type AnswerContext struct {
	Error AnswerError `json:"error"`
}

// An AnswerError has the form that AuthZEN suggests.
type AnswerError struct {
	Status  int    `json:"status"`
	Message string `json:"message"`
}

// Answers is the reply to a batch, in its order.
type Answers struct {
	Items []Answer `json:"evaluations"`
}

// Discovery is an app's AuthZEN metadata.
type Discovery struct {
	Base        string `json:"policy_decision_point"`
	Evaluation  string `json:"access_evaluation_endpoint"`
	Evaluations string `json:"access_evaluations_endpoint"`
}

// Apps lists those of the bundle in force that the caller may read.
type Apps struct {
	Revision  Digest `json:"revision"`
	BundleKey string `json:"bundle_key" doc:"The PEM public key that signs this workspace's bundles for OPA, with ES256."`
	Items     []App  `json:"apps"`
}

// An App is policy for other software.
type App struct {
	Name  string `json:"name"`
	Rego  bool   `json:"rego"`
	Cedar bool   `json:"cedar"`
}

// Uploaded counts the decisions in an upload of OPA's logs.
type Uploaded struct {
	Stored     int `json:"stored"`
	Duplicates int `json:"duplicates"`
}

// DecideApp asks an app for a decision.
type DecideApp struct {
	App   string     `json:"app" maxLength:"63"`
	Input Evaluation `json:"input"`
}

// ReportApp stores a decision that an OPA says it made.
type ReportApp struct {
	App      string `json:"app"`
	Decision string `json:"decision" doc:"OPA's id for it."`
	// Event is text, since canonical JSON would round the large numbers that OPA decided on.
	Event string `json:"event" doc:"OPA's record, as it was sent. Empty if that was too large."`
	// Unchecked is the plane's word that a replay was tried, and did not end.
	Unchecked bool `json:"unchecked,omitzero"`
}

// The actions' names.

func (DecideApp) Action() string { return "app.decide" }
func (ReportApp) Action() string { return "app.report" }

// Apps lists the apps.
func (c *Client) Apps(ctx context.Context) (apps Apps, err error) {
	err = c.call(ctx, request{path: "/apps"}, &apps)
	return apps, err
}

// AppPath returns the base of an app's routes on a plane.
func AppPath(workspace, app string) string { return "/v1/workspaces/" + workspace + "/apps/" + app }

// How an app's bundle for OPA is signed.
const (
	BundleAlgorithm = "ES256"
	BundleKeyID     = "fabric"
)

// UnmarshalLoosely is [Unmarshal] for a protocol that has unknown members ignored.
func UnmarshalLoosely(data []byte, v any) error { return explain(json.Unmarshal(data, v)) }
