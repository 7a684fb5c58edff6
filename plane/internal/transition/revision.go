package transition

import (
	"cmp"

	"github.com/fabric-intelligence/fabric/api"
)

// Revision shows the engine an earlier bundle, under which a reported decision is replayed.
func (d *Draft) Revision(digest api.Digest) {
	bundle, err := loadBundle(d.ctx, d.view, digest)
	d.question.Revision, d.err = bundle, cmp.Or(d.err, err)
}
