package server

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// newRecoveries returns a counter that is there from the start, since an alert on one that appears misses its first rise.
func newRecoveries(metrics *prometheus.Registry) prometheus.Counter {
	return promauto.With(metrics).NewCounter(prometheus.CounterOpts{
		Name: "fabric_recovery_key_uses_total", Help: "Requests made with a recovery key, allowed or not, since this plane started.",
	})
}

// alarm tells whoever runs the plane of each use of a workspace's recovery key.
func (p *Plane) alarm(w *transition.Workspace) {
	w.Follow(func(e *api.Entry) {
		if e.Principal == api.Recovery {
			p.recoveries.Inc()
			what := "THE RECOVERY KEY WAS USED"
			if e.Verdict != api.Allow {
				what = "A REQUEST WITH THE RECOVERY KEY WAS REFUSED"
			}
			w.Log.Warn(what, "action", e.Action, "verdict", e.Verdict, "decision", e.Index)
		}
	})
}
