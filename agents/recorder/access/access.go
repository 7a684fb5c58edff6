// Package access is a recording's source of context: where a person turned, and that something was used, in the
// applications that they listed. It keeps roles, counts and ids, and is never given a name, a value or a position.
package access

import (
	"context"
	"maps"
	"reflect"
	"slices"

	"github.com/fabric-intelligence/fabric/agents/desktop"
	"github.com/fabric-intelligence/fabric/agents/recorder/feed"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
)

// The causes of each condition.
const (
	unseen = "it has not appeared on the desktop's accessibility service; start it, though one that draws its own controls never does"
	silent = "it has stopped answering accessibility; wait for it, or start it again"
	died   = "it ended after it stopped answering; start it again"
	closed = "it is no longer running"
)

var kinds = map[desktop.Kind]observe.Kind{desktop.Fronted: observe.Snapshot, desktop.Focused: observe.Focus, desktop.Used: observe.Used}

// Watch blocks until ctx ends. If the permission is lost it drops what it has queued, and does not look again.
func Watch(ctx context.Context, q *feed.Queue, applications []string) {
	watch(ctx, q, applications, desktop.Observe)
}

func watch(ctx context.Context, q *feed.Queue, applications []string, observer desktop.Observer) {
	w := watcher{q: q, conditions: map[string]observe.Condition{}, answering: map[string]map[string]bool{}}
	for _, application := range applications {
		w.answering[application] = map[string]bool{}
		w.report(application, observe.Waiting, unseen)
	}
	if err := observer(ctx, applications, w.saw); err != nil {
		q.Drop(observe.Accessibility)
		for _, application := range applications {
			q.Put(observe.Reporting(application, observe.Accessibility, observe.Failed, err.Error()))
		}
		<-ctx.Done()
		return
	}
	for _, application := range applications {
		if w.conditions[application] == observe.Working {
			w.report(application, observe.Ended, "")
		}
	}
}

type watcher struct {
	q          *feed.Queue
	conditions map[string]observe.Condition
	// answering says, for each instance of each application, whether it is.
	answering map[string]map[string]bool
	last      desktop.Sight
}

func (w *watcher) saw(s desktop.Sight) {
	if kind, ok := kinds[s.Kind]; ok {
		w.put(kind, s)
		return
	}
	instances := w.answering[s.Application]
	answered := instances[s.Instance]
	if instances[s.Instance] = s.Kind == desktop.Answering; s.Kind == desktop.Left {
		delete(instances, s.Instance)
	}
	switch {
	case slices.Contains(slices.Collect(maps.Values(instances)), false):
		w.report(s.Application, observe.Failed, silent)
	case len(instances) > 0:
		w.report(s.Application, observe.Working, "")
	case answered:
		w.report(s.Application, observe.Ended, closed)
	default:
		w.q.Put(observe.Reporting(s.Application, observe.Accessibility, observe.Failed, died))
	}
}

// put passes over a repeat, since toolkits say most things twice.
func (w *watcher) put(kind observe.Kind, s desktop.Sight) {
	if reflect.DeepEqual(s, w.last) {
		return
	}
	w.last = s
	o := observe.Observation{
		Application: s.Application, Source: observe.Accessibility, Kind: kind,
		Subject: observe.Subject{Type: s.Role, ID: w.q.ID(string(observe.Accessibility), s.Instance, s.Object)},
	}
	if kind == observe.Snapshot {
		o.State, _ = api.Canonical(s.Outline) // It is only counts.
	}
	w.q.Put(o)
}

func (w *watcher) report(application string, condition observe.Condition, cause string) {
	if w.conditions[application] != condition {
		w.conditions[application] = condition
		w.q.Put(observe.Reporting(application, observe.Accessibility, condition, cause))
	}
}
