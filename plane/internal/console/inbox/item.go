package inbox

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// An item is a request as one person finds it.
type item struct {
	user.Held
	Can api.Prospect
	// Title and Detail say what it is at a glance.
	Title, Detail, Ticket string
	// Creates, Replaces, Edits and Removes are the targets of an operation.
	Creates, Replaces, Edits, Removes []api.Path
	// Mine is set if the visitor asked for it.
	Mine bool
}

// read returns requests, each once, with what policy would let the visitor do about them.
func read(v *web.Visit, ids ...string) (items []item, err error) {
	if len(ids) > web.PageSize {
		return nil, api.Invalidf("at most %d requests are reviewed together; tick fewer", web.PageSize)
	}
	found := make([]item, len(ids))
	if err := web.Each(len(ids), func(i int) (err error) {
		it := &found[i]
		if it.Held, err = v.Held(v.Ctx, ids[i]); err == nil {
			it.Mine = it.Requester == v.Identity.Name
			it.summarise(v)
		}
		return err
	}); err != nil {
		return nil, err
	}
	var open []string
	for _, it := range found {
		if slices.ContainsFunc(items, func(earlier item) bool { return earlier.ID == it.ID }) {
			continue
		}
		if items = append(items, it); it.open() {
			open = append(open, it.ID)
		}
	}
	if open == nil {
		return items, nil
	}
	prospects, err := v.Prospects(v.Ctx, open...)
	for i := range items {
		items[i].Can = prospects[items[i].ID]
		items[i].Can.Passkey = items[i].Can.Passkey && !items[i].Erased
	}
	return items, err
}

func (it item) open() bool { return it.State == record.Held || it.State == record.Approved }

// titles say what the shipped policy holds. Any other action goes by its name.
var titles = map[string]string{
	"agent.resume": "Lift a workstation's stop", "workspace.resume": "Lift the emergency stop", "run.resume": "Start a run again",
	"capability.pilot": "Start a pilot", "capability.promote": "Promote to production", "capability.inherit": "Change a contract",
	"capability.resume": "Resume a capability", "graph.publish": "Publish a graph", "graph.resume": "Resume a graph",
	"commission.create": "Commission a graph", "commission.resume": "Resume a commission", "operation.settle": "Settle an unknown write",
	"policy.activate": "Change the policy", "content.erase": "Erase content", "principal.update": "Change roles or groups",
	"passkey.add": "Add a passkey", "recovery.replace": "Replace the recovery key", "workspace.close": "Close this log for good",
	"workspace.condemn": "Condemn a workspace", "workspace.recommission": "Recommission a workspace", "account.link": "Link an account",
	"capability.add": "Review a contract", "run.start": "Start a run", "skill.activate": "Activate a skill",
	"recording.rehearse": "Rehearse a recording", "command.ask": "Let an assistant run a command", "fractal.share": "Share a memory",
}

func (it *item) summarise(v *web.Visit) {
	it.Title, it.Detail, it.Ticket = cmp.Or(titles[it.Action], it.Action), user.About(it.Request), it.Subjects["ticket"]
	if titles[it.Action] != "" { // which says what kind of thing it is
		_, it.Detail, _ = strings.Cut(it.Detail, " ")
	}
	if submit, ok := user.Asks[api.Submit](it.Held); ok {
		var names []string
		for _, call := range submit.Calls {
			names = append(names, call.Capability)
		}
		it.Title, it.Detail, it.Ticket = strings.Join(slices.Compact(names), ", "), "", submit.Ticket
		for _, path := range slices.Sorted(maps.Keys(submit.Replace)) {
			it.sort(path)
		}
		for _, name := range slices.Sorted(maps.Keys(it.Subjects)) {
			if path, ok := strings.CutPrefix(name, "create "); ok {
				it.Creates = append(it.Creates, api.Path(path))
			}
		}
	} else if step := it.Step(); step.Run != "" {
		run, _ := user.Exactly[record.Run](v.Ctx, v.User, step.Run) // a glance does without what cannot be read
		it.Detail, it.Ticket = step.Cause, run.Ticket
		it.Title = fmt.Sprintf("Let %s go on", cmp.Or(run.Graph.Name, "a run"))
		if len(it.Reviews()) > 0 {
			it.Title = "Visual review for " + cmp.Or(run.Graph.Name, "a run")
		}
	} else if plan := it.Plan(); plan != "" {
		start, _ := user.Asks[api.StartRun](it.Held)
		it.Title, it.Detail, it.Ticket = "Carry out a plan", plan, cmp.Or(start.Ticket, it.Ticket)
	} else if r, ok := user.Asks[api.Invite](it.Held); ok {
		it.Title, it.Detail = "Invite "+r.Name, "as "+strings.Join(r.Roles, ", ")
	} else if r, ok := user.Asks[api.ActivatePolicy](it.Held); ok {
		it.Detail = r.Reason
	} else if r, ok := user.Asks[api.AddPasskey](it.Held); ok {
		it.Detail = r.Passkey.Label
	} else if r, ok := user.Asks[api.Rehearse](it.Held); ok {
		it.Detail = "in the sandbox " + r.Sandbox
	} else if r, ok := user.Asks[api.AskCommand](it.Held); ok {
		it.Detail = strings.Join(r.Classes, ", ") + " in " + r.Checkout.Repository
	} else if it.Action == (api.ShareMemory{}).Action() {
		it.Detail = "about " + it.Subjects["about"]
	}
}

// sort lists a file that is there by what the subjects say will become of it. Of very many, they give only a count.
func (it *item) sort(path api.Path) {
	lists := map[string]*[]api.Path{"replace": &it.Replaces, "edit": &it.Edits, "remove": &it.Removes}
	list := &it.Replaces
	for _, subject := range []string{"edit", "remove", "edit " + string(path), "remove " + string(path), "replace " + string(path)} {
		if verb, _, _ := strings.Cut(subject, " "); it.Subjects[subject] != "" {
			list = lists[verb]
		}
	}
	*list = append(*list, path)
}

// waitsFor completes "it waits for".
func (it item) waitsFor() string {
	if slices.Equal(it.WaitsFor, []string{record.Requester}) {
		return "confirmation by " + it.Requester
	}
	return strings.Join(it.WaitsFor, " or ")
}

// asker is the person behind the plane's request for a run, or else the principal that asked.
func (it item) asker() string {
	if it.Requester == api.Plane {
		return cmp.Or(it.Person, it.Requester)
	}
	return it.Requester
}

// shown stands in a form for all that its page shows of a request, which is all that an approval signs.
func shown(held user.Held) string {
	signed, _ := api.Canonical(record.Approving{Digest: held.Digest, Subjects: held.Subjects}) // it was decoded from JSON
	return held.ID + " " + api.DigestOf(signed).Hex()
}

func those(items []item, such func(item) bool) []item {
	return slices.DeleteFunc(slices.Clone(items), func(it item) bool { return !such(it) })
}

func approvable(it item) bool { return it.Can.Passkey }
func rejectable(it item) bool { return it.Can.Reject }

func ids(items []item) []string {
	ids := make([]string, len(items))
	for i, it := range items {
		ids[i] = it.ID
	}
	return ids
}
