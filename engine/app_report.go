package engine

import (
	"bytes"
	"context"
	"errors"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// The slots of an action that is decided [ByReplay].
const (
	SlotReport = "report"
	// SlotRevision has the record of the bundle that the report names, which exists if that was ever in force.
	SlotRevision = "revision"
)

// Names returns the digest of the bundle that must be given as [Question.Revision], if there is one.
func (q *Question) Names() api.Digest {
	if r := q.slot(SlotRevision); r != nil && r.Kind == record.KindPolicy && r.Version != 0 {
		return api.Digest(r.ID)
	}
	return ""
}

// report writes the record of a reported decision itself, so that the verifier checks the replay.
func report(ctx context.Context, q *Question, listing Listing, entry *api.Entry) error {
	var request api.ReportApp
	if err := api.Unmarshal(q.Request.Body, &request); err != nil || !decisionPattern.MatchString(request.Decision) {
		return fail(api.FailInput, "the request is not a report")
	}
	old := q.read(SlotReport, record.KindReport, record.ReportID(request.App, request.Decision))
	value := record.AppReport{State: record.Unchecked, Principal: q.Request.Principal, Reported: reportedOther}
	e := readEvent(request.Event)
	switch {
	case old == nil || e != nil && e.ID != request.Decision:
		return fail(api.FailInput, "the report's record is not that of its decision")
	case request.Event == "":
		value.Cause = "it was too large to keep"
	case e == nil:
		value.Cause = "it is malformed"
	default:
		value.Reported, value.Revision = e.reported(request.App), e.revision(request.App)
		if err := e.check(ctx, q, request, &value); err != nil {
			return err
		}
	}
	var writes writeList
	if writes.add(SlotReport, old.Key, value); writes.err != nil {
		return writes.err
	}
	if err := listing.check(SlotReport, old, &Record{Key: old.Key, Value: writes.writes[0].Value}); err != nil {
		return fail(api.FailCatalogue, "%v", err)
	}
	output, err := api.Canonical(map[string]string{"reported": value.Reported, "replay": string(value.State)})
	entry.Verdict, entry.Writes, entry.Output = api.Allow, writes.writes, output
	return err
}

// check gives a report its state, or the cause for which it stays unchecked.
func (e *event) check(ctx context.Context, q *Question, request api.ReportApp, report *record.AppReport) (err error) {
	known := q.read(SlotRevision, record.KindPolicy, string(report.Revision))
	switch {
	case report.Revision == "" || known != nil && known.Version == 0:
		report.Cause = "it names no revision that was ever in force here"
	case known == nil || q.Revision == nil || q.Revision.Blob.Digest != report.Revision:
		return fail(api.FailInput, "the revision that the report names was not read")
	case e.hides("input") || e.hides("result"):
		report.Cause = "OPA masked or erased some of its input or result"
	case e.Error != nil:
		report.Cause = "OPA reported an error"
	case request.Unchecked:
		report.Cause = "its replay did not end"
	default:
		report.State, report.Cause, err = e.replay(ctx, q.Revision.Apps[request.App])
	}
	return err
}

// replay evaluates what OPA did, as OPA would: a built-in's error leaves its expression undefined.
func (e *event) replay(ctx context.Context, app *App) (state record.State, cause string, err error) {
	ref := e.ref()
	if app == nil || app.Cedar || !ref.HasPrefix(appRoot(app.Name)) {
		return record.Unchecked, "its path is not in what that revision serves for the app", nil
	}
	var input *ast.Term
	if e.Input != nil {
		if input, err = parseTerm(jsontext.NewDecoder(bytes.NewBuffer(e.Input))); err != nil {
			return "", "", fail(api.FailInput, "the reported input is not JSON")
		}
	}
	again := app.rego.evaluate(ctx, input)
	defer again.close()
	again.now, again.lenient = e.Timestamp, true
	// An error names the app, since the rest of the path may be a user's content.
	result, err := again.json(&query{appRoot(app.Name), ast.NewBody(ast.Equality.Expr(ast.NewTerm(valueVar), ast.NewTerm(ref)))})
	if f, ok := errors.AsType[*failure](err); ok && f.code != api.FailTimeout {
		return record.Unchecked, "its replay failed: " + f.text, nil
	}
	if reported := e.Result.Clone(); (reported == nil || reported.Canonicalize() == nil) && bytes.Equal(reported, result) {
		return record.Same, "", err
	}
	return record.Differs, "", err
}
