package api

import "github.com/go-json-experiment/json"

// A ReportedDecision was made by another engine, such as a stock OPA. Its entry's verdict says only that
// the report was accepted.
type ReportedDecision struct {
	Reported string `json:"reported,omitzero" doc:"What another engine says that it decided: allow, deny or other."`
	Replay   string `json:"replay,omitzero" doc:"Whether the plane agrees: same, differs or unchecked."`
}

// Reported returns the decision that an entry accepted the report of, or the zero value.
func (e *Entry) Reported() (r ReportedDecision) {
	if e.Action == "app.report" && e.Verdict == Allow {
		_ = json.Unmarshal(e.Output, &r) // a gate that gives no such output has reported nothing
	}
	return r
}
