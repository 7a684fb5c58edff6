package record

import "github.com/fabric-intelligence/fabric/api"

// Wrote returns the files that an operation wrote, by its last receipt, which may be nil. A dry run's
// receipt lists what it would write, and that of a write which a person settled was not the last word.
func (o Operation) Wrote(receipt *Receipt) map[api.Path]api.Digest {
	if receipt == nil || o.Mode != Live || o.State != Succeeded || o.SettledBy != "" {
		return nil
	}
	return receipt.Wrote
}
