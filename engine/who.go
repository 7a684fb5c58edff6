package engine

import (
	"regexp"

	"github.com/fabric-intelligence/fabric/api/record"
)

// ResourceKind returns the kind of record that an action is about, or nothing.
func (b *Bundle) ResourceKind(action string) string {
	if g := b.declared(action); g != nil {
		return g.slots[g.listing.Resource].Kind
	}
	if b.Catalogue[action].DecidedBy != "" {
		return record.KindApp
	}
	return ""
}

// byID finds both ways to tell records of one kind and owner apart, and errs towards finding them.
var byID = regexp.MustCompile(`\bid\b|\bRecord::`)

// SeesIDs reports whether any Cedar policy could depend on a resource's id. If none can,
// one answer of [Bundle.Permits] holds for all records of the same kind and owner.
func (b *Bundle) SeesIDs() bool { return b.cedar.seesIDs }

var (
	byOwner = regexp.MustCompile(`\bowner\b`)
	asOwn   = regexp.MustCompile(`(?:^|[(&|{] ?)resource\.owner == principal\.name(?: ?[)&|}]|$)`)
)

// seesOwners errs towards true.
func seesOwners(policies []byte) bool { return byOwner.Match(asOwn.ReplaceAll(policies, nil)) }

// SeesOwners reports whether any Cedar policy could ask more of a resource's owner than whether
// that is the principal. If none can, one answer holds for all that belongs to anyone else.
func (b *Bundle) SeesOwners() bool { return b.cedar.seesOwners }
