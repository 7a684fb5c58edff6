package api

// OpenOverride breaks the glass: for a time, the caller's approval alone suffices for the actions that policy lists.
type OpenOverride struct {
	Reason   string  `json:"reason" maxLength:"4000"`
	Lifetime Seconds `json:"lifetime" minimum:"1" maximum:"3153600000"`
}

// ReviewOverride records that another person has looked at an override, and ends it if it is still open.
type ReviewOverride struct {
	Name     string   `json:"name" maxLength:"63" doc:"The admin who opened it."`
	Override Digest   `json:"override" doc:"The digest of the request that opened it."`
	Approved []string `json:"approved" maxItems:"1000" doc:"The requests that the reviewer saw approved under it."`
	Reason   string   `json:"reason" maxLength:"4000" doc:"What the reviewer found."`
}

// Each action's name.

func (OpenOverride) Action() string   { return "override.open" }
func (ReviewOverride) Action() string { return "override.review" }
