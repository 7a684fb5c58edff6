package crash

import (
	"testing"

	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// One agent process outlives every plane, and finds each at its new address by itself.
func TestKillingThePlaneAtEachStepOfTheAgent(t *testing.T) {
	eachStore(t, func(w *world) {
		s := w.workstation("")
		var ids []string
		for _, step := range worker.Steps {
			target := string(step) + ".png"
			id := w.hold(resize(target))
			release := s.runTo(step, id)
			w.kill()
			w.serve()
			release()
			w.wrote(id, target)
			ids = append(ids, id)
		}
		w.works("after.png")
		x := w.verify()
		for i, step := range worker.Steps {
			s.performed(string(step)+".png", 1)
			x.went(ids[i], straight)
		}
	})
}

// The plane decides a request again within a millisecond or so of its approval. To keep a
// kill between the two, the store refuses that second commit until the plane is dead.
func TestKillingThePlaneBetweenAnApprovalAndItsConsequence(t *testing.T) {
	eachStore(t, func(w *world) {
		w.kill()
		w.execute(`CREATE TRIGGER stall BEFORE UPDATE ON records WHEN NEW.state = 'granted' BEGIN SELECT RAISE(ABORT, 'stalled'); END`,
			`ALTER TABLE records ADD CONSTRAINT stall CHECK (state <> 'granted') NOT VALID`)
		w.serve()
		s := w.workstation("")
		id := w.hold(resize("a.png"))
		approval, err := w.approval(id)
		w.must(err)
		approved := w.decide(w.client("reviewer"), approval, api.Allow)
		var r record.RequestView
		w.must(w.client("admin").Get(w.ctx, record.KindRequest, id, &r))
		if r.State != record.Approved {
			w.Fatalf("the request is %s, though that could not be committed", r.State)
		}

		w.kill()
		s.performed("a.png", 0)
		w.execute(`DROP TRIGGER stall`, `ALTER TABLE records DROP CONSTRAINT stall`)
		w.serve()
		w.granted(id)
		w.wrote(id, "a.png")
		s.performed("a.png", 1)
		x := w.verify()
		x.holds(approved)
		x.went(id, straight)
	})
}
