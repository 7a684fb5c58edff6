package httpapi

import (
	"cmp"
	"net/http"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

var recordingRoutes = []route{
	{
		id: "recording-state", path: "/recordings/{id}/state", summary: "A recording's record, for the workstation that makes it.",
		replies: []any{record.RecordingState{}}, serve: (*server).recordingState,
	},
	{
		id: "task-workspace", path: "/recordings/{id}/workspace", summary: "What a recording saw, with a page of its steps and its candidate.",
		query: map[string]string{
			"skip": "So many steps.", "limit": "At most 1000, which is the default.", "exact": "true leaves out the steps that can never run.",
			"step": "One step alone: its number, or the start of its digest.",
		},
		replies: []any{record.TaskWorkspace{}}, serve: (*server).taskWorkspace,
	},
}

// recordingState asks Cedar as if the recording were its workstation's own.
func (*server) recordingState(c *call) (any, error) {
	if err := checkText(c.param("id")); err != nil {
		return nil, err
	}
	r, err := transition.Get[record.Recording](c.Context(), c.Workspace.Workspace, c.param("id"))
	bundle, bundleErr := c.Bundle(c.Context())
	switch err := cmp.Or(err, bundleErr); {
	case err != nil:
		return nil, err
	case r.Version == 0:
		return nil, api.Problemf(http.StatusNotFound, "there is no recording %.80q", r.ID)
	}
	limits := bundle.Settings.Recording
	return record.RecordingState{Recording: r, MaxSegments: limits.Segments, Late: limits.Late}, c.permit(engine.Read, engine.Resource{Key: api.Key{Kind: record.KindRecording, ID: r.ID}, Owner: r.Agent})
}

func (*server) taskWorkspace(c *call) (any, error) {
	given := c.URL.Query()
	skip, skipErr := number("skip", given.Get("skip"), 0)
	limit, limitErr := c.limit()
	r, err := named[record.Recording](c, c.param("id"))
	if err := cmp.Or(skipErr, limitErr, err); err != nil {
		return nil, err
	}
	if err := c.permit(engine.Read, engine.Resource{Key: api.Key{Kind: engine.KindObservation, ID: r.ID}, Owner: r.Requester}); err != nil {
		return nil, err
	}
	return c.Recordings.View(c.Context(), r, api.StepQuery{Skip: int(skip), Limit: int(limit), Step: given.Get("step"), Exact: given.Get("exact") == "true"})
}
