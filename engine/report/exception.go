package report

import (
	"cmp"
	"maps"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// An Exception is a decision that an auditor should look at. One decision may be several.
type Exception struct {
	Kind      string   `json:"kind"`
	Index     int64    `json:"index"`
	Time      api.Time `json:"time"`
	Action    string   `json:"action"`
	Principal string   `json:"principal"`
	Resource  string   `json:"resource"`
	Detail    string   `json:"detail"`
}

const (
	openOverride   = "override.open"
	reviewOverride = "override.review"
)

// notable are the actions that are exceptions whenever they are allowed, with their kinds.
var notable = map[string]string{
	"workspace.stop": "stop", "agent.stop": "stop", "run.stop": "stop",
	"key.revoke": "revocation", "token.revoke": "revocation", "evidence.revoke": "revocation", "commission.revoke": "revocation",
	"workspace.recover": "recovery", "recovery.replace": "recovery",
	"workspace.close": "recommissioning", "workspace.condemn": "recommissioning", "workspace.recommission": "recommissioning",
	"policy.activate": "policy_change", "content.erase": "erasure", openOverride: "override",
}

// troubled are the states that it is an exception to come to.
var troubled = map[record.State]string{record.Unknown: "unknown_write", record.Abandoned: "abandoned_write", record.Suspended: "suspension"}

func (v visit) exception(kind, detail string) Exception {
	return Exception{kind, v.Index, v.Time, v.Action, v.Principal, v.Resource, detail}
}

func (b *builder) noteExceptions(v visit, g grant) error {
	var all []Exception
	add := func(is bool, kind, detail string) {
		if is {
			all = append(all, v.exception(kind, detail))
		}
	}
	reported := v.Reported()
	add(v.Failure != "", "failure", string(v.Failure))
	add(v.Failure == "" && !v.replayed && !v.expired, "not_replayable", "its input was erased")
	add(reported.Replay == "differs", "reported_differs", "the reporter's result is not the one that replay gives")
	add(v.Principal == api.Recovery && v.Verdict != api.Allow, "refused_recovery", "it was asked with the recovery key, and changed nothing")
	if kind := notable[v.Action]; kind != "" && v.Verdict == api.Allow {
		add(true, kind, approvedBy(g.approvers))
	}
	for _, approver := range g.approvers {
		add(approver.Person == g.person, "self_approval", approvedBy([]Party{approver}))
	}
	moves, err := v.moves(append([]string{record.KindOperation}, authority...)...)
	for _, m := range moves {
		add(troubled[m.to] != "", troubled[m.to], m.String())
	}
	return cmp.Or(err, b.except(all...))
}

func approvedBy(approvers []Party) string {
	if len(approvers) == 0 {
		return ""
	}
	return "approved by " + Names(approvers)
}

func (b *builder) except(all ...Exception) error {
	for _, e := range all {
		b.tally.exceptions[e.Kind]++
		if _, err := b.Exceptions.add(e); err != nil {
			return err
		}
	}
	return nil
}

// followOverride keeps those that were opened before the period's end, however long before, until they are reviewed.
func (b *builder) followOverride(v visit) error {
	if v.Verdict != api.Allow || v.Action != openOverride && v.Action != reviewOverride {
		return nil
	}
	earlier, unreviewed := b.overrides[v.Resource]
	delete(b.overrides, v.Resource)
	if v.Action == reviewOverride {
		return nil
	}
	if b.Until == 0 || v.Time < b.Until {
		b.overrides[v.Resource] = v.exception("unreviewed_override", "the export has no review of it")
	}
	if unreviewed { // and now never will be
		return b.except(earlier)
	}
	return nil
}

func (b *builder) noteUnreviewed() error {
	return b.except(slices.SortedFunc(maps.Values(b.overrides), func(x, y Exception) int { return cmp.Compare(x.Index, y.Index) })...)
}
