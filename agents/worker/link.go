package worker

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/credential"
)

// ErrRevoked means that the plane no longer accepts the agent's key, or that its log is closed.
var ErrRevoked = errors.New("the plane has no more work for this agent")

// requestLimit gives up on a plane that stops in the middle of an answer.
const requestLimit = api.MaxWait + 20*time.Second

// A link is the agent's connection to a plane that may restart, or move.
type link struct {
	home   home
	self   *credential.Credential
	server string // overrides
	client atomic.Pointer[api.Client]
}

func newLink(h home, self *credential.Credential, server string) (*link, error) {
	l := &link{home: h, self: self, server: server}
	return l, credential.CheckServer(l.renew().Server)
}

// renew looks for the plane again, and drops the token.
func (l *link) renew() *api.Client {
	client := l.home.locate(*l.self, l.server).Client()
	l.client.Store(client)
	return client
}

func (l *link) address() string { return l.client.Load().Server }

// call makes a request that is soon over.
func (l *link) call(ctx context.Context, request func(context.Context, *api.Client) error) error {
	return l.stream(ctx, func(ctx context.Context, c *api.Client) error {
		ctx, cancel := context.WithTimeout(ctx, requestLimit)
		defer cancel()
		return request(ctx, c)
	})
}

// stream makes a request of any length, twice if the token is refused.
func (l *link) stream(ctx context.Context, request func(context.Context, *api.Client) error) error {
	err := request(ctx, l.client.Load())
	if api.StatusOf(err) == http.StatusUnauthorized {
		err = request(ctx, l.renew())
	}
	switch {
	case api.StatusOf(err) == http.StatusUnauthorized:
		return fmt.Errorf("%w: it was retired, or its key revoked (%w); to work again, remove %s and enrol with a new invitation", ErrRevoked, err, l.home.journalFile())
	case api.StatusOf(err) == http.StatusGone:
		return fmt.Errorf("%w: %w. Enrol in a new --home: this one keeps any receipt that the log never took", ErrRevoked, err)
	case err != nil && ctx.Err() == nil:
		// Whatever answered at the old address may not be the plane.
		l.renew()
	}
	return err
}
