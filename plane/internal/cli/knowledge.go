package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func (a *app) knowledge() *cobra.Command {
	cmd := noun("knowledge", "Keep a workspace's documents, search them, and ask about them",
		a.addSources(), a.addNote(), a.searchKnowledge(), a.askKnowledge(), a.listSources(),
		a.onSource("show SOURCE", "Show a source, and what was read of it", a.showSource), a.amendSources(), a.removeSources(),
		a.knowledgeStatus(), a.tend(api.JobRefresh, "Fetch the remote sources now, and index what has changed"),
		a.tend(api.JobRebuild, "Make the whole index again; if anything fails, the old one stays"),
		a.tend(api.JobAudit, "Embed a sample again, to see whether the model has changed"),
		a.vouch(), a.onSource("verify SOURCE", "Ask whether a source is authoritative for you; exit 3 if it is not", a.verifySource), a.lineage())
	cmd.Long = cmd.Short + ".\n\nA SOURCE is an id, an address, a label that only one has, or the path of a file that was added without --root."
	return cmd
}

// onSource builds a command about one.
func (a *app) onSource(use, short string, run func(context.Context, *user.User, record.Source) error) *cobra.Command {
	return a.asUser(use, short, func(ctx context.Context, u *user.User, args []string) error {
		found, err := u.Sources(ctx, args[0])
		if err != nil {
			return err
		}
		if len(found) > 1 {
			return api.Invalidf("%.200q is %s, such as %s; give one's id or address", args[0], count(len(found), "source"), found[0].Address)
		}
		return run(ctx, u, found[0])
	})
}

// onSources asks for something about each that the arguments name, and stops at the first that is not allowed.
func (a *app) onSources(ctx context.Context, u *user.User, names []string, several bool, actions func(record.Source) []api.Action) error {
	var all []record.Source
	for _, name := range names {
		found, err := u.Sources(ctx, name)
		if err != nil {
			return err
		}
		if len(found) > 1 && !several {
			return api.Invalidf("%.200q has %s; to remove them all for good, add -r", name, count(len(found), "source"))
		}
		all = append(all, found...)
	}
	slices.SortFunc(all, func(x, y record.Source) int { return cmp.Compare(x.Address, y.Address) })
	var decisions []api.Decision
	for _, s := range slices.CompactFunc(all, func(x, y record.Source) bool { return x.ID == y.ID }) {
		for _, action := range actions(s) {
			d, err := u.Ask(ctx, action)
			if err != nil {
				return err
			}
			decisions = append(decisions, d)
			a.say("%s: %s on %s (decision %d)", verdictOf(d), d.Action, s.Address, d.Index)
			a.sayUnmet(d.Causes())
			if d.Verdict == api.Deny {
				return cmp.Or(emitEach(a, decisions), exitOf(decisions...))
			}
		}
	}
	return cmp.Or(emitEach(a, decisions), exitOf(decisions...))
}

func (a *app) listSources() *cobra.Command {
	var l api.Listing
	cmd := a.asUser("list", "List the sources", func(ctx context.Context, u *user.User, _ []string) error {
		all := []record.SourceView{}
		l.State = strings.ToLower(l.State)
		if !slices.Contains([]record.State{"", record.Active, record.Degraded, record.Unavailable, record.Removed}, record.State(l.State)) {
			return api.Invalidf("a source is active, degraded, unavailable or removed")
		}
		for {
			page, err := api.ListPage[record.SourceView](ctx, u.Client, record.KindSource, l)
			if err != nil {
				return err
			}
			all, l.Cursor = append(all, page.Items...), page.Next
			if page.Next == "" {
				break
			}
		}
		rows := [][]string{listings[record.KindSource].head}
		for _, s := range all {
			rows = append(rows, sourceRow(s))
		}
		if len(all) == 0 {
			a.say("There is no source%s. Add some with: fabric knowledge add PATH|URL", when(l.State+l.Collection != "", " like that"))
		} else if a.table(rows...); slices.ContainsFunc(all, func(s record.SourceView) bool { return s.Suggested }) {
			a.say("A collection with ? is a suggestion. Choose one with: fabric knowledge amend SOURCE --collection NAME")
		}
		return a.emit(all)
	})
	cmd.Flags().StringVar(&l.Collection, "collection", "", "only those in this one")
	cmd.Flags().StringVar(&l.State, "state", "", "only those that are active, degraded, unavailable or removed")
	return cmd
}

func sourceRow(s record.SourceView) []string {
	named := !strings.HasSuffix(s.Address, s.Label) && s.Label != s.Type
	return []string{
		s.ID[:9], string(s.State), s.Collection + when(s.Suggested, "?"), s.Standing, fmt.Sprint(s.Revision), fmt.Sprint(s.Passages),
		s.Address + when(named, " ("+s.Label+")") + when(!named && s.Type == api.SourceNote && s.Title != "", " ("+s.Title+")") + when(s.Duplicate != "", " = "+s.Duplicate),
	}
}

func (a *app) showSource(ctx context.Context, u *user.User, s record.Source) error {
	var view record.SourceView
	if err := u.Get(ctx, record.KindSource, s.ID, &view); err != nil {
		return err
	}
	doc := cmp.Or(view.Document, new(record.Document))
	a.say("%s: source %s, %s", view.State, view.ID, view.Address)
	a.fields([]string{"label", view.Label}, []string{"title", view.Title}, []string{"collection", view.Collection + when(view.Suggested, " (suggested)")},
		[]string{"standing", view.Standing}, []string{"authority", view.Authority},
		[]string{"revision", when(view.Content != "", phrases(fmt.Sprint(view.Revision), "by "+view.Author, minute(view.Since), labelled("upstream", view.Upstream)))},
		[]string{"digest", string(view.Digest)}, []string{"problem", view.Problem}, []string{"same as", view.Duplicate},
		[]string{"indexed", when(view.Content != "" && !view.Indexed, "not yet")},
		[]string{"secrets left out", strings.Join(doc.Secrets, ", ")}, []string{"not read", strings.Join(doc.Notes, "; ")})
	for _, p := range doc.Passages {
		a.say("%s", phrases(p.Place, p.Heading))
		a.quote(p.Text)
	}
	return a.emit(view)
}

