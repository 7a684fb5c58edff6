package user

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

// inFlight is enough for a batch's items to share commits.
const inFlight = 16

// A Held request is one whose content has been checked against the digest that would be signed.
type Held struct {
	record.Request
	Asked api.Request
	// Reason is why it was rejected, if it was.
	Reason string
	// Erased is set, and Asked is empty, once its content is gone. It cannot then be signed.
	Erased bool
	// Seal is the plane's, on the preview of a bundle. It has not been checked.
	Seal []byte
	// Shown is the command or the memory that it is about, if the user may read that.
	Shown string
}

// Held reads a request by its id or a prefix.
func (u *User) Held(ctx context.Context, id string) (Held, error) {
	var view record.RequestView
	if err := u.Get(ctx, record.KindRequest, id, &view); err != nil {
		return Held{}, err
	}
	held := Held{Request: view.Request, Reason: view.Reason, Seal: view.Seal}
	if held.Erased = view.Erased; held.Erased {
		return held, nil
	}
	blob, err := api.Canonical(view.Asked)
	if err != nil || api.DigestOf(blob) != view.Digest || api.Unmarshal(blob, &held.Asked) != nil ||
		!strings.HasPrefix(view.ID, id) || held.Asked.Origin != u.Identity.Origin ||
		held.Asked.ID != view.ID || held.Asked.Action != view.Action || held.Asked.Principal != view.Requester {
		return Held{}, fmt.Errorf("the plane shows something other than the request that %s names; do not approve it, and tell an auditor", id)
	}
	if view.Shown != nil {
		if blob, err = api.Marshal(view.Shown); err != nil || api.DigestOf(blob) != view.Shows() {
			return Held{}, fmt.Errorf("the plane shows another text than request %s has; do not approve it, and tell an auditor", id)
		}
		held.Shown = view.Shown.Text
	}
	return held, nil
}

// Asks returns the body of a held request, if it is for the action A.
func Asks[A api.Action](held Held) (action A, ok bool) {
	ok = held.Action == action.Action() && api.Unmarshal(held.Asked.Body, &action) == nil
	return action, ok
}

// Sealed returns the statement of the plane's that has a digest, checked against that digest and the pinned key.
func Sealed[T any, P interface {
	*T
	record.Predicate
}](ctx context.Context, u *User, digest api.Digest) (P, error) {
	var view record.EvidenceView
	if err := u.Get(ctx, record.KindEvidence, string(digest), &view); err != nil {
		return nil, err
	}
	if view.State == record.Erased {
		return nil, api.Problemf(http.StatusGone, "the %s %s was erased", view.Type, digest.Short())
	}
	return opened[T, P](u, digest, view.Bundle)
}

func opened[T any, P interface {
	*T
	record.Predicate
}](u *User, digest api.Digest, bundle []byte) (P, error) {
	key, err := seal.ParsePublicKey(u.Identity.SealKey)
	if err != nil {
		return nil, err
	}
	predicate := P(new(T))
	statement, err := seal.Open(bundle, key)
	if err != nil || api.DigestOf(bundle) != digest || statement.Decode(predicate) != nil {
		return nil, fmt.Errorf("the plane shows something other than the %s that %s names; do not approve it, and tell an auditor", predicate.Type(), digest.Short())
	}
	return predicate, nil
}

// Approve signs requests, with one signature for each [api.MaxBatch] of them. For each
// it returns the refusal of the approval or else the request's own new decision.
func (u *User) Approve(ctx context.Context, requests ...Held) ([]api.Decision, error) {
	var decisions []api.Decision
	for batch := range slices.Chunk(requests, api.MaxBatch) {
		decided, err := u.approve(ctx, batch)
		if err != nil {
			return nil, err
		}
		decisions = append(decisions, decided...)
	}
	return decisions, nil
}

