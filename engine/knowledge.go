package engine

import (
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// KnowledgeSettings are what the plane reads of data.knowledge. The gates read the rest.
type KnowledgeSettings struct {
	Standing      map[string]float64  `json:"standing"`
	Authoritative float64             `json:"authoritative"`
	Degraded      float64             `json:"degraded"`
	Collections   map[string][]string `json:"collections"`
	Refresh       api.Seconds         `json:"refresh"`
	Embedding     struct {
		Audit     api.Seconds                `json:"audit"`
		Sample    int                        `json:"sample"`
		Agreement float64                    `json:"agreement"`
		Prefixes  map[string]record.Prefixes `json:"prefixes"`
	} `json:"embedding"`
	Answer struct {
		Lanes  []string `json:"lanes"`
		Output int64    `json:"output"`
		Prompt int64    `json:"prompt"`
	} `json:"answer"`
	Experience int `json:"experience"`
	Weave      struct {
		Recent int `json:"recent"`
		Fold   int `json:"fold"`
	} `json:"weave"`
}
