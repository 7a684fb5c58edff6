package mailbox

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
)

var channelPattern = regexp.MustCompile(`^[A-Za-z0-9-]{1,64}$`)

// A channel is one adapter's run of messages. Only a signed line changes it.
type channel struct {
	build               api.Digest
	hello, gone, silent bool
	heard               time.Time

	last int64
	// skipped has the sequences that never came, each as a first and a last.
	skipped [][2]int64
	// unreadable has the signatures of the messages whose sequence could not be read.
	// Those since the last one that could be each excuse the absence of one.
	unreadable map[string]bool
	excused    int64
}

func (c *channel) open() bool { return c.hello && !c.gone && !c.silent }

func (b *Box) channel(name string) *channel {
	if b.channels[name] == nil {
		b.channels[name] = &channel{unreadable: map[string]bool{}}
	}
	return b.channels[name]
}

// take hears one line of the channel's file.
func (b *Box) take(name string, line []byte) {
	m, err := b.session.Open(line)
	switch {
	case errors.Is(err, observe.ErrForged):
		b.refuse(err, 1)
	case err != nil:
		b.takeUnreadable(name, line, err)
	case m.Channel != name || !channelPattern.MatchString(name):
		b.refuse(errMisplaced, 1)
	default:
		c := b.channel(name)
		if err = b.place(c, m); err == nil {
			err = b.hear(c, m)
		}
		if err != nil {
			b.refuse(err, 1)
		}
	}
}

// takeUnreadable refuses a line that is signed, and so stands for some message of its channel.
func (b *Box) takeUnreadable(name string, line []byte, why error) {
	c, signature := b.channel(name), string(line[:signatureBytes-1])
	if c.unreadable[signature] {
		b.refuse(errReplayed, 1)
		return
	}
	c.unreadable[signature] = true
	c.excused++
	b.revive(c)
	b.refuse(why, 1)
}

// place gives a message its turn in the channel, or says why it has none.
func (b *Box) place(c *channel, m observe.Message) error {
	missing := m.Sequence - c.last - 1
	switch {
	case m.Sequence < 1:
		return errUnnumbered
	case missing < 0 && slices.ContainsFunc(c.skipped, func(s [2]int64) bool { return s[0] <= m.Sequence && m.Sequence <= s[1] }):
		return errLate
	case missing < 0:
		return errReplayed
	case c.gone:
		return errAfterGoodbye
	case missing > c.excused && !c.hello && m.Kind != observe.Hello:
		return errBeforeHello // which may yet come, and must not be late then
	case missing > c.excused:
		c.skipped = append(c.skipped, [2]int64{c.last + 1, m.Sequence - 1})
		b.refuse(errSkipped, int(min(missing-c.excused, math.MaxInt16)))
	}
	c.last, c.excused = m.Sequence, 0
	b.revive(c)
	return nil
}

func (b *Box) revive(c *channel) {
	if c.heard = b.now(); c.silent {
		c.silent = false
		b.report(observe.Working, "")
	}
}

// hear acts on a message that is in its turn.
func (b *Box) hear(c *channel, m observe.Message) error {
	switch {
	case m.Kind == observe.Hello && c.hello:
		return errSecondHello
	case m.Kind == observe.Hello:
		c.hello, c.build = true, m.Build
		b.report(observe.Working, "")
	case !c.hello:
		return errBeforeHello
	case m.Kind == observe.Goodbye:
		if c.gone = true; !b.anyOpen() {
			b.report(observe.Ended, "")
		}
	case m.Kind == observe.Look:
		return b.putSnapshot(m)
	case m.Kind == observe.Edit:
		return b.putChange(c, m)
	case m.Kind != observe.Beat:
		return errUnknownKind
	}
	return nil
}
