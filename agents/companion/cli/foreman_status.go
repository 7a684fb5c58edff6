package cli

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/agents/companion/foreman"
	"github.com/fabric-intelligence/fabric/agents/companion/home"
	"github.com/fabric-intelligence/fabric/api"
)

func (a *app) watchStatus() *cobra.Command {
	return &cobra.Command{
		Use:   "status",
		Short: "Show the watch that runs, or the last: its goal, checks, step and events",
		Args:  cobra.NoArgs,
		RunE: a.atHome(func(ctx context.Context, h home.Home, _ []string) error {
			s, err := foreman.Look(ctx, h)
			if err != nil {
				return err
			} else if s == nil {
				return a.Say(s, "No watch has run here; see `fabric-code foreman start --help`.")
			}
			return a.Print(s, watchRows(s)...)
		}),
	}
}

func watchRows(s *foreman.Status) (rows [][]string) {
	add := func(label, text string) {
		for line := range strings.Lines(text) {
			rows, label = append(rows, []string{label, strings.ReplaceAll(strings.TrimRight(line, "\n"), "\t", "  ")}), ""
		}
	}
	state := "running"
	if s.Ended != 0 {
		state = "ended"
	} else if s.Session == "" {
		state = "waiting, since no hook has reported work in this repository yet"
	}
	add("watch", state)
	add("repository", s.Root)
	add("goal", s.Goal)
	for i, check := range s.Checks {
		add(fmt.Sprint("check ", i+1), check)
	}
	add("instructions", s.Instructions)
	add("assessor", fmt.Sprintf("%s (%s), through %s", s.Assessor.Model, s.Assessor.Location, s.Server))
	add("used", fmt.Sprintf("%s of %s, %d of %d assessments, %d of %d events, %d of %d tokens",
		min(cmp.Or(s.Ended, api.At(time.Now())).Sub(s.Since).Truncate(time.Second), s.Limits.Lifetime.Duration()), s.Limits.Lifetime.Duration(),
		s.Assessments, s.Limits.Assessments, s.Events, s.Limits.Events, s.Tokens, s.Limits.Tokens))
	if s.Step != "" {
		add("step", s.Step+": "+s.Why)
	}
	add("message", s.Message)
	if s.Probabilities != nil {
		var lines []string
		for field, p := range reflect.ValueOf(*s.Probabilities).Fields() {
			lines = append(lines, fmt.Sprintf("%.2f %s", p.Float(), field.Tag.Get("json")))
		}
		add("probabilities", strings.Join(lines, "\n"))
	}
	var events []string
	for _, e := range s.History {
		line := strings.TrimSpace(fmt.Sprintf("%s %s %s", e.Time.Std().Local().Format(time.TimeOnly), e.What, e.Tool))
		if e.Decision != 0 {
			line += fmt.Sprintf(" (decision %d)", e.Decision)
		}
		events = append(events, line)
	}
	add("events", strings.Join(events, "\n"))
	return rows
}
