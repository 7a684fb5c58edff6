package crash

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"sync/atomic"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

// A proxy stands at one address while planes come and go behind it. Whatever it cannot
// pass on, it drops with the connection, as a network does.
type proxy struct {
	*httptest.Server
	plane atomic.Pointer[rig.Process]
	tap   atomic.Pointer[tap]
}

// A tap sees each exchange twice: before the plane hears it, and before the caller hears
// the reply. It may change the reply, or drop the exchange by returning an error.
type tap func(*exchange) error

// An exchange is one request.
type exchange struct {
	plane *rig.Process
	// route is the last part of the path: an action's name, or "poll".
	route   string
	request []byte
	// reply is nil until the plane has answered.
	reply []byte
}

var errCut = errors.New("the link is cut")

func newProxy(t *testing.T) *proxy {
	p := new(proxy)
	p.Server = httptest.NewServer(p)
	t.Cleanup(p.Close)
	p.listen(func(*exchange) error { return nil })
	return p
}

func (p *proxy) listen(t tap)               { p.tap.Store(&t) }
func (p *proxy) connect(plane *rig.Process) { p.plane.Store(plane) }

// cut drops the exchanges under way, and every other until the next connect.
func (p *proxy) cut() {
	p.plane.Store(nil)
	p.CloseClientConnections()
}

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if p.relay(w, r) != nil {
		panic(http.ErrAbortHandler)
	}
}

func (p *proxy) relay(w http.ResponseWriter, r *http.Request) (err error) {
	x := &exchange{plane: p.plane.Load(), route: path.Base(r.URL.Path)}
	if x.request, err = io.ReadAll(r.Body); err != nil {
		return err
	}
	if err := p.pass(x); err != nil {
		return err
	}
	onward, err := http.NewRequestWithContext(r.Context(), r.Method, x.plane.URL+r.RequestURI, bytes.NewReader(x.request))
	if err != nil {
		return err
	}
	onward.Header = r.Header
	resp, err := p.Client().Do(onward)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if x.reply, err = io.ReadAll(resp.Body); err != nil {
		return err
	}
	if err := p.pass(x); err != nil {
		return err
	}
	w.WriteHeader(resp.StatusCode)
	_, err = w.Write(x.reply)
	return err
}

func (p *proxy) pass(x *exchange) error {
	if x.plane == nil || x.plane != p.plane.Load() {
		return errCut
	}
	return (*p.tap.Load())(x)
}

// offer returns the reply of a poll that was answered with work.
func (x *exchange) offer() (reply api.PollReply, ok bool) {
	ok = x.route == "poll" && json.Unmarshal(x.reply, &reply) == nil && reply.Offer != nil
	return reply, ok
}
