package witness

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/fabric-intelligence/fabric/api"
)

const (
	addPath  = "/add-checkpoint"
	sizeType = "text/x.tlog.size"

	// maxProofLines is the protocol's limit.
	maxProofLines = 63
	// maxMessageBytes has room for a proof and sixteen post-quantum signatures.
	maxMessageBytes = 64 << 10
)

// A Request is the body of add-checkpoint.
type Request struct {
	// Old is the size that the witness is thought to have cosigned last, from which Proof leads to Checkpoint.
	Old        int64
	Proof      []tlog.Hash
	Checkpoint []byte
}

// A Conflict is the size that a witness has cosigned last, when a request gave another.
type Conflict int64

func (c Conflict) Error() string { return fmt.Sprintf("it has cosigned %d entries", int64(c)) }

func (r Request) body() []byte {
	body := fmt.Appendf(nil, "old %d\n", r.Old)
	for _, hash := range r.Proof {
		body = fmt.Appendf(body, "%s\n", hash)
	}
	return append(append(body, '\n'), r.Checkpoint...)
}

func parseRequest(body []byte) (r Request, err error) {
	head, checkpoint, whole := bytes.Cut(body, []byte("\n\n"))
	lines := strings.Split(string(head), "\n")
	size, labelled := strings.CutPrefix(lines[0], "old ")
	old, number := parseSize(size)
	switch {
	case !whole || !labelled || !number || len(checkpoint) == 0:
		return r, errors.New(`the body must be "old SIZE", a proof's hashes one a line, an empty line and a checkpoint`)
	case len(lines)-1 > maxProofLines:
		return r, fmt.Errorf("a proof may have at most %d lines", maxProofLines)
	}
	for i, line := range lines[1:] {
		hash, err := tlog.ParseHash(line)
		if err != nil || hash.String() != line {
			return r, fmt.Errorf("line %d is not a SHA-256 hash in base64", i+2)
		}
		r.Proof = append(r.Proof, hash)
	}
	r.Old, r.Checkpoint = old, checkpoint
	return r, nil
}

func parseSize(text string) (int64, bool) {
	n, err := strconv.ParseInt(text, 10, 64)
	return n, err == nil && n >= 0 && strconv.FormatInt(n, 10) == text
}

// A redirect would lead to an address that no policy lists.
var client = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// Send asks the witness at a URL to cosign, and returns its signature lines unchecked. A refusal is a
// [Conflict], or has an [api.StatusOf]. Its text is dropped, since whatever is at the URL wrote it.
func (r Request) Send(ctx context.Context, url string) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, strings.TrimRight(url, "/")+addPath, bytes.NewReader(r.body()))
	if err != nil {
		return nil, err
	}
	req.Header["Idempotency-Key"] = nil // sends no header, and has a request that met a dead connection sent again
	resp, err := client.Do(req)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer resp.Body.Close()
	reply, err := io.ReadAll(io.LimitReader(resp.Body, maxMessageBytes))
	switch size, ok := parseSize(strings.TrimSuffix(string(reply), "\n")); {
	case err != nil || resp.StatusCode == http.StatusOK:
		return reply, err
	case resp.StatusCode == http.StatusConflict && ok:
		return nil, Conflict(size)
	}
	return nil, api.Problemf(resp.StatusCode, "it answered %d %s", resp.StatusCode, http.StatusText(resp.StatusCode))
}
