package engine

import "github.com/fabric-intelligence/fabric/api"

// AdviceSettings are what the plane reads of data.advice. The gates read the rest.
type AdviceSettings struct {
	Lanes  map[string][]string `json:"lanes"`
	Budget api.Allowance       `json:"budget"`
	Output int64               `json:"output"`
}

// PlanningSettings are what the plane reads of data.planning.
type PlanningSettings struct {
	Effect  api.Effect     `json:"effect"`
	Sources map[string]int `json:"sources"`
	Window  int            `json:"window"`
	// Margin is in points of success rate.
	Margin int `json:"margin"`
	// Shortlist has risks.
	Shortlist []string `json:"shortlist"`
}
