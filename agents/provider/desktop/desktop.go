// Package desktop is the provider of desktop.navigate. It turns a person's desktop to a window, a tab or an item,
// by accessibility selectors, and only while the workstation is under live control. It operates nothing.
package desktop

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/agents/provider/desktop/atspi"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// Name is the provider's.
const Name = "desktop"

const (
	capability    = "desktop.navigate"
	postcondition = "target_is_current"
)

// Settings are what a workstation allows.
type Settings struct {
	Applications []string `json:"applications"`
}

// Check refuses settings that allow nothing, or name an application as a recording could not.
func (s Settings) Check() error {
	if len(s.Applications) == 0 {
		return errors.New("no application is listed; name each with --app NAME")
	}
	for _, name := range s.Applications {
		if err := api.CheckName(name); err != nil {
			return fmt.Errorf("application: %w", err)
		}
	}
	return nil
}

// Family opens the provider. Held says whether an agent is under live control, and under which fence.
func Family(held func(agentHome string) (fence int64, ok bool)) provider.Family {
	return provider.Family{Name: Name, Open: func(setup provider.Setup) (provider.Provider, error) {
		d := &desktop{held: func() (int64, bool) { return held(setup.Home) }}
		if err := setup.Decode(&d.Settings); err != nil {
			return nil, err
		}
		return d, d.Settings.Check()
	}}
}

type desktop struct {
	Settings
	held func() (fence int64, ok bool)
}

func (*desktop) Name() string { return Name }

func (*desktop) Health(context.Context) (string, error) {
	if runtime.GOOS != "linux" {
		return "", errors.New("navigation works only on Linux; run `fabric-agent provider remove desktop`")
	}
	return api.Version, nil
}

type request struct {
	Application string   `json:"application"`
	Selector    selector `json:"selector"`
}

type outputs struct {
	Found bool `json:"found"`
}

// A visit is an operation's connection, and where it went. That is read back by its handle, since going there may change a name in the selector.
type visit struct {
	bus    *atspi.Bus
	target *target
}

func (v *visit) Close() error {
	v.bus.Close()
	return nil
}

func visitOf(call provider.Call) (*visit, error) {
	return provider.Session(call, func(ctx context.Context, _ string) (*visit, error) {
		bus, err := atspi.Connect(ctx)
		if err != nil {
			return nil, provider.Absent("%w", err)
		}
		return &visit{bus: bus}, nil
	})
}

func (d *desktop) parse(call provider.Call) (r request, _ error) {
	if err := api.Unmarshal(call.Arguments, &r); err != nil {
		return r, provider.BadInput("%s: %w; use the contract that ships with this agent", capability, err)
	}
	if !slices.Contains(d.Applications, r.Application) {
		return r, provider.Declined("this workstation does not allow navigation in %q; there, run `fabric-agent provider add desktop --app NAME`", r.Application)
	}
	return r, r.Selector.check()
}

func (d *desktop) Perform(ctx context.Context, call provider.Call, files provider.Files) (any, error) {
	if call.Capability != capability {
		return nil, provider.BadInput("provider desktop %s has no capability %s; check the name in the contract, or upgrade the agent", api.Version, call.Capability)
	}
	if call.Smoke {
		files.Note("effect", "none")
		return outputs{}, handshake(ctx, call)
	}
	r, err := d.parse(call)
	if err != nil {
		return nil, err
	}
	fence, held := d.held()
	if !held {
		return nil, provider.Declined("this workstation is not under live control; there, run `fabric-agent control SANDBOX`")
	}
	v, err := visitOf(call)
	if err != nil {
		return nil, err
	}
	t, err := find(ctx, v.bus, r)
	switch {
	case errors.Is(err, errAbsent) && files.DryRun() && call.Step: // An earlier step may bring it into view.
		return outputs{}, nil
	case err != nil:
		return nil, provider.Declined("%s: %w", r.Application, err)
	}
	files.Note(record.NoteFound, strconv.FormatBool(t.found))
	v.target = &t
	if t.found || files.DryRun() {
		return outputs{t.found}, nil
	}

	// A search takes time, in which the person may have taken control back.
	if now, held := d.held(); !held || now != fence {
		return nil, provider.Declined("live control ended before anything was done")
	}
	switch err := t.turnTo(ctx); {
	case errors.Is(err, atspi.ErrDeclined):
		return nil, provider.Declined("%s would not bring it forward; do that by hand", r.Application)
	case err != nil:
		return nil, fmt.Errorf("%s: %w; look at the workstation's screen", r.Application, err)
	}
	t.settle(ctx)
	return outputs{}, nil
}

func (d *desktop) Check(ctx context.Context, name string, call provider.Call, _ api.JSON, _ provider.Reader) error {
	if name != postcondition {
		return fmt.Errorf("%s has no postcondition %q; check the name in the contract, or upgrade the agent", capability, name)
	}
	if call.Smoke {
		return handshake(ctx, call)
	}
	v, err := visitOf(call)
	if err != nil {
		return err
	}
	if v.target == nil || !v.target.current(ctx) {
		return errors.New("it is not active or selected; look at the workstation's screen")
	}
	return nil
}

func handshake(ctx context.Context, call provider.Call) error {
	v, err := visitOf(call)
	if err == nil {
		_, err = v.bus.Applications(ctx)
	}
	return err
}
