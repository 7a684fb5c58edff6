package web

import (
	"crypto/subtle"
	"errors"
	"mime/multipart"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
)

const (
	// formTimeout is how long a browser has to send its form.
	formTimeout = time.Minute
	// maxFlash keeps a flash within a cookie.
	maxFlash = 600
)

func (v *Visit) readForm() error {
	control := http.NewResponseController(v.Writer)
	_ = control.SetReadDeadline(time.Now().Add(formTimeout)) // every real connection supports it
	err := v.readFields()
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return api.Problemf(http.StatusRequestEntityTooLarge, "the form is over the limit of %d MiB; go back, and send less", api.MaxBodyBytes>>20)
	} else if err != nil {
		return api.Problemf(http.StatusBadRequest, "the form could not be read: %v", err)
	}
	_ = control.SetReadDeadline(time.Time{})
	v.Request.MultipartForm = new(multipart.Form) // so that no file is ever spooled to disk
	v.view.Instead = v.From()
	if once := v.Request.PostForm.Get(ui.FieldOnce); once != "" && v.login != "" {
		v.Seed = v.login + "\n" + once
	}
	return nil
}

// ownForm reports whether the form was drawn for this login. Browsers also say where a form
// comes from, and one from another origin has been refused already.
func (v *Visit) ownForm() bool {
	return subtle.ConstantTimeCompare([]byte(v.Request.PostForm.Get(ui.FieldToken)), []byte(v.view.Token)) == 1
}

// Within reports whether an address is that of one of the workspace's pages, and so is safe to lead to.
func (v *Visit) Within(address string) bool {
	u, err := url.Parse(address)
	return err == nil && strings.HasPrefix(address, v.Path()) && !strings.Contains(address, `\`) &&
		strings.HasPrefix(path.Clean(u.Path)+"/", v.Path())
}

// From returns the page that the form was on.
func (v *Visit) From() string {
	if from := v.Request.PostForm.Get(ui.FieldFrom); v.Within(from) {
		return from
	}
	return v.Path()
}

// Redirect leads to another page.
func (v *Visit) Redirect(address string) error {
	http.Redirect(v.Writer, v.Request, address, http.StatusSeeOther)
	return nil
}

// Done ends a form by leading to a page that says what it did.
func (v *Visit) Done(address string, flash ui.Flash) error {
	if len(flash.Text) > maxFlash {
		flash.Text = strings.ToValidUTF8(flash.Text[:maxFlash], "") + "…"
	}
	data, err := api.Marshal(flash)
	if err != nil {
		return err
	}
	v.SetCookie(flashCookie, string(data), time.Minute)
	return v.Redirect(address)
}

func (v *Visit) takeFlash() *ui.Flash {
	data := v.Cookie(flashCookie)
	if data == "" || v.Request.Header.Get("Fabric-Live") != "" { // that is another tab
		return nil
	}
	v.SetCookie(flashCookie, "", 0)
	flash := new(ui.Flash)
	if api.Unmarshal([]byte(data), flash) != nil || flash.Link.URL != "" && !v.Within(flash.Link.URL) {
		return nil
	}
	return flash
}

// A Denial is a decision as the error of a form.
type Denial struct{ api.Decision }

func (d Denial) Error() string { return "policy denied " + d.Action }

// Decided ends a form with its decision. An allow leads to an address and says done, a hold
// leads to the request, and a denial shows the form again with the checklist.
func (v *Visit) Decided(d api.Decision, address, done string) error {
	switch d.Verdict {
	case api.Allow:
		return v.Done(address, ui.Flash{Tone: ui.Good, Text: done})
	case api.Hold:
		return v.Done(v.Path("inbox", d.Request), ui.Flash{Tone: ui.Waiting, Text: "Your request is held until it is approved."})
	default:
		return Denial{d}
	}
}

// Act asks for an action, and leads back to the page that the form was on.
func (v *Visit) Act(action api.Action, done string) error {
	d, err := v.Ask(v.Ctx, action)
	if err != nil {
		return err
	}
	return v.Decided(d, v.From(), done)
}
