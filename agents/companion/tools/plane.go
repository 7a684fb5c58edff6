package tools

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/program"
)

// patience is how long a call waits for a plane that has gone silent. One that refuses connections fails at once.
const patience = 15 * time.Second

// A plane is the connection of one call.
type plane struct {
	*api.Client
	identity string
	unheard  *sync.Map
}

// onPlane gives a tool the plane. The identity is read each time, so that joining needs no restart.
func onPlane[In, Out any](s *server, answer func(context.Context, plane, In) (Out, error)) func(context.Context, In) (Out, error) {
	return func(ctx context.Context, in In) (out Out, _ error) {
		c, err := s.Home.Identity()
		if err != nil {
			return out, fmt.Errorf("%w. The code index works without one", err)
		}
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		out, err = answer(ctx, plane{c.Client(), c.Name, &s.unheard}, in)
		if errors.Is(err, api.ErrUnreachable) {
			err = fmt.Errorf("%w. Tell your user. The same call is safe to make again, and the code index still works", err)
		}
		return out, err
	}
}

// Ask has an action decided once, though a reply is lost and the call is made again. A refusal is an error with its lines.
func (p plane) Ask(ctx context.Context, action api.Action) (api.Decision, error) {
	body, err := api.Canonical(action)
	if err != nil {
		return api.Decision{}, err
	}
	request := action.Action() + " " + string(api.DigestOf(body))
	key, _ := p.unheard.LoadOrStore(request, rand.Text())
	d, err := p.DoOnce(ctx, key.(string), action)
	if err != nil {
		return d, err
	}
	p.unheard.Delete(request)
	d.Unmet = d.Causes()
	return d, refusal(d)
}

// refusal is as people read one, and starts with the name that assistants know for a finish without its chain.
func refusal(d api.Decision) error {
	for _, line := range d.Unmet {
		if line.ID == api.UnmetClosure {
			return fmt.Errorf("%s: %w", line.ID, program.Refusal(d))
		}
	}
	return program.Refusal(d)
}
