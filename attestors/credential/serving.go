package credential

import "path/filepath"

// Serving is the note that a plane leaves in its home, so that those who share the
// home find it when its address changes.
type Serving struct {
	URL     string `json:"url"`
	SealKey string `json:"seal_key"`
}

func servingFile(home string) string { return filepath.Join(home, "serving.json") }

// Save leaves the note in home.
func (s Serving) Save(home string) error { return WriteSecret(servingFile(home), s) }

// Locate points c at the plane that serves from home, if that is the plane it joined.
func (c *Credential) Locate(home string) {
	var s Serving
	if ReadSecret(servingFile(home), &s) == nil && s.SealKey == c.SealKey {
		c.Server = s.URL
	}
}
