// Package desktop is the agent's contact with a person's screen: an indicator that says what is going on, and the
// system's accessibility service. It never hooks, grabs or makes up keys or the pointer.
package desktop

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"
)

const (
	// showTimeout is how long a banner may take to appear. PowerShell starts slowly.
	showTimeout = 20 * time.Second
	// closeTimeout is how long Close waits for a display that has stopped answering.
	closeTimeout = 3 * time.Second
)

// A Banner is one line of text, and the labels of the buttons beside it.
type Banner struct {
	Text    string   `json:"text"`
	Buttons []string `json:"buttons"`
}

// An Indicator is a banner on the screen, above all windows. It never takes the keyboard's focus.
type Indicator struct {
	lost    chan error
	pressed chan string
	close   context.CancelFunc
	gone    chan struct{}
}

// A presenter keeps a banner on the screen until ctx ends, or returns why it cannot.
// It calls shown whenever it knows that the banner is in view.
type presenter func(ctx context.Context, b Banner, shown func(), pressed func(label string)) error

// Show returns once the banner is in view. The context bounds only that wait: the banner stays until it is closed or lost.
func Show(ctx context.Context, b Banner) (*Indicator, error) {
	switch runtime.GOOS {
	case "darwin":
		return show(ctx, b, macBanner().present)
	case "windows":
		return show(ctx, b, windowsBanner().present)
	default:
		return show(ctx, b, presentX11)
	}
}

func show(ctx context.Context, b Banner, present presenter) (*Indicator, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, showTimeout, errors.New("it did not come into view"))
	defer cancel()
	life, end := context.WithCancel(context.WithoutCancel(ctx))
	inView, shown := context.WithCancel(context.Background())
	defer shown()
	i := &Indicator{lost: make(chan error, 1), pressed: make(chan string, 8), close: end, gone: make(chan struct{})}
	go func() {
		defer close(i.gone)
		if err := present(life, b, shown, i.press); life.Err() == nil {
			i.lost <- err
		}
	}()
	var err error
	select {
	case <-inView.Done():
		return i, nil
	case err = <-i.lost:
	case <-ctx.Done():
		err = context.Cause(ctx)
	}
	i.Close()
	return nil, fmt.Errorf("the indicator cannot be shown: %w", err)
}

// press never waits, so that a caller who is not listening cannot keep the banner from being watched.
func (i *Indicator) press(label string) {
	select {
	case i.pressed <- label:
	default:
	}
}

// Lost gives, once, the reason why the banner can no longer be seen. It gives nothing for [Indicator.Close].
func (i *Indicator) Lost() <-chan error { return i.lost }

// Pressed gives the label of each button that is clicked.
func (i *Indicator) Pressed() <-chan string { return i.pressed }

// Close takes the banner down. It is safe to repeat.
func (i *Indicator) Close() {
	i.close()
	select {
	case <-i.gone:
	case <-time.After(closeTimeout):
	}
}
