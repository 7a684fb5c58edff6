package witness

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"time"

	"golang.org/x/mod/sumdb/note"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/proof"
)

// Handler answers add-checkpoint, and monitors, under one prefix. Neither needs a credential.
func (w *Witness) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST "+addPath, func(out http.ResponseWriter, r *http.Request) {
		line, err := w.add(http.MaxBytesReader(out, r.Body, maxMessageBytes))
		w.reply(out, line, err)
	})
	mux.HandleFunc("GET /{log}/checkpoint", func(out http.ResponseWriter, r *http.Request) {
		checkpoint, err := w.latest(r.PathValue("log"))
		w.reply(out, checkpoint, err)
	})
	return mux
}

// Serve answers until ctx ends. It need not wait for requests: what was cosigned is on disk.
func (w *Witness) Serve(ctx context.Context, socket net.Listener) error {
	server := &http.Server{
		Handler: w.Handler(), ErrorLog: slog.NewLogLogger(w.log.Handler(), slog.LevelWarn),
		ReadTimeout: 30 * time.Second, WriteTimeout: time.Minute, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: maxMessageBytes,
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })() // its error is the listener's, which Serve has done with
	if err := server.Serve(socket); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (w *Witness) add(body io.Reader) (string, error) {
	data, err := io.ReadAll(body)
	if errors.As(err, new(*http.MaxBytesError)) {
		return "", api.Problemf(http.StatusRequestEntityTooLarge, "the body is over the limit of %d KiB", maxMessageBytes>>10)
	}
	var r Request
	if err == nil {
		r, err = parseRequest(data)
	}
	if err != nil {
		return "", api.Problemf(http.StatusBadRequest, "%v", err)
	}
	origin, _, _ := bytes.Cut(r.Checkpoint, []byte("\n"))
	h := w.logs[originHash(string(origin))]
	if h == nil {
		return "", api.Problemf(http.StatusNotFound, "this witness was given no trust file for that origin")
	}
	tree, err := proof.Open(r.Checkpoint, h.trust)
	if errors.As(err, new(*note.UnverifiedNoteError)) || errors.As(err, new(*note.InvalidSignatureError)) {
		return "", api.Problemf(http.StatusForbidden, "the checkpoint is not signed by the key that this witness trusts for its origin")
	} else if err != nil {
		return "", api.Problemf(http.StatusBadRequest, "%v", err)
	}
	signed, err := note.Open(r.Checkpoint, h.verifiers)
	if err != nil {
		return "", err
	}
	signed.UnverifiedSigs = nil // a stranger's lines are not for this witness to keep and serve
	return w.cosign(h, r, tree, signed)
}

func (w *Witness) latest(log string) (string, error) {
	if h := w.logs[log]; h != nil {
		h.mu.Lock()
		defer h.mu.Unlock()
		if h.checkpoint != nil {
			return string(h.checkpoint), nil
		}
	}
	return "", api.Problemf(http.StatusNotFound, "this witness has cosigned nothing for an origin with that SHA-256")
}

func (w *Witness) reply(out http.ResponseWriter, text string, err error) {
	status, contentType := api.StatusOf(err), "text/plain; charset=utf-8"
	switch size, conflict := errors.AsType[Conflict](err); {
	case err == nil:
		status = http.StatusOK
	case conflict:
		status, contentType, text = http.StatusConflict, sizeType, strconv.FormatInt(int64(size), 10)+"\n"
	case status == 0:
		w.log.Error("a checkpoint could not be saved, so it was not cosigned; check the witness's disk", "error", err)
		status, text = http.StatusInternalServerError, "the checkpoint could not be saved\n"
	default:
		text = err.Error() + "\n"
	}
	out.Header().Set("Content-Type", contentType)
	out.Header().Set("Cache-Control", "no-store")
	out.WriteHeader(status)
	_, _ = io.WriteString(out, text) // a caller who has left will ask again
}
