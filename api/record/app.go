package record

import "github.com/fabric-intelligence/fabric/api"

// KindApp is not in [Kinds]: an app is part of the bundle, so its record is always absent.
const KindApp = "app"

// An App is what an app's decisions are about. It is read only so that Cedar and the entry can name it.
type App struct{ Meta }

// An AppReport is a decision that was made elsewhere, by an OPA. Its state is what a replay found.
type AppReport struct {
	Meta
	State State `json:"state"`
	// Cause says why it is unchecked.
	Cause     string     `json:"cause,omitzero"`
	Principal string     `json:"principal" doc:"Who uploaded it."`
	Reported  string     `json:"reported" enum:"allow,deny,other"`
	Revision  api.Digest `json:"revision,omitzero" doc:"The bundle under which OPA says that it decided."`
}

// ReportID returns the id of the report of an app's decision.
func ReportID(app, decision string) string { return app + "/" + decision }

func (App) Kind() string       { return KindApp }
func (AppReport) Kind() string { return KindReport }
