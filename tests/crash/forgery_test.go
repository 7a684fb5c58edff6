package crash

import (
	"bytes"
	"sync"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

// The proxy has the plane's own seal key, and turns one true offer into a write of another
// file. All that is wrong with the result is that the log does not have it.
func TestAnAgentRefusesWhatIsSealedButNotLogged(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "sqlite")
	s, key := w.workstation(w.proxy.URL), w.config().SealKey
	id := w.hold(resize("approved.png"))
	var once sync.Once
	w.proxy.listen(func(x *exchange) (err error) {
		if reply, ok := x.offer(); ok {
			once.Do(func() {
				if err = redirect(reply.Offer, key, "approved.png", "unlogged.png"); err == nil {
					x.reply, err = api.Marshal(reply)
				}
			})
		}
		if err != nil {
			t.Error(err)
		}
		return err
	})
	w.approve(id)

	w.wrote(id, "approved.png")
	s.await("is not in the log", 1)
	s.performed("approved.png", 1)
	s.performed("unlogged.png", 0)
	if w.content("unlogged.png") != "" {
		t.Error("the forged operation wrote its file")
	}
	w.verify().went(id, reoffered)
}

// redirect changes the file that an offer writes, in its request and its entry, and seals it again.
func redirect(offer *api.Offer, key *seal.Key, from, to string) error {
	var dispatch record.Dispatch
	statement, err := seal.Open(offer.Seal, key.Public())
	if err == nil {
		err = statement.Decode(&dispatch)
	}
	if err != nil {
		return err
	}
	logged := api.DigestOf(offer.Request)
	offer.Request = bytes.ReplaceAll(offer.Request, []byte(from), []byte(to))
	offer.Entry = bytes.ReplaceAll(offer.Entry, []byte(from), []byte(to))
	offer.Entry = bytes.ReplaceAll(offer.Entry, []byte(logged), []byte(api.DigestOf(offer.Request)))
	sealed, err := key.Seal(dispatch, seal.About(dispatch.Operation, api.DigestOf(offer.Entry)))
	offer.Seal = sealed.Data
	return err
}
