package search

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

const (
	// batch is few, since a query's vector waits behind a batch on the model's server.
	batch = 16
	// maxRefused passages without a vector are bad luck. More are a bad model.
	maxRefused = 1000
)

// errDrift ends the use of a space.
type errDrift string

func (e errDrift) Error() string { return string(e) }

// A failure is the model's.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

func byModel(err error) bool {
	_, ok := errors.AsType[failure](err)
	return ok
}

// Embed gives a vector to each passage that lacks one. If the model is not the contract's, it embeds them all under a new
// contract, which takes over when that is done. What it has stored outlasts a crash. It returns why it could not, if so.
func (x *Index) Embed(ctx context.Context, e Embedder) error {
	snap, err := x.load(ctx)
	if err != nil || len(snap.keys) == 0 || x.store.Vectorless() != "" {
		return err
	}
	m, err := e.Model(ctx)
	if err != nil {
		return err
	}
	c := snap.Contract
	if c.misfit(m) != "" {
		c, err = x.begin(ctx, e, m, snap.Next, 0)
	}
	if err == nil {
		err = x.fill(ctx, e, m, c)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	_, updateErr := x.update(ctx, func(latest *manifest) bool {
		was := *latest
		latest.Stalled = ""
		if err != nil {
			latest.Stalled = err.Error()
		} else if filled := latest.under(c.Space); filled != nil && (filled == latest.Next || latest.Next != nil && latest.Next.Rebuild == 0) {
			latest.adopt(filled, x.now())
		}
		return latest.Stalled != was.Stalled || latest.Next != was.Next
	})
	return cmp.Or(err, updateErr, x.sweepVectors(ctx))
}

// begin returns the next contract, which is a new one unless that can be gone on with.
func (x *Index) begin(ctx context.Context, e Embedder, m Model, next *contract, rebuild int64) (*contract, error) {
	if next.misfit(m) == "" && (rebuild == 0 || next.Rebuild == rebuild) {
		return next, nil
	}
	_, sign, err := embed(ctx, e, m, "", nil)
	if err != nil {
		return nil, err
	}
	c := &contract{Space: newName(), Canary: sign, Began: x.now(), Context: m.Context, Rebuild: rebuild}
	c.EmbeddingContract = record.EmbeddingContract{Model: m.Name, Digest: m.Digest, Dimensions: len(sign), Normalisation: "l2", Prefixes: m.Prefixes}
	_, err = x.update(ctx, func(latest *manifest) bool { latest.Next, latest.Stalled = c, ""; return true })
	return c, err
}

// fill returns once no passage lacks a vector under a contract.
func (x *Index) fill(ctx context.Context, e Embedder, m Model, c *contract) error {
	for {
		snap, err := x.load(ctx)
		if err != nil {
			return err
		}
		c = snap.under(c.Space)
		if c == nil {
			return errStale
		}
		missing, err := x.missing(ctx, snap, c)
		if err != nil || len(missing) == 0 {
			return err
		}
		for some := range slices.Chunk(missing, batch) {
			if err = x.embedSome(ctx, e, m, snap, c, some); err != nil {
				break
			}
			if snap.Stalled != "" && some[0] == missing[0] { // it works again, and may have far to go
				_, _ = x.update(ctx, func(latest *manifest) bool { latest.Stalled = ""; return true }) // or else that is done at the end
			}
		}
		if err != nil && !errors.Is(err, errStale) {
			return x.noteDrift(ctx, c, err)
		}
	}
}

// missing returns the passages that want a vector.
func (x *Index) missing(ctx context.Context, snap *snapshot, c *contract) (missing []int32, err error) {
	keys, err := x.store.Keys(ctx, x.scope, c.Space)
	done := slices.Clone(snap.copied)
	for _, key := range append(keys, c.Refused...) {
		if at, ok := snap.first[key]; ok {
			done[at] = true
		}
	}
	for at := range done {
		if !done[at] {
			missing = append(missing, int32(at))
		}
	}
	return missing, err
}

// vectors returns those that the model gives some passages now, by key.
func (x *Index) vectors(ctx context.Context, e Embedder, m Model, snap *snapshot, c *contract, positions []int32) (map[int64][]float32, error) {
	read, err := x.read(ctx, snap.passages, positions)
	if err != nil {
		return nil, err
	}
	texts := make([]string, len(read))
	for i, p := range read {
		texts[i] = wording(snap.item(positions[i]).Title, p)
	}
	m.Context = c.Context
	vectors, sign, err := embed(ctx, e, m, m.Prefixes.Document, texts)
	if err != nil {
		return nil, failure{err}
	}
	if drift := c.drift(m, sign); drift != "" {
		return nil, errDrift(drift)
	}
	byKey := map[int64][]float32{}
	for i, at := range positions {
		byKey[snap.keys[at]] = vectors[i]
	}
	return byKey, nil
}

// embedSome stores the vectors of some passages. If the model fails on a few while it works on others, those are noted as refused.
func (x *Index) embedSome(ctx context.Context, e Embedder, m Model, snap *snapshot, c *contract, positions []int32) error {
	put := func(some []int32) error {
		vectors, err := x.vectors(ctx, e, m, snap, c, some)
		if err != nil {
			return err
		}
		return x.store.PutVectors(ctx, x.scope, c.Space, vectors)
	}
	cause := put(positions)
	if !byModel(cause) {
		return cause
	}
	if err := put(nil); err != nil { // it fails on the canary too
		return err
	}
	var refused []int64
	for _, at := range positions {
		if err := put([]int32{at}); byModel(err) {
			refused, cause = append(refused, snap.keys[at]), err
		} else if err != nil {
			return err
		}
	}
	if refused == nil {
		return nil
	}
	// The canary is short, so only a passage that it took before shows that it works.
	witness, err := x.sample(ctx, snap, c, 1)
	if err != nil || witness == nil || put(witness) != nil {
		return cmp.Or(err, cause)
	}
	return x.refuse(ctx, c.Space, refused, cause)
}

// refuse leaves some passages to their words, until the next audit. A rebuild may only leave those that were so before.
func (x *Index) refuse(ctx context.Context, space string, keys []int64, cause error) error {
	noted, err := x.update(ctx, func(m *manifest) bool {
		c := m.under(space)
		if c == nil || len(c.Refused)+len(keys) > maxRefused {
			return false
		}
		worse := m.Contract != nil && slices.ContainsFunc(keys, func(key int64) bool { return !slices.Contains(m.Contract.Refused, key) })
		c.Refused = append(c.Refused, keys...)
		return c == m.Contract || c.Rebuild == 0 || !worse
	})
	if err == nil && !noted {
		return cause
	}
	return err
}

// noteDrift ends a contract if an error is its drift, and returns that error.
func (x *Index) noteDrift(ctx context.Context, c *contract, cause error) error {
	drift, ok := errors.AsType[errDrift](cause)
	if !ok {
		return cause
	}
	_, err := x.update(ctx, func(m *manifest) bool {
		now := m.under(c.Space)
		if now == nil || now.Drift != "" {
			return false
		}
		now.Drift = string(drift)
		if now == m.Contract { // the new contract will not say why it was needed
			m.Jobs[api.JobAudit] = record.JobView{Chore: m.Jobs[api.JobAudit].Chore, Ended: x.now(), Result: now.Drift, Failed: true}
		}
		return true
	})
	return cmp.Or(err, cause)
}
