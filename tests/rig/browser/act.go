package browser

import (
	"context"
	_ "embed"
	"path/filepath"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

//go:embed find.js
var finder string

// What each step looks among.
const (
	controls = "a[href], button, summary, input[type=submit], input[type=button], [role=button], [role=tab]"
	fields   = "input, textarea, select"
	boxes    = "input[type=checkbox], input[type=radio]"
)

// Keys for [Browser.Press].
const (
	Tab    = kb.Tab
	Enter  = kb.Enter
	Escape = kb.Escape
	Up     = kb.ArrowUp
	Down   = kb.ArrowDown
)

// on waits for an element, and returns what a JavaScript function makes of it and args.
func on[T any](b *Browser, selector, name, function string, args ...any) T {
	b.tb.Helper()
	return Eval[T](b, `(selector, name, near, ...args) => (`+function+`)((`+finder+`).find(selector, name, near), ...args)`,
		append([]any{selector, name, b.near}, args...)...)
}

func (b *Browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.tb.Helper()
	_, err := run(b, chromedp.Steps(steps...))
	b.must(err)
	b.settle()
}

// Go opens an address, which may be relative to [Browser.Base].
func (b *Browser) Go(address string) {
	b.tb.Helper()
	u, err := b.base.Parse(address)
	b.must(err)
	b.Allow(u.String())
	b.do(chromedp.Navigate(u.String()))
}

// Base sets what [Browser.Go] takes an address to be relative to.
func (b *Browser) Base(address string) {
	b.tb.Helper()
	u, err := b.base.Parse(address)
	b.must(err)
	b.base = u
}

// Reload loads the page again.
func (b *Browser) Reload() { b.tb.Helper(); b.do(chromedp.Reload()) }

// Back goes to the page before.
func (b *Browser) Back() { b.tb.Helper(); b.do(chromedp.NavigateBack()) }

// In returns the same window, which of several controls with one name takes that nearest to a text, as in its row.
func (b *Browser) In(text string) *Browser { return &Browser{window: b.window, near: text} }

// Click clicks the link or button with this text, and waits for the page that it leads to.
func (b *Browser) Click(text string) { b.tb.Helper(); b.click(controls, text) }

func (b *Browser) click(selector, name string) {
	b.tb.Helper()
	at := on[[2]float64](b, selector, name, `(e, name) => {
		if (e.disabled) throw '"' + name + '" is disabled';
		e.scrollIntoView({block: "center", inline: "center", behavior: "instant"});
		for (const part of [e, ...(e.labels ?? [])]) for (const box of part.getClientRects()) {
			const at = [box.x + box.width / 2, box.y + box.height / 2];
			if (part.contains(document.elementFromPoint(...at))) return at;
		}
		throw '"' + name + '" is covered, or off the screen';
	}`, name)
	b.do(chromedp.MouseClickXY(at[0], at[1]))
}

// Fill types over what the field with this label holds.
func (b *Browser) Fill(label, text string) {
	b.tb.Helper()
	typed := on[bool](b, "input, textarea", label, `(e, label, text) => {
		if (e.disabled || e.readOnly) throw '"' + label + '" cannot be changed';
		e.focus();
		e.select();
		if (!/^(date|time|month|week|color|range)/.test(e.type)) return true;
		e.value = text; // these are picked, not typed
		for (const type of ["input", "change"]) e.dispatchEvent(new Event(type, {bubbles: true}));
		return false;
	}`, label, text)
	switch {
	case typed && text == "":
		b.Press(kb.Delete)
	case typed:
		call(b, input.InsertText, input.InsertTextParams{Text: text})
	}
}

// Check ticks the box or chooses the radio button with this label.
func (b *Browser) Check(label string) { b.tb.Helper(); b.tick(label, true) }

// Uncheck clears the box with this label.
func (b *Browser) Uncheck(label string) { b.tb.Helper(); b.tick(label, false) }

func (b *Browser) tick(label string, want bool) {
	b.tb.Helper()
	if on[bool](b, boxes, label, `e => e.checked`) != want {
		b.click(boxes, label)
	}
}

// Select chooses an option, by its text, in the list with this label.
func (b *Browser) Select(label, option string) {
	b.tb.Helper()
	on[chromedp.Void](b, "select", label, `(e, text) => {
		const option = [...e.options].find(o => o.text === text);
		if (!option || e.disabled) throw '"' + text + '" cannot be chosen among: ' + [...e.options].map(o => o.text);
		e.focus();
		option.selected = true;
		for (const type of ["input", "change"]) e.dispatchEvent(new Event(type, {bubbles: true}));
	}`, option)
	b.settle()
}

// Attach chooses files for the field with this label.
func (b *Browser) Attach(label string, files ...string) {
	b.tb.Helper()
	field := on[*runtime.RemoteObject](b, "input[type=file]", label, `e => e`)
	call(b, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: files, ObjectID: field.ObjectID})
}

// AttachFolder chooses a folder for the field with this label, and waits until the browser has listed its files.
func (b *Browser) AttachFolder(label, dir string) {
	b.tb.Helper()
	b.Attach(label, dir)
	on[bool](b, "input[type=file]", label, `e => { if (!e.files.length) throw "the folder has no files"; return true }`)
}

// Press presses keys, each a name such as [Tab] or text to type.
func (b *Browser) Press(keys ...string) {
	b.tb.Helper()
	for _, key := range keys {
		b.do(chromedp.KeyEvent(key))
	}
}

// Download clicks a link or button, and returns the path of the file that it saves, under the name that the server gave.
func (b *Browser) Download(text string) string {
	b.tb.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, Patience)
	defer cancel()
	dir := b.tb.TempDir()
	progress := chromedp.BrowserEvents(ctx, cdpbrowser.DownloadProgress)
	_, err := chromedp.CallBrowser(ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
		Behavior: cdpbrowser.SetDownloadBehaviorBehaviorAllow, BrowserContextID: chromedp.FromContext(ctx).BrowserContextID,
		DownloadPath: dir, EventsEnabled: new(true),
	})
	b.must(err)
	b.Click(text)
	for p, err := range progress {
		if err == nil && p.State == cdpbrowser.DownloadProgressStateCompleted && filepath.Dir(p.FilePath) == dir {
			return p.FilePath
		}
	}
	b.tb.Fatalf("%q saved no file. %s says:\n%s", text, b.URL(), b.Text())
	return ""
}
