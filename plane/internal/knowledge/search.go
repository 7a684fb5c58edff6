package knowledge

import (
	"cmp"
	"context"
	"math"
	"strings"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/model/gateway"
	"github.com/fabric-intelligence/fabric/plane/internal/search"
	"github.com/fabric-intelligence/fabric/plane/internal/search/keeper"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

const (
	defaultHits = 10
	// A search that waits for a new revision looks again each glimpse, up to maxCatchUp.
	glimpse, maxCatchUp = 25 * time.Millisecond, 3 * time.Second
)

// A Reader is who retrieves something.
type Reader struct {
	gateway.Caller
	// May is Cedar's word on what they may read.
	May func(engine.Resource) bool
}

// Query returns the one that a search asks for, which may be put to any index.
func (b *Base) Query(ctx context.Context, reader Reader, s api.Search) (search.Query, error) {
	if strings.TrimSpace(s.Query) == "" || len(s.Query) > api.MaxQueryBytes {
		return search.Query{}, api.Invalidf("give a query of up to %d KiB that is not blank", api.MaxQueryBytes>>10)
	}
	q := keeper.Lexical(s.Query)
	if !s.Lexical {
		q = keeper.Embedder{Workspace: b.workspace, Gateway: b.gateway, Caller: reader.Caller}.Query(ctx, s.Query)
	}
	q.K = cmp.Or(s.K, defaultHits)
	return q, nil
}

// A Filter narrows a search to some sources. A nil one does not.
type Filter func(record.Source) bool

// In returns the filter for a collection, if one is given.
func In(collection string) Filter {
	if collection == "" {
		return nil
	}
	return func(s record.Source) bool { return strings.EqualFold(s.Collection, collection) }
}

// Search ranks the passages that a reader may see. The records decide what is there, so what is removed or replaced
// is not found, even before the index has heard of that. A search that would miss the new revision waits a little for it.
func (b *Base) Search(ctx context.Context, reader Reader, q search.Query, within Filter) (record.Found, error) {
	settings, err := b.settings(ctx)
	if err != nil {
		return record.Found{}, err
	}
	s := &scales{Base: b, reader: reader, within: within, weights: settings, now: b.workspace.Now(), verified: map[string]bool{}}
	q.Weigh, q.Narrow = s.weigh, within != nil
	for began := time.Now(); ; {
		s.behind = false
		result, err := b.index.Search(ctx, q)
		if err != nil {
			return record.Found{}, err
		}
		found, sound := s.found(ctx, result)
		if s.behind && time.Since(began) < maxCatchUp {
			time.Sleep(glimpse)
		} else if sound {
			found.Pending, err = b.index.Behind(ctx)
			return found, err
		}
	}
}

// Found returns a result without its hits.
func Found(r search.Result) record.Found {
	return record.Found{Mode: search.Mode(r.Why), Why: r.Why, Unmatched: r.Unmatched, Generation: r.Generation}
}

// Rounded keeps the digits of a score that mean anything.
func Rounded(score float64) float64 { return math.Round(score*1e6) / 1e6 }

func resource(s record.Source) engine.Resource {
	return engine.Resource{Key: api.Key{Kind: record.KindSource, ID: s.ID}, Owner: s.Principal}
}

// Provenance returns that of a source as it is now.
func Provenance(s record.Source) record.Provenance {
	return record.Provenance{Decision: s.Version - 1, Principal: s.Author, Time: s.Since, Revision: s.Revision, Digest: s.Digest}
}

// Trust returns the label of a source that is not authoritative.
func Trust(s record.Source) string {
	if s.Type == api.SourceImage {
		return record.TrustDescribed
	}
	return record.TrustReference
}

func (b *Base) hit(s *listed, m search.Match, authoritative bool) record.Retrieved {
	hit := record.Retrieved{
		Source: s.Address, ID: s.ID, Title: m.Title, Passage: m.Passage, Score: Rounded(m.Score), Label: s.Label, Collection: s.Collection, Standing: s.Standing,
		Degraded: s.State == record.Degraded, Trust: Trust(s.Source), Authority: record.Unverified, Provenance: Provenance(s.Source),
	}
	// A producer vouches for a picture's bytes, and not for what a model made of them.
	if authoritative {
		hit.Authority = record.TrustAuthoritative
		if hit.Trust == record.TrustReference {
			hit.Trust = record.TrustAuthoritative
		}
	}
	for _, id := range m.Also {
		if other := b.source(id); other != nil {
			hit.Also = append(hit.Also, other.Address)
		}
	}
	return hit
}

func (b *Base) voucher(id, caller string) (v record.Voucher, ok bool) {
	b.mu.RLock()
	defer b.mu.RUnlock()
	if len(b.vouchers) > 0 {
		v, ok = b.vouchers[record.VoucherID(id, caller)]
	}
	return v, ok
}

// authoritative asks the gate of knowledge.verify, and logs nothing. An error is no authority.
func (b *Base) authoritative(ctx context.Context, call transition.Call, id string) bool {
	trial, err := b.workspace.Try(ctx, call, api.VerifySource{Source: id})
	return err == nil && trial.Verdict == api.Allow
}
