package activation

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/engine/workbench"
	"github.com/fabric-intelligence/fabric/plane/internal/policy"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
)

var errDraftMoved = api.Problemf(http.StatusConflict, "your draft has been changed since, as in another tab; look at it again first")

// A draft is found by its person's name alone, so no request can mean another's.
func draftKey(person string) string { return "draft/" + person }

// Draft returns a person's draft, with its checks.
func (b *Bench) Draft(ctx context.Context, person string) (api.PolicyDraft, error) {
	d, _, err := b.stored(ctx, person)
	if err == nil && len(d.Files) > 0 {
		d.Checks, err = b.checks(ctx, person)
	}
	return d, err
}

// stored also returns the note that the draft is in, if there is one. A draft that is in force has no more to change.
func (b *Bench) stored(ctx context.Context, person string) (d api.PolicyDraft, note []byte, err error) {
	inForce, err := b.workspace.Bundle(ctx)
	if err != nil {
		return d, nil, err
	}
	note, err = b.workspace.Notes().Note(ctx, draftKey(person), b.workspace.Now())
	if err == nil {
		err = api.Unmarshal(note, &d)
	}
	if digest := inForce.Blob.Digest; errors.Is(err, store.ErrNotFound) || d.Bundle == digest {
		return api.PolicyDraft{Base: digest, Bundle: digest}, note, nil
	}
	return d, note, err
}

// Edit saves one file, unless it has changed since the caller read it.
func (b *Bench) Edit(ctx context.Context, person string, edit api.EditDraft) (api.PolicyDraft, error) {
	if faults, bad := errors.AsType[engine.Faults](engine.Files{edit.Path: ""}.Check()); bad {
		return api.PolicyDraft{}, api.Invalidf("%s; %s", faults[0].Says, faults[0].Hint)
	}
	return b.amend(ctx, person, func(d *api.PolicyDraft, base engine.Files) (_, _ engine.Files, _ error) {
		files := d.Over(base)
		edited := api.PolicyDraft{Files: []api.DraftFile{edit.DraftFile}}.Over(files)
		if now := api.FileVersion(files, edit.Path); now != edit.Was && now != api.FileVersion(edited, edit.Path) {
			return nil, nil, api.Problemf(http.StatusConflict, "the file %s has been changed since you opened it, as in another tab; compare the two, and try again", edit.Path)
		}
		return base, edited, nil
	})
}

// sides renames those of a conflict, which a merge words for an upgrade.
var sides = strings.NewReplacer("||||||| old defaults\n", "||||||| before\n", ">>>>>>> new defaults\n", ">>>>>>> in force\n")

// Merge moves a draft onto the bundle in force.
func (b *Bench) Merge(ctx context.Context, person string, seen api.SeenDraft) (api.PolicyDraft, error) {
	return b.amend(ctx, person, func(d *api.PolicyDraft, base engine.Files) (_, _ engine.Files, _ error) {
		if d.Bundle != seen.Bundle {
			return nil, nil, errDraftMoved
		}
		next, err := b.workspace.Bundle(ctx)
		if err != nil {
			return nil, nil, err
		}
		merged, _ := workbench.Merge(base, d.Over(base), next.Files, func(string) bool { return false })
		// A merge ends each last line, so a file that the draft left alone is taken as it is.
		for i, f := range d.Files {
			text, kept := merged[f.Path]
			d.Files[i] = api.DraftFile{Path: f.Path, Text: sides.Replace(text), Deleted: !kept}
		}
		d.Base = next.Blob.Digest
		return next.Files, d.Over(next.Files), nil
	})
}

// Discard removes a draft, and ends its checks.
func (b *Bench) Discard(ctx context.Context, person string, seen api.SeenDraft) (api.PolicyDraft, error) {
	return b.amend(ctx, person, func(d *api.PolicyDraft, base engine.Files) (_, _ engine.Files, _ error) {
		if d.Bundle != seen.Bundle && len(d.Files) > 0 {
			return nil, nil, errDraftMoved
		}
		return base, base, nil
	})
}

// An amendment takes a draft with its base's files. It returns those of the new base, and of the new draft.
type amendment func(d *api.PolicyDraft, base engine.Files) (_, _ engine.Files, _ error)

// amend starts over if another request, to any plane, saves the draft meanwhile.
func (b *Bench) amend(ctx context.Context, person string, change amendment) (api.PolicyDraft, error) {
	for {
		d, old, err := b.stored(ctx, person)
		if err != nil {
			return d, err
		}
		begun := len(d.Files) > 0
		base, err := policy.Stored(ctx, b.workspace, d.Base)
		if err != nil {
			return d, err
		}
		base, files, err := change(&d, base)
		if err != nil {
			return d, err
		}
		if d, err = drafted(d.Base, base, files, b.workspace.Now()); err != nil {
			return d, err
		}
		note, err := api.Marshal(d)
		if err != nil {
			return d, err
		}
		switch swapped, err := b.workspace.Notes().SwapNote(ctx, draftKey(person), old, note, d.Saved, d.Expires); {
		case err != nil:
			return d, err
		case !swapped:
			continue
		case !begun || len(d.Files) == 0:
			if err := b.dropChecks(ctx, person); err != nil {
				return d, err
			}
		}
		return b.Draft(ctx, person)
	}
}

// drafted returns the draft that makes files of a base. One that changes nothing expires at once.
func drafted(digest api.Digest, base, files engine.Files, now api.Time) (api.PolicyDraft, error) {
	d, size := api.PolicyDraft{Base: digest, Saved: now, Expires: now}, 0
	names := maps.Clone(base)
	maps.Copy(names, files)
	for _, name := range slices.Sorted(maps.Keys(names)) {
		before, was := base[name]
		if text, is := files[name]; text != before || is != was {
			d.Files, d.Expires = append(d.Files, api.DraftFile{Path: name, Text: text, Deleted: !is}), now.Add(api.DraftLifetime)
			size += len(text)
		}
	}
	if len(d.Files) > api.MaxDraftFiles || size > api.MaxDraftTextBytes {
		return d, api.Problemf(http.StatusRequestEntityTooLarge,
			"a draft may change %d files, with %d MiB of text in all; for more, work in a folder from `fabric policy export`",
			api.MaxDraftFiles, api.MaxDraftTextBytes>>20)
	}
	blob, err := files.Canonical()
	d.Bundle = api.DigestOf(blob)
	return d, err
}
