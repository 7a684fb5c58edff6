package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge/extract"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// addedAtOnce uploads share commits, and are few enough to hold in memory.
const addedAtOnce = 8

// takenRoots are those of notes, of whole paths and of the console's uploads.
var takenRoots = []string{api.SourceNote, user.FileRoot, "upload"}

// The outcomes of adding one source.
const (
	added     = "added"
	revised   = "revised"
	unchanged = "unchanged"
	skipped   = "skipped"
	missing   = "missing" // its file is no longer in the folder
)

// An addition is what became of one file, URL or note.
type addition struct {
	Source   string        `json:"source"`
	ID       string        `json:"id,omitzero"`
	Outcome  string        `json:"outcome"`
	Cause    string        `json:"cause,omitzero"`
	Passages int           `json:"passages"`
	Secrets  []string      `json:"secrets,omitempty"`
	Notes    []string      `json:"notes,omitempty"`
	Decision *api.Decision `json:"decision,omitzero"`

	// name is as it was typed or found. One that was typed, and is skipped, fails the command.
	name  string
	typed bool
	file  string
	data  []byte
}

// An adding is one run of add or note.
type adding struct {
	*app
	user                 *user.User
	label, collection    string
	root                 string
	prune, restore, wait bool

	known map[string]record.Source // by address
	all   []*addition
}

func (s *adding) flags(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().StringVar(&s.label, "label", "", "a name for people, which enters the log (default: the file's)")
	cmd.Flags().StringVar(&s.collection, "collection", "", "the `NAME` of the collection (default: a suggestion)")
	cmd.Flags().BoolVar(&s.wait, "wait", false, "wait until all is indexed and, if a model serves, embedded")
	return cmd
}

func (a *app) addSources() *cobra.Command {
	s := &adding{app: a}
	cmd := s.flags(a.asUser("add PATH|URL ...", "Add files, folders and pages, or their changes", func(ctx context.Context, u *user.User, args []string) error {
		s.user, s.known = u, map[string]record.Source{}
		if err := api.CheckName(s.root); s.root != "" && (err != nil || slices.Contains(takenRoots, s.root)) {
			return api.Invalidf("--root takes a name such as docs, and none of: %s", strings.Join(takenRoots, ", "))
		}
		// A file by itself has no path below a folder, and would take the place of another.
		if info, err := os.Stat(args[0]); s.root != "" && (len(args) > 1 || err != nil || !info.IsDir()) {
			return api.Invalidf("--root takes one folder; add that whole, and only what has changed is sent")
		}
		for _, name := range args {
			if err := s.find(ctx, name); err != nil {
				return err
			}
		}
		return s.run(ctx)
	}))
	cmd.Long = cmd.Short + ".\n\nIt reads Markdown, text, code, HTML, PDF, DOCX, CSV and XLSX, and has a model describe pictures. In a folder it\n" +
		"passes over hidden files and what .gitignore lists. The plane fetches a URL itself, from hosts that policy names."
	cmd.Example = "  fabric knowledge add docs --wait\n  fabric knowledge add docs --root handbook --prune\n" +
		"  fabric knowledge add https://acme.atlassian.net/wiki/spaces/ART/pages/123/Export"
	cmd.Flags().StringVar(&s.root, "root", "", "know the files as `NAME`:PATH below the folder, wherever that is (default: by their whole paths)")
	cmd.Flags().BoolVar(&s.restore, "restore", false, "add a folder's files even if somebody removed them")
	cmd.Flags().BoolVar(&s.prune, "prune", false, "remove the folder's sources whose files are gone, or are now ignored")
	return cmd
}

func (a *app) addNote() *cobra.Command {
	s := &adding{app: a}
	var replace string
	cmd := s.flags(a.asUser("note TEXT ...", "Add a note as a source; the text - is standard input", func(ctx context.Context, u *user.User, args []string) error {
		text, err := textOf(args)
		note := &addition{name: "the note", typed: true, data: []byte(text)}
		s.user, s.all = u, []*addition{note}
		if err != nil {
			return err
		}
		if replace != "" {
			found, err := u.Sources(ctx, replace)
			if err != nil || len(found) > 1 || found[0].Type != api.SourceNote {
				return cmp.Or(err, api.Invalidf("--replace takes one note"))
			}
			note.Source, s.known = found[0].Address, map[string]record.Source{found[0].Address: found[0]}
		}
		return s.run(ctx)
	}))
	cmd.Flags().StringVar(&replace, "replace", "", "the `SOURCE` of a note whose next revision this is")
	return cmd
}

// textOf returns the arguments as one text, or standard input for a dash.
func textOf(args []string) (string, error) {
	data, err := []byte(strings.Join(args, " ")), error(nil)
	if string(data) == "-" {
		data, err = readInput("-")
	}
	if err != nil {
		return "", err
	}
	if data, err = api.Text(data); err != nil {
		return "", api.Invalidf("the text cannot be read: %v", err)
	}
	return string(data), nil
}

