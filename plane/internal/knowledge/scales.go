package knowledge

import (
	"cmp"
	"context"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/search"
)

// scales weigh sources for one search.
type scales struct {
	*Base
	reader  Reader
	within  Filter
	weights *engine.KnowledgeSettings
	now     api.Time
	// verified has the gate's word on the sources that were found. The others are only ranked by their vouchers.
	verified map[string]bool
	// behind is set if the index had an earlier revision of one.
	behind bool
}

func (s *scales) weigh(id, stamp string) float64 {
	source := s.source(id)
	if source == nil || source.stamp == "" || s.within != nil && !s.within(source.Source) || !s.reader.May(resource(source.Source)) {
		return 0
	}
	if stamp != source.stamp && revisionOf(stamp) != source.Revision {
		s.behind = true
		return 0
	}
	weight := cmp.Or(s.weights.Standing[source.Standing], 1)
	if source.State == record.Degraded {
		weight *= s.weights.Degraded
	}
	if s.claims(source) {
		weight *= s.weights.Authoritative
	}
	return weight
}

func (s *scales) claims(source *listed) bool {
	if verified, asked := s.verified[source.ID]; asked {
		return verified
	}
	voucher, ok := s.voucher(source.ID, s.reader.Principal)
	return ok && voucher.Revision == source.Revision && s.now < voucher.Expires
}

// found words a result. It is not sound if a source has changed since it was weighed, or has less authority than it claimed.
func (s *scales) found(ctx context.Context, result search.Result) (found record.Found, sound bool) {
	found, sound = Found(result), true
	for _, m := range result.Matches {
		source := s.source(m.ID)
		if source == nil || revisionOf(m.Stamp) != source.Revision {
			sound = false
			continue
		}
		if _, asked := s.verified[m.ID]; !asked && s.claims(source) {
			s.verified[m.ID] = s.authoritative(ctx, s.reader.Call, m.ID)
			sound = sound && s.verified[m.ID]
		}
		found.Hits = append(found.Hits, s.hit(source, m, s.verified[m.ID]))
	}
	return found, sound
}
