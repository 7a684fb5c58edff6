package replay

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
)

func TestInterleavedBundlesAreCompiledOnce(t *testing.T) {
	dog := newWatchdog(patience)
	defer dog.close()
	export := fstest.MapFS{}
	b := newBlobs(export, dog)
	var compiled []*engine.Bundle
	for i := range 4 {
		blob := policy(engine.Files{fmt.Sprint(i, ".cedar"): ""}).Blob
		export[api.ExportBlob(blob.Digest)] = &fstest.MapFile{Data: blob.Data}
		compiled = append(compiled, must(b.bundle(t.Context(), blob.Digest)))
	}
	for i := range 3 * len(compiled) {
		if want := compiled[i%len(compiled)]; must(b.bundle(t.Context(), want.Blob.Digest)) != want {
			t.Fatalf("use %d compiled its bundle again", i)
		}
	}
}
