package seal

import (
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
)

// ParseForeign reads the payload of an envelope that was checked elsewhere. It passes over the
// fields that in-toto allows and Fabric has no use for, such as a subject's annotations.
func ParseForeign(envelopeType string, payload []byte) (Statement, error) {
	var s Statement
	if err := json.Unmarshal(payload, &s); err != nil {
		return Statement{}, fmt.Errorf("the signed statement is malformed: %w", err)
	}
	if envelopeType != payloadType || s.Type != statementType && s.Type != oldStatementType || len(s.Subject) == 0 {
		return Statement{}, errors.New("the signed payload is not an in-toto statement with a subject")
	}
	return s, nil
}
