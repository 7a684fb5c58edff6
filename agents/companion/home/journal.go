package home

import (
	"slices"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/credential"
)

// MaxLookups is how many receipts are kept of one repository: as many as an [api.AskCommand] can cite.
const MaxLookups = 32

// A Receipt says that the index answered, and nothing of what was asked.
type Receipt struct {
	// Tool is status, query or impact.
	Tool   string     `json:"tool"`
	Digest api.Digest `json:"digest"`
	// State is that of the checkout which the answer described.
	State api.Digest `json:"state"`
	At    time.Time  `json:"at"`
}

// Journal adds a receipt to those of a repository.
func (h Home) Journal(repository string, r Receipt) error {
	path := h.journal(repository)
	return locked(path, func() error {
		return credential.WriteSecret(path, trim(append(receipts(path), r)))
	})
}

// Lookups returns a repository's receipts, oldest first, with their ages at now.
func (h Home) Lookups(repository string, now time.Time) []api.IndexLookup {
	lookups := []api.IndexLookup{}
	for _, r := range receipts(h.journal(repository)) {
		if age := now.Sub(r.At); age > -time.Second { // a clock that was set back must not keep a receipt young
			lookups = append(lookups, api.IndexLookup{Tool: r.Tool, Receipt: r.Digest, State: r.State, Age: api.Seconds(age / time.Second)})
		}
	}
	return lookups
}

func (h Home) journal(repository string) string {
	return h.Path("receipts", api.DigestOf([]byte(repository)).Hex()+".json")
}

// receipts reads a journal. One that cannot be read is empty, which only means asking the index again.
func receipts(path string) (all []Receipt) {
	if credential.ReadSecret(path, &all) != nil {
		return nil
	}
	return trim(all)
}

// trim keeps [MaxLookups] receipts. The first to go are those that the next one repeats,
// so that a long run of queries does not push out the status before it.
func trim(all []Receipt) []Receipt {
	for i := 0; len(all) > MaxLookups && i+1 < len(all); {
		if all[i].Tool == all[i+1].Tool && all[i].State == all[i+1].State {
			all = slices.Delete(all, i, i+1)
		} else {
			i++
		}
	}
	return all[max(0, len(all)-MaxLookups):]
}