func (u *User) approve(ctx context.Context, batch []Held) ([]api.Decision, error) {
	approval := record.Approval{Scope: u.Identity.Scope(), Requests: map[string]record.Approving{}, Salt: u.Nonce("approval")}
	var subjects []seal.Subject
	for _, r := range batch {
		if r.Erased {
			return nil, api.Problemf(http.StatusGone, "request %s is %s, and its content was erased; ask again if it is still wanted", r.ID, r.State)
		}
		approval.Requests[r.ID] = record.Approving{Digest: r.Digest, Subjects: r.Subjects}
		subjects = append(subjects, seal.About(r.ID, r.Digest))
	}
	signed, err := u.Sign(approval, subjects...)
	if err != nil {
		return nil, err
	}
	decisions := make([]api.Decision, len(batch))
	return decisions, share(ctx, signed, len(batch), inFlight, func(ctx context.Context, i int, evidence api.Sealed) (err error) {
		decisions[i], err = u.Do(ctx, api.Approve{Request: batch[i].ID, Sealed: evidence})
		if err == nil && decisions[i].Verdict == api.Allow {
			decisions[i], err = u.Outcome(ctx, batch[i].ID, func(r record.Request) bool { return r.State != record.Approved })
		}
		return err
	})
}

// share sends n requests that rest on one signature. The first carries it, and the rest name it.
func share(ctx context.Context, signed api.Blob, n, atOnce int, send func(ctx context.Context, i int, evidence api.Sealed) error) error {
	if err := send(ctx, 0, api.Sealed{Evidence: signed}); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for i := 1; i < n; i++ {
		group.Go(func() error { return send(ctx, i, api.Sealed{Evidence: api.Blob{Digest: signed.Digest}}) })
	}
	return group.Wait()
}

// Outcome waits until a held request is as wanted, and returns the decision that made it so.
func (u *User) Outcome(ctx context.Context, id string, wanted func(record.Request) bool) (api.Decision, error) {
	var r record.RequestView
	for r.Version == 0 || !wanted(r.Request) {
		if err := persist(ctx, func() error { return u.Watch(ctx, record.KindRequest, id, r.Version, &r) }); err != nil {
			return api.Decision{}, err
		}
	}
	if r.State == record.Rejected || r.State == record.Expired {
		return api.Decision{}, api.Problemf(http.StatusForbidden, "request %s was %s by %s: %s", r.ID, r.State, r.ClosedBy, cmp.Or(r.Reason, "ask again if it is still wanted"))
	}
	e, err := u.Explain(ctx, cmp.Or(r.Denial, r.Version-1))
	return e.Decision, err
}

// Ask is [User.Do], followed by the user's own signature where policy takes that as the approval.
// The plane is not trusted to say which request that is: only what was sent is signed.
func (u *User) Ask(ctx context.Context, action api.Action) (api.Decision, error) {
	d, err := u.Do(ctx, action)
	if err != nil || d.Verdict != api.Hold {
		return d, err
	}
	held, err := u.Held(ctx, d.Request)
	if err != nil || !held.Own || held.Requester != u.Identity.Name || !held.is(action) {
		return d, err
	}
	decisions, err := u.Approve(ctx, held)
	if errors.Is(err, ErrDeclined) { // they would not know that it waits
		_, withdrawErr := u.Do(ctx, api.Reject{Request: held.ID})
		return d, cmp.Or(withdrawErr, err)
	} else if err != nil {
		return d, err
	}
	return decisions[0], nil
}

// filledIn is what the plane may add to a request without making it another. The files
// to be replaced are among them only if the request says to overwrite, or to edit them.
var filledIn = []string{"agent", "plan", "expect", "canonical", "seal", "old", "new", "found", "targets"}

func (h Held) is(action api.Action) bool {
	var sent, asked map[string]api.JSON
	body, err := api.Canonical(action)
	if h.Action != action.Action() || cmp.Or(err, api.Unmarshal(body, &sent), api.Unmarshal(h.Asked.Body, &asked)) != nil {
		return false
	}
	open := filledIn
	planned, _ := Asks[api.Submit](h)
	if submit, ok := action.(api.Submit); ok && (submit.Overwrite || onlyEdits(submit, planned)) {
		open = append(slices.Clip(open), "replace")
	}
	for _, field := range open {
		if slices.Contains([]string{"", `""`, "{}", "[]"}, string(sent[field])) {
			delete(sent, field)
			delete(asked, field)
		}
	}
	return maps.EqualFunc(sent, asked, func(a, b api.JSON) bool { return bytes.Equal(a, b) })
}
