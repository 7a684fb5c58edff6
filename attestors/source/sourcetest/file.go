package sourcetest

import (
	"net/http"
	"testing"
)

// A FileStandIn stands in for a web server with one file.
type FileStandIn struct {
	Server
	// Address is the file's.
	Address string
	text    string
}

// NewFileStandIn serves text.
func NewFileStandIn(tb testing.TB, text string) *FileStandIn {
	const path = "/procedure.md"
	f := &FileStandIn{text: text}
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+path, func(w http.ResponseWriter, r *http.Request) {
		Answer(http.StatusOK, "text/markdown", f.text).ServeHTTP(w, r)
	})
	f.start(tb, mux, Status(http.StatusUnauthorized))
	f.Address = f.URL + path
	return f
}

// Edit replaces the text.
func (f *FileStandIn) Edit(text string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.text = text
}
