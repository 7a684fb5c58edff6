package commission

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // a schedule names its zone, which the plane's machine may not know

	"github.com/robfig/cron/v3"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/sources"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// An attempt is the last time in a schedule that came, with the refusal of its run, if any.
type attempt struct {
	slot    api.Time
	refusal *api.Entry
}

// trigger returns the job that starts a commission's runs from its schedule or its query.
func (m *Monitor) trigger(name string) func(context.Context) (api.Time, error) {
	var last attempt
	return func(ctx context.Context) (again api.Time, err error) {
		c, err := m.Find(ctx, name)
		switch {
		case err != nil:
		case c.Scope.Query != "":
			err = m.query(ctx, c)
		default:
			again, err = m.schedule(ctx, c, &last)
		}
		m.mu.Lock()
		if delete(m.problems, name); err != nil {
			m.problems[name] = err.Error()
		}
		m.mu.Unlock()
		return cmp.Or(again, m.nextProbe(ctx)), err
	}
}

// schedule starts a run if one is due, and returns when the next is. Times that were missed make one run between them.
func (m *Monitor) schedule(ctx context.Context, c record.CommissionView, last *attempt) (api.Time, error) {
	schedule, err := parseSchedule(c.Scope.Schedule)
	if err != nil {
		return 0, err
	}
	now, due := m.workspace.Now(), next(schedule, max(c.Slot, last.slot))
	if now < due {
		return due, nil
	}
	slot := due
	if next(schedule, due) <= now {
		slot = now
	}
	if last.refusal == nil || !m.workspace.Unchanged(ctx, last.refusal) {
		result, err := m.workspace.Once(ctx, fmt.Sprint("schedule ", c.Seal, " ", due), func() (api.Action, error) {
			return api.StartRun{Commission: c.ID, Slot: slot}, nil
		})
		if err != nil {
			return 0, err
		}
		if last.refusal = nil; result.Verdict == api.Deny && result.Failure == "" {
			last.refusal = result.Entry
		}
	}
	last.slot = slot
	return next(schedule, slot), nil
}

// query starts a run for each ticket that has had none. One that is refused is
// asked about again when it changes, and otherwise once an hour.
func (m *Monitor) query(ctx context.Context, c record.CommissionView) error {
	w := m.workspace
	issues, err := m.sources.Search(ctx, c.Scope.Query)
	problems := []error{err}
	for _, issue := range issues {
		claim, claimErr := transition.Get[record.Claim](ctx, w, c.ID+"/"+sources.Identity(issue))
		latest, latestErr := transition.Get[record.Commission](ctx, w, c.ID)
		workspace, err := transition.Get[record.Workspace](ctx, w, w.Name)
		if err := cmp.Or(claimErr, latestErr, err); err != nil || latest.State != record.Active || latest.Used >= latest.Runs || workspace.Stop != nil {
			return summary(append(problems, err))
		}
		if claim.Version != 0 {
			continue
		}
		key := fmt.Sprint("query ", c.Seal, c.Since, " ", issue.ID, " ", issue.Updated, " ", w.Now().Std().Truncate(time.Hour).Unix())
		result, err := w.Once(ctx, key, func() (api.Action, error) { return api.StartRun{Commission: c.ID, Ticket: issue.Key}, nil })
		if err == nil && result.Verdict != api.Allow {
			err = fmt.Errorf("%s was refused (%s); see fabric why %d", issue.Key, cmp.Or(result.Causes()[0].Detail, result.Causes()[0].ID), result.Index)
		}
		problems = append(problems, err)
	}
	return summary(problems)
}

// summary joins the first few errors, a line each, and counts the rest.
func summary(errs []error) error {
	const shown = 10
	if errs = slices.DeleteFunc(errs, func(err error) bool { return err == nil }); len(errs) > shown {
		errs = append(errs[:shown], fmt.Errorf("and %d more", len(errs)-shown))
	}
	return errors.Join(errs...)
}

func parseSchedule(text string) (cron.Schedule, error) {
	// The plane's own zone would differ between machines.
	if zone, _, _ := strings.Cut(text, " "); zone == text || !strings.HasPrefix(zone, "CRON_TZ=") {
		text = "CRON_TZ=UTC " + text
	}
	schedule, err := cron.ParseStandard(text)
	if err != nil {
		return nil, fmt.Errorf(`schedule: %w; give five cron fields, as "0 2 * * *", or "@every 15m"`, err)
	}
	if schedule.Next(time.Now()).IsZero() {
		return nil, errors.New("schedule: that time never comes")
	}
	return schedule, nil
}

func next(schedule cron.Schedule, after api.Time) api.Time { return api.At(schedule.Next(after.Std())) }