// errRefused ends a run at its first denial, since the rest would be denied alike.
var errRefused = errors.New("refused")

func (s *adding) run(ctx context.Context) error {
	s.collection = strings.ToLower(s.collection)
	if err := api.CheckName(s.collection); s.collection != "" && err != nil {
		return api.Invalidf("the collection %v", err)
	}
	s.distinct()
	show, end := s.progress()
	var showing sync.Mutex
	done := 0
	group, sending := errgroup.WithContext(ctx)
	group.SetLimit(addedAtOnce)
	for _, a := range s.all {
		if sending.Err() != nil {
			break
		}
		group.Go(func() error {
			err := s.send(ctx, a)
			showing.Lock()
			defer showing.Unlock()
			done++
			show("Read %d of %d", done, len(s.all))
			return err
		})
	}
	err := group.Wait()
	end()
	if err != nil && !errors.Is(err, errRefused) {
		return err
	}
	return s.report(ctx)
}

// distinct leaves out a file that was named twice.
func (s *adding) distinct() {
	first := map[string]*addition{}
	slices.SortStableFunc(s.all, func(x, y *addition) int {
		return cmp.Compare(when(x.Outcome == missing, "last"), when(y.Outcome == missing, "last"))
	})
	s.all = slices.DeleteFunc(s.all, func(a *addition) bool {
		other := first[a.Source]
		if other == nil {
			first[a.Source] = a
			return false
		}
		other.typed = other.typed || a.typed
		return true
	})
}

// read returns a file's bytes, unless the plane would refuse them anyway.
func (a *addition) read(ctx context.Context) ([]byte, error) {
	if info, err := os.Stat(a.file); err != nil || info.Size() > api.MaxSourceBytes {
		return nil, cmp.Or(err, fmt.Errorf("it is over %d MiB; split it into smaller files", api.MaxSourceBytes>>20))
	}
	data, err := os.ReadFile(a.file)
	if err == nil && extract.FormatOf(a.file, "") == "" {
		_, err = extract.Read(ctx, "", filepath.Base(a.file), data)
	}
	return data, err
}

func (s *adding) send(ctx context.Context, a *addition) (err error) {
	old, data := s.known[a.Source], a.data
	switch {
	case a.Outcome == missing && s.prune:
		return s.decide(ctx, a, api.RemoveSource{Source: a.ID, Pruned: true}, string(record.Removed))
	case a.Outcome != "":
		return nil
	case old.State == record.Removed && !old.Pruned && !a.typed && !s.restore: // the gate would deny it, and end the run
		a.skip(errors.New("somebody removed it; to add it again, give --restore"))
		return nil
	case a.file != "":
		if data, err = a.read(ctx); err != nil {
			a.skip(err)
			return nil
		}
	}
	if a.file != "" && old.Digest == api.DigestOf(data) && !a.typed {
		a.ID, a.Passages, a.Outcome = old.ID, old.Passages, unchanged
		if cmp.Or(s.label, old.Label) == old.Label && (s.collection == "" || s.collection == old.Collection && !old.Suggested) {
			return nil
		}
		return s.decide(ctx, a, api.AmendSource{Source: old.ID, Label: s.label, Collection: s.collection}, unchanged)
	}
	if err := s.decide(ctx, a, api.AddSource{Address: a.Source, Data: data, Label: s.label, Collection: s.collection, Restore: a.typed || s.restore}, added); err != nil || a.Outcome != added {
		return err
	}
	return s.describe(ctx, a)
}

// decide asks for an action about a source, which has an outcome if that is allowed.
func (s *adding) decide(ctx context.Context, a *addition, action api.Action, outcome string) error {
	d, err := s.user.Ask(ctx, action)
	if status := api.StatusOf(err); status == http.StatusUnprocessableEntity || status == http.StatusRequestEntityTooLarge {
		a.skip(err)
		return nil
	} else if err != nil {
		return err
	}
	a.ID, a.Decision, a.Outcome = api.ParseKey(d.Resource).ID, &d, outcome
	if d.Verdict != api.Allow {
		a.Outcome = verdictOf(d)
	}
	if d.Verdict == api.Deny && a.file != "" {
		return errRefused
	}
	return nil
}

// describe adds what the plane made of a source.
func (s *adding) describe(ctx context.Context, a *addition) error {
	var view record.SourceView
	if err := s.user.Get(ctx, record.KindSource, a.ID, &view); err != nil {
		return err
	}
	switch a.Source, a.Passages, a.Cause = view.Address, view.Passages, view.Problem; {
	case view.State != record.Active:
		a.Outcome = string(view.State)
	case view.Since < api.TimeOfID(a.Decision.ID):
		a.Outcome = unchanged
	case view.Revision > view.Erased+1:
		a.Outcome = revised
	}
	if view.Document != nil {
		a.Secrets, a.Notes = view.Document.Secrets, view.Document.Notes
	}
	return nil
}
