//go:build unix

package blender_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
)

// BenchmarkCapture gives the processor's time that the add-on takes, in a scene of 10,000 objects with a mesh each.
func BenchmarkCapture(b *testing.B) {
	s := newStudio(b, `cube = bpy.data.objects["Cube"]
for i in range(10000):
    bpy.context.collection.objects.link(ob := bpy.data.objects.new(f"{i:05}", cube.data.copy()))
    ob.location.x = 1000 + i`)
	s.Script(prelude + `
import json, time
watch, costs = fabric_capture.watch, {}
def cost(act, times=1):
    began = time.thread_time()
    for _ in range(times): act()
    return (time.thread_time() - began) / times
costs["%core/no-session"] = 100 * cost(watch.tick, 1000) / watch.IDLE_SECONDS`)
	s.record()
	s.Script(`capture = watch.watch.capture
costs["%core/idle"] = 100 * cost(watch.tick, 1000) / watch.TICK_SECONDS
costs["ms/start"] = 1000 * cost(lambda: capture.open(unsaved=False))
costs["ms/export"] = 1000 * cost(capture.finish)
timing = []
handlers = bpy.app.handlers.depsgraph_update_post
inner = handlers[-1]
handlers[-1] = lambda *given: timing.append(1000 * cost(lambda: inner(*given)))
do(O.transform.translate, value=(1, 0, 0)); bpy.context.view_layer.update()
costs["ms/action"] = sum(timing)
for ob in D.objects: ob.location.y += 1
bpy.context.view_layer.update()
costs["ms/drag-of-all"] = timing[-1]
handlers[-1] = inner
json.dump(costs, open(art("costs.json"), "w"))`)
	data, err := os.ReadFile(filepath.Join(s.art, "costs.json"))
	must(b, err)
	var costs map[string]float64
	must(b, api.Unmarshal(data, &costs))
	for unit, cost := range costs {
		b.ReportMetric(cost, unit)
	}
	b.ReportMetric(0, "ns/op")
}
