package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/search/terms"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// excerptLines of a hit are shown, unless the whole is asked for. A long line counts as several.
const excerptLines = 4

var (
	padding = regexp.MustCompile(`(\S) {2,}`)
	// stretch is a line or, of a long one, as much as ends a word.
	stretch = regexp.MustCompile(`(?m).{1,300}(?:$| )|.{1,300}`)
)

func modeText(mode, why string) string { return mode + when(why != "", ": "+why) }

// searching builds a command that prints what a search found.
func (a *app) searching(short string, s *api.Search, search func(*api.Client, context.Context, api.Search, any) error) *cobra.Command {
	var whole bool
	cmd := a.asUser("search QUERY ...", short, func(ctx context.Context, u *user.User, args []string) (err error) {
		if s.K < 1 || s.K > 1000 {
			return api.Invalidf("-k is from 1 to 1000")
		}
		var found record.Found
		if s.Query, err = textOf(args); err == nil {
			err = search(u.Client, ctx, *s, &found)
		}
		if err != nil {
			return err
		}
		for i, hit := range found.Hits {
			a.sayHit(fmt.Sprint(i+1, "."), hit, when(!whole, s.Query))
		}
		if len(found.Hits) == 0 {
			a.say("Nothing was found.")
			a.sayCollections(ctx, u, s.Collection)
		}
		if len(found.Unmatched) > 0 && len(found.Hits) > 0 {
			a.say("Nothing has the words: %s", strings.Join(found.Unmatched, ", "))
		}
		a.say("Search is %s.", modeText(found.Mode, found.Why))
		if found.Pending > 0 {
			a.say("Still being indexed: %s.", count(found.Pending, "source"))
		}
		return a.emit(found)
	})
	cmd.Flags().IntVarP(&s.K, "hits", "k", 10, "how many passages")
	cmd.Flags().BoolVar(&s.Lexical, "lexical", false, "go by the words alone, and ask no model")
	cmd.Flags().BoolVar(&whole, "whole", false, "print each passage whole")
	return cmd
}

// sayCollections lists them, if one that was asked for has no source.
func (a *app) sayCollections(ctx context.Context, u *user.User, asked string) {
	var view record.KnowledgeView
	if asked != "" && u.Knowledge(ctx, &view) == nil && view.Collections[strings.ToLower(asked)] == 0 {
		a.say("No source is in the collection %s. There are: %s.", asked, cmp.Or(strings.Join(slices.Sorted(maps.Keys(view.Collections)), ", "), "none"))
	}
}

func (a *app) searchKnowledge() *cobra.Command {
	var s api.Search
	cmd := a.searching("Find the passages that best match some words", &s, (*api.Client).SearchKnowledge)
	cmd.Long = cmd.Short + ".\n\nNothing in a query is an operator. Put -- before one that starts with a dash."
	cmd.Flags().StringVar(&s.Collection, "collection", "", "only sources in this one")
	cmd.Flags().BoolVar(&s.Follow, "follow", false, "add passages about what the log links to the tickets, files and capabilities that it names")
	return cmd
}

// sayHit prints a passage: whole, or the lines that best match a query.
func (a *app) sayHit(mark string, hit record.Retrieved, query string) {
	a.say("%s %s", mark, phrases(hit.Source, hit.Place))
	a.say("   %s", phrases(cmp.Or(hit.Heading, hit.Title), fmt.Sprintf("score %.2f", hit.Score), hit.Trust, when(hit.Standing != "normal", hit.Standing),
		when(hit.Degraded, "degraded"), labelled("also in", strings.Join(hit.Also, ", ")), labelled("via", strings.Join(hit.Via, " → "))))
	if query == "" {
		a.quote(hit.Text)
	} else {
		a.quote(excerpt(hit.Text, query))
	}
}

