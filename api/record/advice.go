package record

import "github.com/fabric-intelligence/fabric/api"

// The kinds of record of the Intelligence Gateway.
const (
	KindAdvice     = "advice"
	KindSpecialist = "specialist"
)

// The states in which a [Consultation] is no longer [Open].
const (
	Heeded    State = "answered"
	Unusable  State = "unusable"  // no answer passed its checks
	Discarded State = "discarded" // it was cancelled, late or over its budget, or advice was switched off
)

// A Consultation is one request to one specialist. It is kept under [ConsultationID], and holds nothing that was said.
type Consultation struct {
	Meta
	State     State         `json:"state"`
	Principal string        `json:"principal"`
	Role      string        `json:"role"`
	Branch    string        `json:"branch"`
	Model     string        `json:"model"`
	Envelope  api.Digest    `json:"envelope"`
	Budget    api.Allowance `json:"budget"`
	Since     api.Time      `json:"since" doc:"When it was asked for."`
	Calls     []string      `json:"calls"`
	Seal      api.Digest    `json:"seal,omitzero" doc:"An art review's remarks."`
}

// ConsultationID is that of the request for one, below that of the held request which it is about, if any.
func ConsultationID(about, request string) string {
	if about == "" {
		return request
	}
	return about + "/" + request
}

// Remarks are an art review. They are bound to exact pictures and a model, and no gate reads them.
type Remarks struct {
	Scope
	Request  string    `json:"request" doc:"The visual review."`
	Model    string    `json:"model"`
	Weights  string    `json:"weights,omitzero"`
	Envelope Envelope  `json:"envelope"`
	Concerns []Concern `json:"concerns"`
}

// A Concern is a model's own words. It is untrusted.
type Concern struct {
	Says  string `json:"says"`
	About string `json:"about" doc:"What it cites."`
}

// A ConsultationView is the view of a [Consultation], in lists too.
type ConsultationView struct {
	Consultation
	Remarks *Remarks `json:"remarks,omitzero" doc:"Left out once they are erased."`
}

// Consulted is what came of something that might have needed a specialist.
type Consulted struct {
	Role     string    `json:"role"`
	Outcome  string    `json:"outcome" enum:"rules,answered,unusable,discarded" doc:"rules means that no model was asked."`
	Why      string    `json:"why,omitzero" doc:"Why there is no answer. Nothing, if none was needed."`
	Advice   string    `json:"advice,omitzero" doc:"Its record."`
	Model    string    `json:"model,omitzero"`
	Calls    int       `json:"calls"`
	Concerns []Concern `json:"concerns,omitempty"`
}

// ByRules is the outcome of a [Consulted] for which no model was asked.
const ByRules = "rules"

// A Specialist is a model's latest result on a role's test set. It is kept under [SpecialistID].
type Specialist struct {
	Meta
	State   State         `json:"state" doc:"qualified or failed."`
	Role    string        `json:"role"`
	Model   string        `json:"model"`
	Card    api.ModelCard `json:"card" doc:"As it was then. The result holds only while that names the same model."`
	Weights string        `json:"weights"`
	Exam    api.Digest    `json:"exam"`
	Cases   int           `json:"cases"`
	Passed  int           `json:"passed"`
	Seal    api.Digest    `json:"seal" doc:"The result of each case."`
	Since   api.Time      `json:"since"`
}

// SpecialistID names a [Specialist].
func SpecialistID(role, model string) string { return role + "/" + model }

// Marks are a model's results on a test set, as the plane marked them.
type Marks struct {
	Scope
	Role    string        `json:"role"`
	Card    api.ModelCard `json:"card"`
	Weights string        `json:"weights"`
	Exam    api.Digest    `json:"exam"`
	Cases   []Mark        `json:"cases"`
	Salt    string        `json:"salt"`
}

// A Mark is the result of one case.
type Mark struct {
	Name   string `json:"name"`
	Passed bool   `json:"passed"`
	Why    string `json:"why,omitzero"`
}

// A SpecialistView is the view of a [Specialist].
type SpecialistView struct {
	Specialist
	Marks []Mark `json:"marks"`
}

// AdviceStatus is the Intelligence Gateway at a glance.
type AdviceStatus struct {
	Enabled bool          `json:"enabled"`
	Off     *Stop         `json:"off,omitzero" doc:"The kill switch."`
	Reason  string        `json:"reason,omitzero"`
	Locked  bool          `json:"locked" doc:"This plane's environment disables it."`
	Budget  api.Allowance `json:"budget" doc:"The most for one request."`
	Roles   []RoleStatus  `json:"roles"`
}

// A RoleStatus says who would advise the caller in one role.
type RoleStatus struct {
	Role    string       `json:"role"`
	Lanes   []string     `json:"lanes"`
	Model   string       `json:"model,omitzero"`
	Why     string       `json:"why,omitzero" doc:"Why none would."`
	Results []Specialist `json:"results"`
}

// Each type's kind, or its short name as a predicate.

func (Consultation) Kind() string { return KindAdvice }
func (Specialist) Kind() string   { return KindSpecialist }
func (Remarks) Type() string      { return "remarks" }
func (Marks) Type() string        { return "marks" }
