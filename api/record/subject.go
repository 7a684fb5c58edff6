package record

import "github.com/fabric-intelligence/fabric/api"

// A Subject lists other tools' statements about one SHA-256 digest, under which it is kept, so that
// a decision can find them by key. Only the signers that policy names are listed, each with its latest few.
type Subject struct {
	Meta
	Statements []Mention `json:"statements" doc:"The oldest first."`
}

// A Mention is one line of a [Subject].
type Mention struct {
	Evidence api.Digest `json:"evidence"`
	Signer   string     `json:"signer" doc:"Its name in the policy's data."`
}

// A Statement record is kept under the digest of a foreign statement with its signer. Anyone can
// spell a bundle another way, which gives it a new digest; this keeps that from being new evidence.
type Statement struct {
	Meta
	Evidence api.Digest `json:"evidence" doc:"The one bundle in which it is admitted."`
}

// Each type's kind.

func (Subject) Kind() string   { return KindSubject }
func (Statement) Kind() string { return KindStatement }
