package sandbox

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/sandbox/handshake"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

const (
	// lifetime is long enough to qualify a capability, and too short to keep for later.
	lifetime api.Seconds = 900
	// retryEvery spaces out the questions to a plane that is restarting.
	retryEvery = 500 * time.Millisecond
	// cancelWait bounds the withdrawal of a smoke that nobody will watch.
	cancelWait = 3 * time.Second
)

// A Report is how far an attestation came.
type Report struct {
	Capability string `json:"capability"`
	Agent      string `json:"agent"`
	Operation  string `json:"operation,omitzero"`
	// Checks has all five, once a smoke has succeeded in the agent's word.
	Checks      Checks     `json:"checks"`
	Attestation api.Digest `json:"attestation,omitzero"`
	// Decision is the plane's latest: on the smoke, and then on the attestation.
	Decision *api.Decision `json:"decision,omitzero"`
}

// Attest has an agent smoke a capability in the sandbox and, if every check holds, gives
// the plane a signed statement of that. A denial is in the report, and is not an error.
func (a *Attestor) Attest(ctx context.Context, capability, agent string) (r Report, err error) {
	r = Report{Capability: capability, Agent: agent}
	client := a.Client()
	t, err := readTrial(ctx, client, capability)
	if err != nil {
		return r, err
	}
	f, err := makeFolder(a.Sandbox, rand.Text())
	if err != nil {
		return r, err
	}
	defer f.remove()

	asked, err := client.Do(ctx, api.SmokeCapability{Name: t.name, Agent: agent, Sandbox: f.name})
	if err != nil {
		return r, err
	}
	if r.Decision = &asked; asked.Verdict != api.Allow {
		return r, nil
	}
	r.Operation = asked.ID
	op, seen, err := watch(ctx, client, asked.ID, f, t)
	if err != nil {
		return r, err
	}
	if op.State != record.Succeeded {
		return r, fmt.Errorf("there is nothing to attest: the smoke %s", ending(op))
	}
	signed, err := fetchReceipt(ctx, client, op.Receipt)
	if err != nil {
		return r, err
	}

	r.Checks.add("disposable", seen.disposable())
	r.Checks.add("isolated", seen.isolated())
	r.Checks.add("effect", seen.effect(t))
	r.Checks.add("read_back", signed.readBack(a.Origin, agent, asked.ID, t.contract, seen.result(t)))
	r.Checks.add("clean_up", f.cleanedUp())
	if err := r.Checks.err(); err != nil {
		return r, err
	}

	blob, err := a.Key.Seal(
		record.Attestation{Scope: a.Scope(), Operation: asked.ID, Contract: t.contract, Receipt: op.Receipt, Checked: r.Checks.names(true), Lifetime: lifetime},
		seal.About(asked.ID, api.DigestOf([]byte(asked.ID))), seal.About("contract", t.contract), seal.About("receipt", op.Receipt))
	if err != nil {
		return r, err
	}
	d, err := client.DoOnce(ctx, blob.Digest.Hex(), api.AttestSmoke{Name: t.name, Sealed: api.Sealed{Evidence: blob}})
	if err != nil {
		return r, err
	}
	r.Attestation, r.Decision = blob.Digest, &d
	return r, nil
}

// watch takes the attestor's turn in the folder, if it comes, and returns the operation once it has ended.
func watch(ctx context.Context, client *api.Client, id string, f *folder, t trial) (record.OperationView, sight, error) {
	running, ended := context.WithCancel(ctx)
	looked := make(chan sight)
	go func() {
		seen := sight{blind: errors.New("the agent never showed its work in the folder")}
		if handshake.Done.Await(running, f.root) {
			seen = f.look(ctx, t.expects)
			_ = handshake.Seen.Give(f.root) // without it the agent only waits longer
		}
		looked <- seen
	}()
	op, err := await(ctx, client, id)
	ended()
	if err != nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cancelWait)
		defer cancel()
		// Left queued, it would find no folder, and replace the capability's latest smoke with a skip.
		_, _ = client.Do(ctx, api.Cancel{Operation: id})
	}
	return op, <-looked, err
}

func await(ctx context.Context, client *api.Client, id string) (op record.OperationView, err error) {
	for op.Version == 0 || op.Waiting() {
		var next record.OperationView
		switch err := client.Watch(ctx, record.KindOperation, id, op.Version, &next); {
		case err == nil:
			op = next
		case ctx.Err() != nil && op.WaitsFor != "":
			return op, fmt.Errorf("%w; the smoke was waiting for %s", context.Cause(ctx), op.WaitsFor)
		case ctx.Err() != nil:
			return op, context.Cause(ctx)
		case errors.Is(err, api.ErrUnreachable) || api.StatusOf(err) >= http.StatusInternalServerError:
			time.Sleep(retryEvery)
		default:
			return op, err
		}
	}
	return op, nil
}

func ending(op record.OperationView) string {
	if op.Result == nil {
		return "is " + string(op.State)
	}
	return fmt.Sprintf("ended as %s: %s", op.Result.Outcome, op.Result.Cause)
}
