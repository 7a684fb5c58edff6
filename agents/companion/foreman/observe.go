package foreman

import (
	"context"

	"github.com/fabric-intelligence/fabric/agents/companion/home"
	"github.com/fabric-intelligence/fabric/agents/companion/hook"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/worktree"
)

// Observe shows the Foreman one event. If delivered is not nil, it is to be called once the harness has the reply.
// The reply never denies, and whatever fails here is at most a notice in it.
func Observe(ctx context.Context, h home.Home, in *hook.Input) (reply hook.Reply, delivered func()) {
	s := store{h}
	if !s.has(runningFile) && (in.Kind != hook.Prompt || !s.has(sessionsFile)) {
		return hook.Reply{}, nil
	}
	o := &observation{Input: in}
	o.prepare(ctx, s.load().running())
	err := s.change(ctx, o.apply)
	if o.abandoned != nil {
		o.abandoned.tell(ctx, h)
	}
	if err != nil && o.mine {
		return hook.Reply{Notice: "Fabric's Foreman missed an event: " + err.Error()}, nil
	}
	if !o.due {
		return hook.Reply{Notice: o.notice}, nil
	}
	return s.assess(ctx, in, o.watch)
}

// An observation is one event, as it is taken in.
type observation struct {
	*hook.Input

	// mine is set if the event is of the session that the watch with this id is bound to, or may bind it.
	mine  bool
	watch string
	entry entry
	// state is the checkout's, after a tool. It is empty if that could not be read.
	state api.Digest

	abandoned *Watch
	notice    string
	due       bool
}

// prepare does what is slow, before the lock is taken.
func (o *observation) prepare(ctx context.Context, w *Watch) {
	if w == nil || o.Session == "" || o.Subagent {
		return
	}
	o.watch, o.mine = w.ID, w.Session == o.Session
	if w.Session == "" && binds(o.Kind) && o.Dir != "" {
		root, err := worktree.Root(ctx, o.Dir)
		o.mine = err == nil && root == w.Root
	}
	if !o.mine {
		return
	}
	if o.entry = entryOf(o.Input, w.Limits.Characters); o.afterTool() {
		tree, _ := worktree.Look(ctx, w.Root)
		o.state = tree.State
	}
}

// binds tells a session at work from one that is only open: else starting the assistant would use up the watch's input.
func binds(kind hook.Kind) bool {
	return counts(kind) || kind == hook.BeforeTool || kind == hook.Permission
}

// counts says which events go towards the limit. A tool's call is one, however many hooks it fires beforehand.
func counts(kind hook.Kind) bool {
	return kind == hook.Prompt || kind == hook.AfterTool || kind == hook.ToolFailed || kind == hook.Response || kind == hook.Stop
}

func (o *observation) afterTool() bool { return o.Kind == hook.AfterTool || o.Kind == hook.ToolFailed }

// settled is not so of a turn that the user broke off, or that failed: a message would set it going again.
func (o *observation) settled() bool {
	return o.Kind == hook.Stop && o.Reason != "aborted" && o.Reason != "error"
}

func (o *observation) apply(st *state) {
	input := false
	if o.Kind == hook.Prompt && o.Session != "" && !o.Subagent {
		s := st.sessions.of(o.Session)
		if s.repeats(o.Input) {
			return
		}
		input = s.prompted(o.Input)
	}
	w := st.running()
	if w == nil {
		return
	}
	o.mine = o.mine && w.ID == o.watch && (w.Session == "" || w.Session == o.Session)
	switch {
	case w.expire(o.Time):
	case !o.mine:
	case input && w.Session != "":
		w.abandon(o.Time, api.StepRetire, "there is new input")
	case o.Kind == hook.SessionEnd:
		w.abandon(o.Time, StepStop, "its session ended")
	default:
		w.Session = st.sessions.of(o.Session).ID
		o.record(w)
	}
	if w.Ended != 0 {
		if o.abandoned = w; o.mine {
			o.notice = "Fabric's Foreman is no longer watching: " + w.Why + "."
		}
	}
}

func (o *observation) record(w *Watch) {
	if !counts(o.Kind) || o.afterTool() && !w.Evidence.first(o.Call) {
		return
	}
	w.Events++
	w.note(Event{Time: o.Time, What: string(o.Kind), Tool: o.Tool})
	if o.afterTool() {
		w.Evidence.saw(o.state)
	}
	w.Evidence.add(o.entry, o.Time, w.Limits)
	// At its last event, the plane is asked so that it can end the watch.
	o.due = o.settled() || o.afterTool() && o.CanTell() && (w.EachTurn || w.Events >= w.Limits.Events)
}
