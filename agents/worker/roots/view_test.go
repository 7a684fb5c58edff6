package roots

import (
	"os"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
)

func TestARecordingsMailboxIsNotRead(t *testing.T) {
	f := newFixture(t)
	check(t, os.MkdirAll(f.path("Library/Fabric/Recording"), 0o777))
	f.write("Library/Fabric/Recording/session.json", "key")
	txn, err := f.begin(Plan{Calls: []Paths{{Sources: []api.Path{"r:."}}}})
	check(t, err)
	defer txn.Close()
	_, err = txn.View(t.Context(), 0).Open("r:Library/Fabric/Recording/session.json")
	f.fails(err, "mailbox of a recording")
}
