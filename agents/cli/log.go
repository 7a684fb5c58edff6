package cli

import (
	"context"
	"fmt"
	"io"
	"log"
	"log/slog"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
)

// A lineHandler writes each record as one line that a person can read, and that nothing
// in it can forge or recolour. It flattens groups.
type lineHandler struct {
	out   *log.Logger
	attrs []slog.Attr
}

func newLineHandler(w io.Writer) lineHandler { return lineHandler{out: log.New(w, "", log.LstdFlags)} }

func (lineHandler) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelInfo }

func (h lineHandler) WithGroup(string) slog.Handler { return h }

func (h lineHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return lineHandler{h.out, slices.Concat(h.attrs, attrs)}
}

func (h lineHandler) Handle(_ context.Context, r slog.Record) error {
	line := []byte(either(r.Level > slog.LevelInfo, r.Level.String()+" ", "") + r.Message)
	r = r.Clone()
	r.AddAttrs(h.attrs...)
	for attr := range r.Attrs {
		line = fmt.Append(line, either(attr.Key == "cause", ": ", " "+attr.Key+"="), attr.Value.String())
	}
	return h.out.Output(0, api.Printable(string(line)))
}
