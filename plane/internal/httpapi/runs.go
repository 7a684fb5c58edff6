package httpapi

import (
	"cmp"
	"io"
	"iter"
	"net/http"
	"strconv"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// stallTimeout is how long a hand-off may move no bytes.
const stallTimeout = time.Minute

// run returns the one that the path names.
func (c *call) run() (record.Run, error) { return named[record.Run](c, c.param("id")) }

func (s *server) progress(c *call) (any, error) {
	run, err := c.run()
	if err != nil {
		return nil, err
	}
	from, beginningErr := c.Runs.Beginning(c.Context(), run)
	asked, err := number("from", c.URL.Query().Get("from"), 0)
	if err := cmp.Or(beginningErr, err); err != nil {
		return nil, err
	}
	stream(s, c, max(from, asked), func(from, to int64) iter.Seq2[record.Progress, error] {
		return c.Runs.Progress(c.Context(), run.ID, from, to)
	}, func(next int64) bool {
		latest, err := c.Record(c.Context(), api.Key{Kind: record.KindRun, ID: run.ID})
		return err != nil || latest.State() != record.Running && latest.Version <= next
	})
	return nil, nil
}

func (*server) send(c *call) (any, error) {
	digest, err := c.handoff()
	if err != nil {
		return nil, err
	}
	body := &patient{c.Body, http.NewResponseController(c.out)}
	return api.Blob{Digest: digest}, c.Desk.Receive(c.Context(), c.caller.Principal, c.param("operation"), digest, body)
}

func (s *server) receive(c *call) (any, error) {
	digest, err := c.handoff()
	if err != nil {
		return nil, err
	}
	file, size, err := c.Desk.Deliver(c.Context(), c.caller.Principal, c.param("operation"), digest)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	c.out.Header().Set("Content-Type", "application/octet-stream")
	c.out.Header().Set("Content-Length", strconv.FormatInt(size, 10))
	_, err = io.Copy(c.out, file)
	s.abortOn(c, err)
	return nil, nil
}

func (c *call) handoff() (api.Digest, error) {
	digest, err := api.ParseDigest(c.param("digest"))
	if err != nil {
		return "", api.Invalidf("%v", err)
	}
	return digest, checkText(c.param("operation"))
}

// A patient body may take any time, so long as it keeps coming.
type patient struct {
	body    io.Reader
	control *http.ResponseController
}

func (p *patient) Read(data []byte) (int, error) {
	_ = p.control.SetReadDeadline(time.Now().Add(stallTimeout)) // every real connection supports it
	return p.body.Read(data)
}
