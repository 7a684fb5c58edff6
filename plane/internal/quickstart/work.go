package quickstart

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/credential"
	"github.com/fabric-intelligence/fabric/engine/replay"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// atOnce is as many as the agent runs at a time.
const atOnce = 2

func resizing(source, dest string) (api.Submit, error) {
	_, err := api.ParsePath(source)
	if err != nil {
		return api.Submit{}, api.Invalidf("%v", err)
	}
	arguments, err := api.Marshal(map[string]any{"source": source, "dest": dest, "width": width})
	return api.Submit{Calls: []api.Call{{Capability: capability, Arguments: arguments}}, Ticket: ticket, Agent: agentName}, err
}

func (t *tour) refusal(ctx context.Context) error {
	submit, err := resizing("in:picture.png", "in:smaller.png")
	if err != nil {
		return err
	}
	d, err := t.people["operator"].Do(ctx, submit)
	if err := expect(api.Deny, d, err); err != nil {
		return err
	}
	t.refused = d.Index
	t.tell("Refusal", "operator asked to write among your pictures, and was denied (decision %d):", d.Index)
	t.detail("%s", reason(d))
	return nil
}

// resize asks for every picture, has the reviewer sign them all, and waits for the receipts.
func (t *tour) resize(ctx context.Context) (err error) {
	if t.earlier, err = t.listWrites(ctx); err != nil {
		return err
	}
	asked := make([]user.Held, len(t.pictures))
	var done atomic.Int64
	group, asking := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for i, name := range t.pictures {
		group.Go(func() (err error) {
			asked[i], err = t.ask(asking, name)
			t.progress("Dry run %d of %d", done.Add(1), len(t.pictures))
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	var held []user.Held
	var names []string
	for i, request := range asked {
		if request.ID != "" {
			held, names = append(held, request), append(names, t.pictures[i])
		}
	}
	t.progress("Approving")
	decisions, err := t.people["reviewer"].Approve(ctx, held...)
	if err != nil {
		return err
	}
	t.tell("Approval", "operator asked for %s; reviewer signed the exact arguments and files, all at once", count(len(held), "resize"))

	for i, d := range decisions {
		t.progress("Resizing %d of %d", i+1, len(decisions))
		if err := expect(api.Allow, d, nil); err != nil {
			return err
		}
		op, err := t.people["operator"].Await(ctx, d.ID, nil)
		if err != nil {
			return err
		}
		t.result.Operations = append(t.result.Operations, Operation{op.ID, op.State, op.Receipt, names[i]})
		if op.State != record.Succeeded {
			t.skip(names[i], cmp.Or(cmp.Or(op.Result, &record.Receipt{}).Cause, "its operation is "+string(op.State)))
		}
	}
	t.tell("Execution", "the agent proved each one logged, wrote %s %d pixels wide, and signed receipts", count(t.succeeded(), "picture"), width)
	t.saySkipped()
	return nil
}

// ask returns the held request for a picture, or none if it is skipped.
func (t *tour) ask(ctx context.Context, name string) (none user.Held, err error) {
	operator, reviewer := t.people["operator"], t.people["reviewer"]
	var d api.Decision
	submit, err := resizing("in:"+name, "out:"+name)
	if err == nil {
		d, err = operator.Submit(ctx, submit)
	}
	switch status := api.StatusOf(err); {
	case status == http.StatusUnprocessableEntity || status == http.StatusGatewayTimeout:
		t.skip(name, err.Error())
		return none, nil
	case err != nil:
		return none, err
	case d.Verdict != api.Hold:
		t.skip(name, strings.Replace(reason(d), " add ", " use `fabric run` and add ", 1))
		return none, nil
	}

	// Nobody is really reviewing, so the quickstart signs away no file but its own.
	plan, err := operator.Plan(ctx, d)
	if err != nil {
		return none, err
	}
	for path, old := range plan.Result.Replaced {
		if old == plan.Result.Wrote[path] {
			continue
		}
		if ours, err := t.wroteEarlier(ctx, path, old); err != nil || !ours {
			t.skip(name, "the results already have another file of that name; move it, or give another --out")
			_, rejectErr := reviewer.Do(ctx, api.Reject{Request: d.Request, Reason: "It would replace a file that the quickstart did not write."})
			return none, cmp.Or(err, rejectErr)
		}
	}
	return reviewer.Held(ctx, d.Request)
}

// wroteEarlier reports whether a receipt in this log says that it wrote these very bytes there.
func (t *tour) wroteEarlier(ctx context.Context, path api.Path, digest api.Digest) (bool, error) {
	for _, id := range t.earlier[path] {
		op, err := t.people["operator"].Await(ctx, id, nil)
		if err != nil || op.Result != nil && op.Result.Wrote[path] == digest {
			return err == nil, err
		}
	}
	return false, nil
}

// listWrites returns the operations that wrote each target.
func (t *tour) listWrites(ctx context.Context) (map[api.Path][]string, error) {
	writes := map[api.Path][]string{}
	for op, err := range api.List[record.Operation](ctx, t.people["operator"].Client, record.KindOperation, string(record.Succeeded)) {
		if err != nil {
			return nil, err
		}
		if op.Mode == record.Live && op.Ticket == ticket && len(op.Targets) == 1 {
			writes[op.Targets[0].Path] = append(writes[op.Targets[0].Path], op.ID)
		}
	}
	return writes, nil
}

func (t *tour) verify(ctx context.Context) error {
	t.progress("Verifying")
	auditor := t.people["auditor"]
	t.export, t.trust = filepath.Join(t.Home, "quickstart-export"), filepath.Join(t.Home, "trust.json")
	if err := errors.Join(os.RemoveAll(t.export), credential.WriteSecret(t.trust, auditor.Identity.Trust)); err != nil {
		return err
	}
	d, err := auditor.Export(ctx, t.export)
	if err := expect(api.Allow, d, err); err != nil {
		return err
	}
	report, err := replay.Verify(ctx, os.DirFS(t.export), auditor.Identity.Trust, nil)
	if err != nil {
		return err
	}
	if !report.OK {
		return fmt.Errorf("%w at entry %d: %s", ErrTampered, report.Problems[0].Index, report.Problems[0].Cause)
	}
	t.tell("Verification", "auditor exported the log and, offline, decided %d of its %d entries again: all agree", report.Replayed, report.Entries)
	return nil
}

func (t *tour) skip(name, cause string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	// The name is given once, so that files with one cause share a line.
	cause = strings.NewReplacer("in:"+name+": ", "", "in:"+name+" ", "it ").Replace(cause)
	skipped := Skipped{strings.ToValidUTF8(name, "\uFFFD"), cause}
	i, _ := slices.BinarySearchFunc(t.result.Skipped, skipped, func(a, b Skipped) int { return cmp.Compare(a.File, b.File) })
	t.result.Skipped = slices.Insert(t.result.Skipped, i, skipped)
}

func (t *tour) succeeded() (n int) {
	for _, op := range t.result.Operations {
		if op.State == record.Succeeded {
			n++
		}
	}
	return n
}

func (t *tour) nothingDone() error {
	if t.succeeded() == 0 {
		return errors.New("no picture was resized, for the reasons above")
	}
	return nil
}
