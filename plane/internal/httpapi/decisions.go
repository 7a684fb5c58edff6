package httpapi

import (
	"bufio"
	"cmp"
	"errors"
	"iter"
	"net/http"
	"strconv"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/audit"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

func resourceOf(index int64, principal string) engine.Resource {
	return engine.Resource{Key: api.Key{Kind: audit.KindDecision, ID: strconv.FormatInt(index, 10)}, Owner: principal}
}

func (*server) decision(c *call) (any, error) {
	index, err := number("the index", c.param("index"), 0)
	if err != nil {
		return nil, err
	}
	leaf, err := c.Entry(c.Context(), index)
	if err != nil {
		return nil, c.noDecision(index, err)
	}
	if err := c.permit(engine.Read, resourceOf(index, leaf.Principal)); err != nil {
		return nil, err
	}
	return c.Explain(c.Context(), leaf.Entry)
}

func (c *call) noDecision(index int64, err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return api.Problemf(http.StatusNotFound, "there is no decision %d; the last is %d", index, c.Head().Size-1)
	}
	return err
}

// stream writes what the log's entries give, one value a line, from an index on and as they are made.
// It ends with the caller's access, or when over says so of the next index.
func stream[T any](s *server, c *call, from int64, values func(from, to int64) iter.Seq2[T, error], over func(next int64) bool) {
	wait, done := s.wait(c, api.MaxTokenLifetime)
	defer done()
	c.out.Header().Set("Content-Type", "application/x-ndjson")
	for wait.Err() == nil {
		changed := c.Changed()
		to := max(from, min(c.Head().Size, from+api.MaxPage))
		if c.authenticate() != nil {
			break // asking again, from the next index, gets the cause
		}
		for value, err := range values(from, to) {
			line, marshalErr := api.Marshal(value)
			s.abortOn(c, cmp.Or(err, marshalErr))
			_, err = c.out.Write(append(line, '\n'))
			s.abortOn(c, err)
		}
		s.abortOn(c, http.NewResponseController(c.out).Flush())
		if from = to; over(from) {
			break
		}
		if from >= c.Head().Size {
			select {
			case <-changed:
			case <-wait.Done():
			}
		}
	}
}

func (s *server) export(c *call) (any, error) {
	index, err := number("the index", c.param("index"), 0)
	if err != nil {
		return nil, err
	}
	export, err := audit.OpenExport(c.Context(), c.Workspace.Workspace, c.Witnesses, c.caller.Principal, index)
	if err != nil {
		return nil, c.noDecision(index, err)
	}
	c.out.Header().Set("Content-Type", "application/x-tar")
	out := bufio.NewWriterSize(c.out, 64<<10)
	s.abortOn(c, export.Write(c.Context(), out))
	s.abortOn(c, out.Flush())
	return nil, nil
}

// abortOn breaks the connection after an error in mid-stream, so that the caller cannot take what it has for the whole.
func (s *server) abortOn(c *call, err error) {
	if err != nil {
		s.problem(c.Request, err)
		panic(http.ErrAbortHandler)
	}
}
