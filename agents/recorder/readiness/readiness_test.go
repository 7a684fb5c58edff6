package readiness_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/agents/provider/perforce"
	"github.com/fabric-intelligence/fabric/agents/recorder/feed"
	"github.com/fabric-intelligence/fabric/agents/recorder/readiness"
	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/agents/worker/setups"
	"github.com/fabric-intelligence/fabric/api"
)

// perforceStandIn has the root game in its workspace, and fails for the root broken.
type perforceStandIn struct{}

func (perforceStandIn) Name() string                           { return perforce.Name }
func (perforceStandIn) Health(context.Context) (string, error) { return "stand-in", nil }

func (perforceStandIn) Check(context.Context, string, provider.Call, api.JSON, provider.Reader) error {
	return nil
}

func (perforceStandIn) Perform(_ context.Context, call provider.Call, _ provider.Files) (any, error) {
	switch arguments := string(call.Arguments); {
	case strings.Contains(arguments, "game:."):
		return api.JSON(`{"have":7,"head":9,"behind":2,"total":1,"opened":[{"path":"game:a.psd","action":"edit","change":0,"behind":false,"unresolved":false}]}`), nil
	case strings.Contains(arguments, "broken:."):
		return nil, errors.New("a.psd is unwell")
	}
	return nil, fmt.Errorf("it %w", perforce.ErrOutside)
}

func TestOnlyCountsAreKeptAndAbsenceIsSilence(t *testing.T) {
	family := provider.Family{Name: perforce.Name, Open: func(provider.Setup) (provider.Provider, error) { return perforceStandIn{}, nil }}
	home := t.TempDir()
	if err := setups.Home(home).Save(family, perforce.Name, struct{}{}); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		root, folder string
		forbidden    bool
		want         string
	}{
		{root: "art"},
		{root: "game", want: `perforce {"have":7,"behind":2,"head":9,"total":1,"when":"start"}; perforce ended`},
		{root: "game", folder: ".git", forbidden: true},
		{root: "broken", want: "perforce failed"},
		{root: "art", folder: "site/.git", want: "git waiting"},
	} {
		dir, q := t.TempDir(), feed.New(func() api.Time { return 1 }, nil)
		if err := os.MkdirAll(filepath.Join(dir, c.folder), 0o700); err != nil {
			t.Fatal(err)
		}
		readiness.Checker{
			Home: home, Options: worker.Options{Families: []provider.Family{family}},
			Roots: []worker.Root{{Name: c.root, Dir: dir}}, Allows: func(string) bool { return !c.forbidden },
		}.Look(t.Context(), q, "start")
		var got []string
		events, _ := q.Take()
		for _, e := range events {
			says := string(e.State)
			if e.Report != nil {
				says = string(e.Report.Condition)
			}
			if got = append(got, e.Application+" "+says); e.Check() != nil || e.Report != nil && strings.Contains(e.Report.Cause, "a.psd") {
				t.Errorf("%+v may not be kept: %v", e, e.Check())
			}
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
