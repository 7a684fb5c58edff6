package transcripts

import "testing"

func TestTheDefinitionsGuide(t *testing.T) { follow(t, "docs/definitions.md") }
