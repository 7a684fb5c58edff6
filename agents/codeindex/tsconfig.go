package codeindex

import (
	"path"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
	"github.com/fabric-intelligence/fabric/api"
)

// isTSConfig is true of jsconfig.json and of names such as tsconfig.base.json too.
func isTSConfig(name string) bool {
	base := path.Base(name)
	return base == "jsconfig.json" || strings.HasPrefix(base, "tsconfig.") && path.Ext(base) == ".json"
}

// tsConfig reads JSON that may have comments and trailing commas.
func tsConfig(text []byte) *fact.TSConfig {
	var c fact.TSConfig
	var file, options map[string]api.JSON
	var extends string
	// A part that is missing or malformed only leaves less known.
	text, _ = hujson.Standardize([]byte(string(text) + "\n"))
	_ = api.Unmarshal(text, &file)
	_ = api.Unmarshal(file["compilerOptions"], &options)
	_ = api.Unmarshal(options["baseUrl"], &c.BaseURL)
	_ = api.Unmarshal(options["paths"], &c.Paths)
	if api.Unmarshal(file["extends"], &c.Extends) != nil && api.Unmarshal(file["extends"], &extends) == nil {
		c.Extends = []string{extends}
	}
	return &c
}
