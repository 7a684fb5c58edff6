package control

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

func TestASandboxExpiresByThePlanesClockUnlessItHasARun(t *testing.T) {
	expires := api.At(time.Now().Add(1000 * time.Hour))
	for name, run := range map[string]string{"unused": "", "used at the last moment": "RUN"} {
		t.Run(name, func(t *testing.T) {
			// The stand-in plane's time runs out while the first watch is open, which it never answers.
			var late atomic.Bool
			plane := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				now, sandbox := expires.Add(-300*time.Millisecond), record.Sandbox{State: record.Controlled, Attestation: api.DigestOf(nil), Expires: expires}
				if late.Load() {
					now, sandbox.Run = expires, run
				}
				var reply any = api.Info{Time: now}
				if r.URL.Query().Has("after") {
					late.Store(true)
					<-r.Context().Done()
				} else if strings.Contains(r.URL.Path, "/records/") {
					reply = sandbox
				}
				data, _ := api.Marshal(reply)
				_, _ = w.Write(data)
			}))
			defer plane.Close()
			got, err := awaitRun(t.Context(), func(ctx context.Context, request func(context.Context, *api.Client) error) error {
				token := func(context.Context) (string, error) { return "stand-in", nil }
				err := request(ctx, &api.Client{Server: plane.URL, Workspace: api.Default, Token: token})
				if err != nil && ctx.Err() == nil {
					t.Fatal(err) // or it would be asked again for ever
				}
				return err
			}, "box")
			if e, _ := errors.AsType[ending](err); got != run || (e.kind == Expired) != (run == "") {
				t.Errorf("awaitRun = %q, %v", got, err)
			}
		})
	}
}
