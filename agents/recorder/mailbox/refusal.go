package mailbox

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/fabric-intelligence/fabric/api/observe"
)

// refuseEvery keeps a flood of bad lines from filling the recording: those with one reason share an observation.
const refuseEvery = 5 * time.Second

// Why a line is not taken. None quotes it, so there are only so many.
var (
	errTooLong      = fmt.Errorf("it is longer than %d KiB", observe.MaxLineBytes>>10)
	errCutShort     = errors.New("it was cut short")
	errMisplaced    = errors.New("it is not in the file of its channel, or that is not named as a channel is")
	errUnnumbered   = errors.New("it has no sequence")
	errReplayed     = errors.New("it is a replay of an earlier one")
	errLate         = errors.New("it is out of order, and came after a later one")
	errSkipped      = errors.New("it was skipped, so its channel's later changes are unordered")
	errBeforeHello  = errors.New("its channel has not said hello")
	errSecondHello  = errors.New("its channel has said hello already")
	errAfterGoodbye = errors.New("its channel has said goodbye")
	errUnknownKind  = errors.New("it is of no known kind")
	errInexact      = errors.New("it nests too deep, or has a number that is too large to keep exactly and must be sent as text")
	errNoFullPath   = errors.New("a file of it is not given by its full path")
)

// refusals are those with one reason that have yet to be reported.
type refusals struct {
	count    int
	reported time.Time
}

func (b *Box) refuse(why error, count int) {
	reason, _, _ := strings.Cut(why.Error(), "\n") // the first of several
	if b.refusals[reason] == nil {
		b.refusals[reason] = new(refusals)
	}
	b.refusals[reason].count += count
}

func (b *Box) reportRefusals(final bool) {
	for _, reason := range slices.Sorted(maps.Keys(b.refusals)) {
		if r := b.refusals[reason]; r.count > 0 && (final || b.now().Sub(r.reported) >= refuseEvery) {
			b.queue.Put(observe.Observation{
				Application: b.application, Source: observe.Adapter, Kind: observe.Refusal,
				Report: &observe.Report{Cause: "a message was not taken: " + reason, Lost: r.count},
			})
			*r = refusals{reported: b.now()}
		}
	}
}
