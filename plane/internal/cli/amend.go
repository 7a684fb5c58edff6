package cli

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// amend adds to the rows of a listing what only other records can say.
func amend(ctx context.Context, u *user.User, kind string, items []api.JSON, rows [][]string) error {
	cell := func(i int, column string) *string { return &rows[i][slices.Index(listings[kind].head, column)] }
	switch kind {
	case record.KindRequest:
		places, read := map[string]user.Places{}, 0
		return each(items, func(i int, r record.Request) error {
			if r.State != record.Held || r.Requester != api.Plane || read == maxViews {
				return nil
			}
			read++
			held, err := u.Held(ctx, r.ID)
			if step := held.Step(); step.Run != "" {
				if places[step.Run] == nil {
					places[step.Run] = placesOf(ctx, u, step.Run)
				}
				about := cell(i, "ABOUT")
				*about = phrases(fmt.Sprintf("run %s, node %s", step.Run, places[step.Run].Of(step)), labelled("asks:", step.Cause), when(step.Cause == "", *about))
			}
			return err
		})
	case record.KindCase:
		revoked, err := u.Revoked(ctx)
		if err != nil {
			return err
		}
		return each(items, func(i int, c record.Case) error {
			*cell(i, "STATE") += when(revoked[c.Judgment], " (revoked)")
			return nil
		})
	case record.KindCasebook:
		revoked, err := u.Revoked(ctx)
		if err != nil {
			return err
		}
		return each(items, func(i int, b record.Casebook) error {
			*cell(i, "FAULTS") = strconv.Itoa(len(slices.DeleteFunc(b.Faults, func(judgment api.Digest) bool { return revoked[judgment] })))
			return nil
		})
	}
	return nil
}

func each[T any](items []api.JSON, f func(i int, value T) error) error {
	for i, item := range items {
		var value T
		if err := json.Unmarshal(item, &value); err != nil {
			return err
		}
		if err := f(i, value); err != nil {
			return err
		}
	}
	return nil
}
