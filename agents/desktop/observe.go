package desktop

import (
	"context"
	"errors"
	"runtime"
)

// A Kind is what a sight is of.
type Kind string

// The kinds.
const (
	Answering Kind = "answering" // an instance of the application was found, or answers again
	Silent    Kind = "silent"    // it has stopped answering
	Left      Kind = "left"      // it has gone
	Fronted   Kind = "fronted"   // one of its windows came to the front
	Focused   Kind = "focused"   // a control took the keyboard's focus
	Used      Kind = "used"      // a dialog opened, or a control was operated
)

// A Sight is one thing that accessibility showed. It has no field for a name, a title, a value or a position.
type Sight struct {
	// Application is as the caller spelled it. Instance tells its processes apart.
	Application, Instance string
	Kind                  Kind
	// Role is one of a fixed list. Object is the system's handle for the thing, within its instance.
	Role, Object string
	// Outline is set for [Fronted].
	Outline Outline
}

// An Outline counts what an application is showing.
type Outline struct {
	Windows int  `json:"windows"`
	Dialogs int  `json:"dialogs"`
	Modal   bool `json:"modal"`
	// Controls and Roles are of the window in front, up to [maxOutline] things nearest its top.
	Controls int            `json:"controls"`
	Roles    map[string]int `json:"roles,omitempty"`
}

// maxOutline bounds the questions that one outline puts to an application, which answers them on the thread that draws it.
const maxOutline = 300

// An Observer calls saw for what happens in some applications, and in no other, one call at a time and never after it returns.
// It only reads. It returns nil when ctx ends, or else the reason why it may not or cannot go on, which quotes nothing that it saw.
type Observer func(ctx context.Context, applications []string, saw func(Sight)) error

// Observe is this system's [Observer].
func Observe(ctx context.Context, applications []string, saw func(Sight)) (err error) {
	switch runtime.GOOS {
	case "linux":
		err = observeATSPI(ctx, applications, saw)
	case "darwin":
		err = jxa(observeJXA).observe(ctx, applications, saw)
	default:
		err = errors.New("accessibility can be observed only on Linux and macOS; the other sources go on")
	}
	if ctx.Err() == nil {
		return err
	}
	return nil
}