func (a *app) amendSources() *cobra.Command {
	var amend api.AmendSource
	var standing string
	cmd := a.asUser("amend SOURCE ...", "Correct the label, collection or standing of sources, or of all in a folder", func(ctx context.Context, u *user.User, args []string) error {
		amend.Collection = strings.ToLower(amend.Collection)
		if amend == (api.AmendSource{}) && standing == "" {
			return api.Invalidf("give --label, --collection or --standing")
		}
		return a.onSources(ctx, u, args, true, func(s record.Source) (actions []api.Action) {
			amend.Source = s.ID
			if amend.Label+amend.Collection != "" {
				actions = append(actions, amend)
			}
			if standing != "" {
				actions = append(actions, api.RankSource{Source: s.ID, Standing: strings.ToLower(standing)})
			}
			return actions
		})
	})
	cmd.Flags().StringVar(&amend.Label, "label", "", "its name for people, which enters the log")
	cmd.Flags().StringVar(&amend.Collection, "collection", "", "the `NAME` of its collection")
	cmd.Flags().StringVar(&standing, "standing", "", "how search weighs it: official, normal, draft or outdated, unless policy has others")
	return cmd
}

func (a *app) removeSources() *cobra.Command {
	var wait, recursive bool
	cmd := a.asUser("remove SOURCE ...", "Remove sources, and erase their content for good", func(ctx context.Context, u *user.User, args []string) error {
		err := a.onSources(ctx, u, args, recursive, func(s record.Source) []api.Action { return []api.Action{api.RemoveSource{Source: s.ID}} })
		if err == nil && wait {
			_, err = a.awaitIndex(ctx, u, func(x record.IndexView) bool { return x.Pending == 0 || x.Stalled })
		}
		return err
	})
	cmd.Flags().BoolVarP(&recursive, "recursive", "r", false, "remove all that are in a folder, or below ROOT:")
	cmd.Flags().BoolVar(&wait, "wait", false, "wait until the index has dropped its copy too; search stops finding it at once")
	return cmd
}

func (a *app) vouch() *cobra.Command {
	var callers []string
	var lifetime api.Seconds
	var digest string
	cmd := a.onSource("vouch SOURCE", "Sign, as its registered producer, that this revision is right for someone to rely on", func(ctx context.Context, u *user.User, s record.Source) error {
		if len(callers) == 0 {
			return api.Invalidf("say with --for who may rely on it")
		}
		if digest != "" && api.Digest(digest).Hex() != s.Digest.Hex() {
			return fmt.Errorf("%s has the digest %s now; nothing was signed", s.Address, s.Digest)
		}
		info, err := u.Info(ctx)
		var decisions []api.Decision
		for i := 0; err == nil && i < len(callers); i++ {
			var d api.Decision
			d, err = u.Vouch(ctx, s, callers[i], info.Time.Add(lifetime.Duration()))
			decisions = append(decisions, d)
		}
		if err != nil {
			return err
		}
		a.say("%s, revision %d, %s", s.Address, s.Revision, s.Digest)
		return a.decidedAll(decisions)
	})
	cmd.Flags().StringSliceVar(&callers, "for", nil, "a principal's `NAME`; repeat it")
	cmd.Flags().StringVar(&digest, "digest", "", "sign only if the source has this `SHA256`, as sha256sum gives it for a file")
	lifetimeFlag(cmd, &lifetime, 30*24*time.Hour)
	return cmd
}

func (a *app) verifySource(ctx context.Context, u *user.User, s record.Source) error {
	d, err := u.Do(ctx, api.VerifySource{Source: s.ID})
	if err == nil {
		a.say("%s is %s", s.Address, cmp.Or(when(d.Verdict == api.Allow, "authoritative for "+d.Principal), record.Unverified))
	}
	return a.decided(d, err)
}

func (a *app) lineage() *cobra.Command {
	var depth int
	cmd := a.asUser("lineage NAME", "Show what is linked to a ticket, an asset, a capability, a graph, an operation, a run or a source", func(ctx context.Context, u *user.User, args []string) error {
		var l record.Lineage
		err := u.Lineage(ctx, args[0], depth, &l)
		if user.Unseen(err) { // it may be a label, or a local path
			if found, _ := u.Sources(ctx, args[0]); len(found) == 1 {
				err = u.Lineage(ctx, record.KindSource+"/"+found[0].ID, depth, &l)
			}
		}
		if err != nil {
			return err
		}
		names := map[string]string{}
		for _, n := range l.Nodes {
			names[n.Key] = api.ParseKey(n.Key).Kind + " " + n.Label
		}
		rows := [][]string{{"FROM", "", "TO", "TRUST", "PROVENANCE"}}
		for _, e := range l.Edges {
			rows = append(rows, []string{names[e.From], e.Verb, names[e.To], e.Trust, phrases(fmt.Sprint("decision ", e.Provenance.Decision), e.Place)})
		}
		if len(l.Edges) == 0 {
			a.say("Nothing that you can see is linked to %s.", names[l.Nodes[0].Key])
		} else if a.table(rows...); l.More {
			a.say("Older or further links are left out; `fabric audit query` has all that was decided.")
		}
		return a.emit(l)
	})
	cmd.Flags().IntVar(&depth, "depth", 2, "how many edges to follow, up to 4")
	return cmd
}
