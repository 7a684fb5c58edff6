package cli

import (
	"fmt"
	"os"
	"time"

	"golang.org/x/term"
)

// progress rewrites one line on a terminal, and elsewhere prints one every few seconds.
func (a *app) progress() (show func(format string, args ...any), end func()) {
	if term.IsTerminal(int(os.Stderr.Fd())) {
		return func(format string, args ...any) { fmt.Fprintf(a.stderr, "\r"+format+"\x1b[K", args...) },
			func() { fmt.Fprint(a.stderr, "\r\x1b[K") }
	}
	last, said := time.Now(), ""
	return func(format string, args ...any) {
		if line := fmt.Sprintf(format, args...); line != said && time.Since(last) > 2*time.Second {
			last, said = time.Now(), line
			a.note("%s", line)
		}
	}, func() {}
}
