package record

// KindRetention is the kind of [Retention].
const KindRetention = "retention"

// A Retention record is kept under the name of an action, and says how far retention has come through its decisions.
type Retention struct {
	Meta
	Next int64 `json:"next" doc:"All below this index have been looked at."`
	Kept int64 `json:"kept" doc:"The first that could not be erased then, or 0."`
}

func (Retention) Kind() string { return KindRetention }
