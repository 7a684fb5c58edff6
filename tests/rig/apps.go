package rig

import (
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// Apps is a serving plane with one admin, whose policy has the apps in tests/testdata.
type Apps struct {
	*Home
	Plane *Process
	// Policy is the folder that it was founded with. Token is that of the service backend.
	Policy, Token string
}

// ServeApps founds a plane under the solo profile, and starts it.
func ServeApps(tb testing.TB, database string) *Apps {
	tb.Helper()
	base := tb.TempDir()
	a := &Apps{Home: &Home{Dir: filepath.Join(base, "home"), tb: tb}, Policy: filepath.Join(base, "policy")}
	a.Fabric("policy", "export", a.Policy, "--profile", "solo").Exits(0)
	if err := os.CopyFS(filepath.Join(a.Policy, "apps"), os.DirFS(filepath.Join(Root(), "tests", "testdata", "apps"))); err != nil {
		tb.Fatal(err)
	}
	var printed struct {
		Invitations []map[string]string `json:"invitations"`
		Token       string              `json:"token"`
	}
	a.Fabric("init", "--json", "--policy", a.Policy, "--database", database).Exits(0).JSON(&printed)
	a.Plane = a.Serve()
	a.Fabric("join", a.Plane.URL, printed.Invitations[0]["invitation"]).Exits(0)
	a.Fabric("token", "create", "backend", "--json").Exits(0).JSON(&printed)
	a.Token = printed.Token
	return a
}

// An OPA is a stock `opa run --server`.
type OPA struct {
	*Process
	// Address is where it listens, and Log the file of its standard error.
	Address, Log string
}

// ServeOPA starts one with a token in its environment, and returns once it listens.
func ServeOPA(tb testing.TB, token string, args ...string) *OPA {
	tb.Helper()
	check := func(err error) {
		if err != nil {
			tb.Fatal(err)
		}
	}
	program := Need(tb, "opa")
	free, err := net.Listen("tcp", "127.0.0.1:0")
	check(err)
	o := &OPA{Address: free.Addr().String(), Log: filepath.Join(tb.TempDir(), "opa.log")}
	check(free.Close())
	log, err := os.Create(o.Log)
	check(err)
	defer log.Close()
	cmd := exec.CommandContext(tb.Context(), program,
		append([]string{"run", "--server", "--addr", o.Address, "--skip-version-check", "--log-level", "error"}, args...)...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "FABRIC_TOKEN="+token), log
	o.Process = Start(tb, cmd)
	o.Await(tb, "listen", func() bool {
		response, err := http.Get("http://" + o.Address + "/health")
		return err == nil && response.Body.Close() == nil
	})
	return o
}

// Await fails the test, with OPA's log, unless it comes to have done something.
func (o *OPA) Await(tb testing.TB, what string, done func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			log, _ := os.ReadFile(o.Log)
			tb.Fatalf("opa did not %s:\n%s", what, log)
		}
	}
}
