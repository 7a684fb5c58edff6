package httpapi

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/app"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// bundleType, spelt exactly so, tells OPA that its long polls will be held.
const bundleType = "application/vnd.openpolicyagent.bundles"

var (
	preferWait = regexp.MustCompile(`\bwait=(\d{1,9})`)
	gzipMagic  = []byte{0x1f, 0x8b}
)

func etag(revision api.Digest) string { return `"` + string(revision) + `"` }

// holds reports whether the caller says that it has a revision.
func (c *call) holds(revision api.Digest) bool {
	return slices.ContainsFunc(strings.Split(c.Header.Get("If-None-Match"), ","), func(tag string) bool {
		return strings.TrimPrefix(strings.TrimSpace(tag), "W/") == etag(revision) // a proxy may have weakened it
	})
}

// served returns the app's bundle as it is now, if the caller may still read it.
func (c *call) served() (archive []byte, revision api.Digest, err error) {
	if err := c.permit(engine.Read, app.Resource(c.param("app"))); err != nil {
		return nil, "", err
	}
	bundle, found, err := c.app()
	if err != nil {
		return nil, "", err
	}
	archive, err = c.Publisher.Archive(bundle, found)
	return archive, bundle.Blob.Digest, err
}

func (s *server) bundle(c *call) (any, error) {
	archive, revision, err := c.served()
	if match := preferWait.FindStringSubmatch(c.Header.Get("Prefer")); err == nil && match != nil && c.holds(revision) {
		seconds, _ := strconv.Atoi(match[1]) // the pattern admits nothing else
		wait, done := s.wait(c, min(time.Duration(seconds)*time.Second, api.MaxWait))
		defer done()
		// However the wait ends, what is in force then is the answer.
		_, _ = transition.Await(wait, c.Workspace.Workspace, c.Name, func(w record.Workspace) bool { return w.Bundle != revision })
		if s.Draining.Err() != nil { // after a 304, OPA would ask again at once
			return nil, api.Problemf(http.StatusServiceUnavailable, "the plane is shutting down; try again")
		}
		if err = c.authenticate(); err == nil {
			archive, revision, err = c.served()
		}
	}
	if err != nil {
		return nil, err
	}
	c.out.Header().Set("ETag", etag(revision))
	if c.holds(revision) {
		c.out.WriteHeader(http.StatusNotModified)
		return nil, nil
	}
	c.out.Header().Set("Content-Type", bundleType)
	_, _ = c.out.Write(archive) // the caller has gone
	return nil, nil
}

// logs takes those of an app that is no longer in the bundle too, since its OPAs go on deciding.
func (*server) logs(c *call) (any, error) {
	name := c.param("app")
	if err := api.CheckName(name); err != nil {
		return nil, api.Problemf(http.StatusNotFound, "there is no such app: %v", err)
	}
	bundle, err := c.Bundle(c.Context())
	if err != nil {
		return nil, err
	}
	// It is read whole first, so that the time to send it does not include that to store it.
	body, err := c.read(api.MaxBodyBytes)
	if err != nil {
		return nil, err
	}
	chunk := io.NopCloser(bytes.NewReader(body))
	if bytes.HasPrefix(body, gzipMagic) {
		if chunk, err = gzip.NewReader(chunk); err != nil {
			return nil, api.Problemf(http.StatusBadRequest, "the upload cannot be unpacked: %v", err)
		}
	}
	caller := app.Caller{
		Workspace: c.Workspace.Workspace, Call: c.caller.Call, App: name,
		Permitted: bundle.Permits(c.caller.Record, api.ReportApp{}.Action(), app.Resource(name)),
	}
	return caller.Upload(c.Context(), http.MaxBytesReader(c.out, chunk, api.MaxReportBytes))
}