// excerpt returns the lines of a text that have most of a query's words.
func excerpt(text, query string) string {
	lines := stretch.FindAllString(padding.ReplaceAllString(text, "$1 "), -1)
	q, best, most := terms.Parse(query), 0, 0
	for start := range lines {
		if n := len(q.Found(strings.Join(lines[start:min(len(lines), start+excerptLines)], "\n"))); n > most {
			best, most = start, n
		}
	}
	end := min(len(lines), best+excerptLines)
	return when(best > 0, "… ") + strings.Join(lines[best:end], "\n") + when(end < len(lines), " …")
}

func (a *app) askKnowledge() *cobra.Command {
	var q api.Question
	var budget bool
	cmd := a.asUser("ask QUESTION ...", "Answer from the sources and memories, with citations, or say that it is not known", func(ctx context.Context, u *user.User, args []string) (err error) {
		if q.Question, err = textOf(args); err != nil {
			return err
		}
		weaving := q.Conversation != ""
		if q.Conversation, err = conversationID(ctx, u, q.Conversation); err != nil {
			return err
		}
		var result struct {
			record.Advice
			Conversation string `json:"conversation,omitzero"`
		}
		if err := u.AskKnowledge(ctx, q, &result.Advice); err != nil {
			return err
		}
		a.sayAdvice(result.Advice, q.Question)
		if len(result.Passages) == 0 {
			a.sayCollections(ctx, u, q.Collection)
		}
		if budget {
			a.sayWindow(result.Context)
		}
		if weaving {
			if result.Conversation, err = a.weaveIn(ctx, u, q, result.Advice); err != nil {
				return err
			}
		}
		return a.emit(result)
	})
	cmd.Long = cmd.Short + ".\n\nWith no model it gives the passages. A gap exits 0 too; --json has the outcome."
	cmd.Flags().StringVar(&q.Collection, "collection", "", "only sources in this one")
	cmd.Flags().StringVar(&q.Conversation, "weave", "", "go on with a `CONVERSATION`, or begin one with new")
	cmd.Flags().BoolVar(&q.Local, "local", false, "use no cloud model, whatever the mode")
	cmd.Flags().BoolVar(&budget, "budget", false, "show how the model's window was spent")
	return cmd
}

func (a *app) sayAdvice(advice record.Advice, question string) {
	switch {
	case advice.Withheld:
		a.say("No answer: %s. Read the passages, or use a stronger model.", advice.Why)
	case advice.Outcome == record.Answered:
		a.quote(advice.Answer)
		a.say("— %s%s", phrases(fmt.Sprintf("%s (%s)", advice.Model, advice.Location), "call "+advice.Call), when(advice.Why != "", "; "+advice.Why))
	case advice.Outcome == record.Gap:
		a.say("Not known: %s.", advice.Why)
	default:
		a.say("These are the best passages. There is no answer, since %s.", advice.Why)
	}
	if len(advice.Unmatched) > 0 && advice.Outcome != record.Answered {
		a.say("Nothing has the words: %s", strings.Join(advice.Unmatched, ", "))
	}
	shown := map[string]int{record.OnlyPassages: 5, record.Gap: 3}[advice.Outcome]
	for i, hit := range advice.Passages {
		if advice.Outcome == record.Gap && i == 0 {
			a.say("The nearest passages:")
		}
		if i < shown || slices.Contains(advice.Citations, i+1) {
			a.sayHit(fmt.Sprintf("[%d]", i+1), hit, question)
		}
	}
}

func (a *app) sayWindow(use record.WindowUse) {
	tokens := func(t record.Tokens) string { return fmt.Sprint(when(!t.Exact, "~"), t.Count) }
	portion := func(p record.Portion) string {
		return fmt.Sprint(p.Items) + when(p.Items > 0, " ("+tokens(p.Tokens)+")")
	}
	rows := [][]string{{"ITEMS (TOKENS)", "CANDIDATE", "SELECTED", "INJECTED", "DEFERRED"}}
	for _, s := range use.Sections {
		rows = append(rows, []string{s.Name, portion(s.Candidate), portion(s.Selected), portion(s.Injected), portion(s.Deferred)})
	}
	a.table(rows...)
	a.say("The prompt has %s tokens of a window of %d, with %d reserved for the answer. ~ is an estimate.", tokens(use.Prompt), use.Window, use.Reserved)
}
