//go:build unix

package desktop

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/api"
)

func standInBanner(code string) presenter { return script{"/bin/sh", "-c", code}.present }

func TestAStandInBannerGetsItsTextAsData(t *testing.T) {
	t.Chdir(t.TempDir())
	b := Banner{Text: "it's \"$HOME\" `for` Zoë\nand more", Buttons: []string{"Stop", "Discard"}}
	i, err := show(t.Context(), b, standInBanner(`printf %s "$FABRIC_INPUT" >input; printf 'shown\npressed 2\npressed -1\npressed x\npressed 1\n'; sleep 600`))
	if err != nil {
		t.Fatal(err)
	}
	if label := next(t, i.Pressed()); label != "Discard" {
		t.Errorf("pressed %s", label)
	}
	i.Close()
	var got Banner
	data, _ := os.ReadFile("input")
	if err := api.Unmarshal(data, &got); err != nil || got.Text != b.Text || len(i.Lost()) > 0 {
		t.Errorf("it got %s (%v), or was lost when it was closed", data, err)
	}
}

func TestAStandInBannersExitIsItsLoss(t *testing.T) {
	t.Chdir(t.TempDir())
	i, err := show(t.Context(), Banner{}, standInBanner(`echo shown; until [ -e over ]; do sleep 0.02; done`))
	if err == nil {
		defer i.Close()
		err = os.WriteFile("over", nil, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	if err := next(t, i.Lost()); !strings.Contains(err.Error(), "sh ended") {
		t.Errorf("lost because %v", err)
	}
}

func TestAStandInBannerThatIsNeverShownIsAnError(t *testing.T) {
	if _, err := show(t.Context(), Banner{}, standInBanner(`echo no window server >&2`)); err == nil || !strings.Contains(err.Error(), "no window server") {
		t.Errorf("one that exits gives %v", err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := show(ctx, Banner{}, standInBanner(`sleep 600`)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("one that says nothing gives %v", err)
	}
}

func TestTheMacScriptAgainstAStandIn(t *testing.T) {
	node, err := exec.LookPath("node")
	if err != nil {
		t.Skip("node is not installed")
	}
	want := []string{
		"answering",
		"fronted frame {1 0 false 4 map[frame:1 scroll pane:1 text:1 unknown:1]}", "focused text",
		"used dialog", "fronted frame {2 1 true 3 map[entry:1 frame:1 push button:1]}", "focused entry",
		"silent", "answering", "focused entry", "left",
	}
	for _, denial := range []string{"", "-1743", "-25211"} {
		t.Setenv("STANDIN_DENIAL", denial)
		var got []string
		err := script{node, "testdata/standin.js", observeJXA}.observe(t.Context(), []string{"textedit"}, func(s Sight) {
			words := strings.TrimSpace(fmt.Sprint(s.Kind, " ", s.Role))
			if s.Kind == Fronted {
				words += fmt.Sprint(" ", s.Outline)
			}
			got = append(got, words)
		})
		if !errors.Is(err, errMacPermission) || !slices.Equal(got, want) {
			t.Errorf("denial %q: it ended with %v, after %q", denial, err, got)
		}
	}
}

func TestAStandInsOwnErrorIsNotQuoted(t *testing.T) {
	err := script{"/bin/sh", "-c", `echo "Can't get window hunter2" >&2`}.observe(t.Context(), nil, nil)
	if err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("it ended with %v", err)
	}
}
