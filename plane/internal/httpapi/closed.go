package httpapi

import (
	"bufio"
	"cmp"
	"net/http"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/audit"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

var closedRoute = route{
	id: "closed", path: "/closed/{log}", summary: "A closed log of this workspace, by its number: this one, or an earlier one.",
	query:       map[string]string{"decision": "Unless this log is closed: its audit.export decision that allowed that log to the caller."},
	contentType: "application/x-tar", serve: (*server).exportClosed,
}

func (s *server) exportClosed(c *call) (any, error) {
	n, logErr := number("the log", c.param("log"), 0)
	index, err := number("decision", c.URL.Query().Get("decision"), 0)
	if err := cmp.Or(logErr, err); err != nil {
		return nil, err
	}
	if own := int64(c.Trust().Log()); n < 1 || n > own || n == own && !c.Closed() {
		return nil, api.Problemf(http.StatusNotFound, "%s has no closed log %d before or at %d, which is this one", c.Name, n, own)
	}
	if err := c.mayExport(int(n), index); err != nil {
		return nil, err
	}
	closed, err := s.Workspace(c.Context(), api.LogName(c.Name, int(n)))
	if err != nil {
		return nil, err
	}
	export, err := audit.OpenClosed(c.Context(), closed.Workspace, closed.Witnesses)
	if err != nil {
		return nil, err
	}
	c.out.Header().Set("Content-Type", "application/x-tar")
	out := bufio.NewWriterSize(c.out, 64<<10)
	s.abortOn(c, export.Write(c.Context(), out))
	s.abortOn(c, out.Flush())
	return nil, nil
}

// mayExport wants a logged decision or, where nothing can be logged any more, one that would allow.
func (c *call) mayExport(log int, index int64) error {
	if c.Closed() {
		trial, err := c.Try(c.Context(), c.caller.Call, api.ExportAudit{Log: log})
		if err == nil && trial.Verdict != api.Allow {
			err = api.Problemf(http.StatusForbidden, "%v", trial.Err())
		}
		return err
	}
	leaf, err := c.Entry(c.Context(), index)
	if err != nil {
		return c.noDecision(index, err)
	}
	if leaf.Action == (api.ExportAudit{}).Action() && leaf.Verdict == api.Allow && leaf.Principal == c.caller.Principal {
		if asked, err := transition.Body[api.ExportAudit](c.Context(), c.Workspace.Workspace, leaf.Request); err != nil || asked.Log == log {
			return err
		}
	}
	return api.Problemf(http.StatusForbidden, "decision %d did not allow %s an export of log %d; ask for audit.export first", index, c.caller.Principal, log)
}
