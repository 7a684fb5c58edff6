package desktop

import (
	"context"
	"os"
	"testing"
	"time"
)

func TestRealIndicator(t *testing.T) {
	if os.Getenv("FABRIC_TEST_DESKTOP") == "" {
		t.Skip("opt-in: set FABRIC_TEST_DESKTOP to the name of an application, and be at the screen")
	}
	i, err := Show(t.Context(), Banner{Text: "This is a test of Fabric's indicator. Press Stop.", Buttons: []string{"Other", "Stop"}})
	if err != nil {
		t.Fatal(err)
	}
	defer i.Close()
	if label := next(t, i.Pressed()); label != "Stop" || len(i.Lost()) > 0 {
		t.Errorf("pressed %s, or it was lost", label)
	}
}

func TestRealAccessibility(t *testing.T) {
	application := os.Getenv("FABRIC_TEST_DESKTOP")
	if application == "" {
		t.Skip("opt-in: set FABRIC_TEST_DESKTOP to the name of an application, and be at the screen")
	}
	t.Logf("switch to %s, and open a dialog in it", application)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	awaited := map[Kind]bool{Answering: true, Fronted: true, Focused: true, Used: true}
	err := Observe(ctx, []string{application}, func(s Sight) {
		t.Logf("%+v", s)
		if delete(awaited, s.Kind); len(awaited) == 0 {
			cancel()
		}
	})
	if err != nil || len(awaited) > 0 {
		t.Errorf("it ended with %v, without %v", err, awaited)
	}
}

func next[T any](t *testing.T, c <-chan T) (v T) {
	t.Helper()
	select {
	case v = <-c:
	case <-time.After(time.Minute):
		t.Fatal("nothing came in a minute")
	}
	return v
}
