package knowledge

import (
	"cmp"
	"context"
	"math"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/model/gateway"
	"github.com/fabric-intelligence/fabric/plane/internal/search"
	"github.com/fabric-intelligence/fabric/plane/internal/search/keeper"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

const defaultHits = 10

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

// Search ranks the passages that a reader may see.
// The records decide what is there, so a removal holds before the index has heard of it.
func (b *Base) Search(ctx context.Context, reader Reader, q search.Query, within Filter) (record.Found, error) {
	settings, err := b.settings(ctx)
	if err != nil {
		return record.Found{}, err
	}
	authoritative := map[string]bool{}
	q.Weigh = func(id, stamp string) float64 {
		s := b.source(id)
		revision, _ := stamped(stamp)
		if s == nil || revision <= s.Erased || within != nil && !within(s.Source) || !reader.May(resource(s.Source)) {
			return 0
		}
		weight := cmp.Or(settings.Standing[s.Standing], 1)
		if s.State == record.Degraded {
			weight *= settings.Degraded
		}
		if revision == s.Revision && b.authoritative(ctx, reader.Call, id) {
			authoritative[id], weight = true, weight*settings.Authoritative
		}
		return weight
	}
	result, err := b.index.Search(ctx, q)
	if err != nil {
		return record.Found{}, err
	}
	found := Found(result)
	for _, m := range result.Matches {
		if s := b.source(m.ID); s != nil {
			found.Hits = append(found.Hits, b.hit(s, m, authoritative[m.ID]))
		}
	}
	found.Pending, err = b.index.Behind(ctx)
	return found, err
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
	if revision, digest := stamped(m.Stamp); revision != s.Revision {
		hit.Provenance = record.Provenance{Decision: s.Version - 1, Revision: revision, Digest: digest}
	}
	// A producer vouches for a picture's bytes, and not for what a model made of them.
	if authoritative {
		if hit.Authority = record.TrustAuthoritative; hit.Trust == record.TrustReference {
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

// authoritative asks the gate of knowledge.verify, and logs nothing. An error is no authority.
func (b *Base) authoritative(ctx context.Context, call transition.Call, id string) bool {
	b.mu.RLock()
	vouched := len(b.vouchers) > 0 && b.vouchers[record.VoucherID(id, call.Principal)]
	b.mu.RUnlock()
	if !vouched {
		return false
	}
	trial, err := b.workspace.Try(ctx, call, api.VerifySource{Source: id})
	return err == nil && trial.Verdict == api.Allow
}
