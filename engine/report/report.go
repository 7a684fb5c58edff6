// Package report gives an auditor a period's population from an export, which it verifies in the same pass.
//
// All that it says comes from entries and the records that they wrote, never from a request's
// body. So it quotes no user's content, and erasing some takes no change out of it. What grows
// with the log is kept in temporary files.
package report

import (
	"cmp"
	"context"
	"io/fs"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine/replay"
)

// MaxSample bounds the sample, which is held in memory.
const MaxSample = 10_000

// Options choose the period and the sample.
type Options struct {
	// Since is included, and Until is not. Zero is no bound.
	Since, Until api.Time
	// Seed defaults to one that the export's last entry gives, which nobody knew beforehand.
	Seed   string
	Sample int
	// Progress is that of [replay.Verify].
	Progress func(done, total int64)
}

func (o Options) covers(t api.Time) bool { return t >= o.Since && (o.Until == 0 || t < o.Until) }

// A Report covers one period of one log. Close it.
type Report struct {
	Verification replay.Report `json:"verification"`
	// Profile is the one in force at the period's end, and Bundles are those that decided in it.
	Profile string   `json:"profile"`
	Bundles []Bundle `json:"bundles"`

	Since api.Time `json:"since,omitzero"`
	Until api.Time `json:"until,omitzero"`
	// LogBegins and ExportEnds are the times of the first entry and of the latest.
	LogBegins  api.Time `json:"log_begins"`
	ExportEnds api.Time `json:"export_ends"`
	// Complete is false if the workspace may have decisions of the period that the export lacks.
	Complete bool `json:"complete"`
	// LacksStart means that the period begins in an earlier log. LacksEnd means that it goes on past the export.
	LacksStart bool `json:"lacks_start,omitzero"`
	LacksEnd   bool `json:"lacks_end,omitzero"`

	Changes     *List[Change]     `json:"changes"`
	Totals      Totals            `json:"totals"`
	Exceptions  *List[Exception]  `json:"exceptions"`
	RoleChanges *List[RoleChange] `json:"role_changes"`
	Seed        string            `json:"seed"`
	Sample      []Change          `json:"sample"`
}

// A Bundle is a policy, from the first entry of the period that it decided.
type Bundle struct {
	Digest  api.Digest `json:"digest"`
	Profile string     `json:"profile"`
	From    int64      `json:"from"`
}

// Close removes the report's temporary files.
func (r *Report) Close() {
	r.Changes.close()
	r.Exceptions.close()
	r.RoleChanges.close()
}

// Make verifies an export and reports on it. If the export fails, there is only the verification.
func Make(ctx context.Context, export fs.FS, anchors replay.Anchors, o Options) (*Report, replay.Report, error) {
	if err := (api.Query{Since: o.Since, Until: o.Until}).Check(); err != nil {
		return nil, replay.Report{}, err
	}
	if o.Sample < 0 || o.Sample > MaxSample {
		return nil, replay.Report{}, api.Invalidf("a sample has from 0 to %d changes; for more, use the whole population", MaxSample)
	}
	b := newBuilder(o)
	verification, err := replay.Read(ctx, export, anchors, o.Progress, func(s replay.Sound) error { return b.take(visit{s.Entry, s.Replayed, s.Expired, s.Profile, s.Found}) })
	if b.Verification = verification; err == nil && verification.OK {
		if err = b.finish(); err == nil {
			return b.Report, verification, nil
		}
	}
	b.Close()
	return nil, verification, err
}

// A builder makes a report from entries in order.
type builder struct {
	*Report
	options Options
	tally   tally
	// writing has the place in Changes of each write that has not ended.
	writing map[string]int64
	// overrides are those that nobody has reviewed, by their admin's record.
	overrides map[string]Exception
	last      api.Digest // the latest request
}

func newBuilder(o Options) *builder {
	return &builder{
		Report: &Report{
			Since: o.Since, Until: o.Until,
			Changes: &List[Change]{room: outcomeRoom}, Exceptions: new(List[Exception]), RoleChanges: new(List[RoleChange]),
		},
		options: o, tally: newTally(), writing: map[string]int64{}, overrides: map[string]Exception{},
	}
}

func (b *builder) take(v visit) error {
	if v.Index == 0 {
		b.LogBegins = v.Time
	}
	b.ExportEnds, b.last = max(b.ExportEnds, v.Time), v.Request
	if v.profile != "" && (b.Until == 0 || v.Time < b.Until || b.Profile == "") {
		b.Profile = v.profile
	}
	// What became of the period's writes and overrides may be known only later.
	if err := cmp.Or(b.followWrite(v), b.followOverride(v)); err != nil || !b.options.covers(v.Time) {
		return err
	}
	if n := len(b.Bundles); v.profile != "" && (n == 0 || b.Bundles[n-1].Digest != v.Bundle) {
		b.Bundles = append(b.Bundles, Bundle{v.Bundle, v.profile, v.Index})
	}
	if b.tally.count(v); v.ByRetention() {
		return nil // they come each minute, and would bury what people did
	}
	granted, err := v.granted()
	if err != nil {
		return err
	}
	return cmp.Or(b.noteChange(v, granted), b.noteRoles(v, granted), b.noteExceptions(v, granted))
}

func (b *builder) finish() (err error) {
	covered := b.ExportEnds
	if !b.Verification.Closed {
		covered = covered.Add(-api.MaxClockLag) // a later entry may be dated a little before the latest
	}
	b.LacksStart = b.Verification.Previous != nil && b.Since < b.LogBegins
	b.LacksEnd = b.Since > b.ExportEnds || b.Until != 0 && b.Until > covered
	b.Complete = !b.LacksStart && !b.LacksEnd
	b.Seed = cmp.Or(b.options.Seed, b.last.Short())
	if err := b.noteUnreviewed(); err != nil {
		return err
	}
	s := sampler{seed: b.Seed, size: b.options.Sample}
	for change, err := range b.Changes.All() {
		if err != nil {
			return err
		}
		s.offer(change)
		b.tally.countChange(change)
	}
	b.Sample, b.Totals = s.chosen(), b.tally.totals()
	return nil
}
