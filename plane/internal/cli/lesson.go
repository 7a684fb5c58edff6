package cli

import (
	"context"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func (a *app) lesson() *cobra.Command {
	list := a.asUser("list", "List the lessons", func(ctx context.Context, u *user.User, _ []string) error {
		return a.list(ctx, u, record.KindLesson, "", false)
	})
	on := func(use, short string, f func(context.Context, *user.User, record.LessonView) error) *cobra.Command {
		cmd := a.asUser(use, short, func(ctx context.Context, u *user.User, args []string) error {
			var l record.LessonView
			if err := u.Get(ctx, record.KindLesson, args[0], &l); err != nil {
				return err
			}
			return f(ctx, u, l)
		})
		cmd.ValidArgsFunction = a.completeIDs(record.KindLesson, "")
		return cmd
	}
	return noun("lesson", "Judge the cloud answers that a workspace has chosen to keep", list,
		on("show ID", "Show a lesson, and what its validators say", a.sayLesson),
		on("promote ID", "Let a lesson count for its model, and advise local ones", func(ctx context.Context, u *user.User, l record.LessonView) error {
			return a.decided(u.Ask(ctx, api.PromoteLesson{Lesson: l.ID}))
		}),
		on("dismiss ID", "End a lesson", func(ctx context.Context, u *user.User, l record.LessonView) error {
			return a.decided(u.Ask(ctx, api.DismissLesson{Lesson: l.ID}))
		}),
	)
}

func (a *app) sayLesson(_ context.Context, _ *user.User, l record.LessonView) error {
	a.say("%s: lesson %s, from %s in the lane %s", l.State, l.ID, l.Model, l.Lane)
	a.fields([]string{"asked by", l.Principal + ", " + minute(l.Since)}, []string{"marked", l.Mark}, []string{"judged by", l.Judge})
	if l.Erased {
		a.say("  its content was erased")
		return a.emit(l)
	}
	for _, name := range slices.Sorted(maps.Keys(l.Checks)) {
		a.say("  %s %s", map[bool]string{true: "✓", false: "✗"}[l.Checks[name]], name)
	}
	for _, part := range [][2]string{{"Question", l.Question}, {"Answer", l.Answer}} {
		a.say("%s:", part[0])
		a.quote(part[1])
	}
	return a.emit(l)
}
