package transition

import (
	"errors"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/evidence"
)

// Foreign is [Draft.Cite] for another tool's statement. What is not one is returned as the zero value.
func (d *Draft) Foreign(digest api.Digest) evidence.Verified {
	if d.Cite(digest) == nil {
		for _, e := range d.question.Evidence {
			if e.Digest() == digest {
				return e.Verified
			}
		}
	}
	return evidence.Verified{}
}

// CiteAbout cites the statements that a subject lists. It passes over those that are erased, or that
// the trusted root no longer vouches for, which would otherwise fail every decision on that subject.
func (d *Draft) CiteAbout(subject record.Subject) {
	for _, mention := range subject.Statements {
		_, err := d.verify(mention.Evidence)
		if _, distrusted := errors.AsType[unverifiable](err); !distrusted {
			d.Cite(mention.Evidence)
		}
	}
}
