package store

import (
	"fmt"

	"github.com/fabric-intelligence/fabric/api"
)

var empty = api.DigestOf(nil)

// Tombstones finishes [Log.Blobs]. An erased blob keeps its row, with no data.
func Tombstones(digests []api.Digest, blobs [][]byte) (_ [][]byte, err error) {
	for i, digest := range digests {
		if len(blobs[i]) > 0 || digest == empty {
			continue
		}
		if blobs[i] = nil; err == nil {
			err = fmt.Errorf("blob %s: %w", digest.Short(), ErrErased)
		}
	}
	return blobs, err
}
