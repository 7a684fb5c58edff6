package skill

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"path"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge/extract"
	"github.com/fabric-intelligence/fabric/plane/internal/skill/layout"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// maxNamed is how many of the files that were only hashed a document names.
const maxNamed = 10

// prepare reads a folder. Its bytes are never stored, and what was read of them has no secrets.
func (l *Library) prepare(ctx context.Context, call transition.Call, r api.AddSkill) (api.AddSkill, error) {
	r.Digest, r.Content = "", nil
	if !l.workspace.MayAsk(ctx, call, r) { // nothing is parsed for someone who is about to be refused
		return r, nil
	}
	folder, err := layout.Read(r.Files)
	if err == nil && folder.Name != r.Skill {
		err = fmt.Errorf("its %s calls it %s; ask under that name", layout.Main, folder.Name)
	}
	var doc record.Document
	if err == nil {
		doc, err = read(ctx, folder)
	}
	if err != nil {
		return r, cmp.Or(ctx.Err(), api.Invalidf("skill %.64q: %v", r.Skill, err))
	}
	doc.Salt = rand.Text()
	data, err := api.Marshal(doc)
	r.Digest, r.Content = folder.Digest, new(api.NewBlob(data))
	return r, err
}

// read returns a folder's prose as one document. Its title is the description, and each place starts with a file's path.
func read(ctx context.Context, folder layout.Folder) (doc record.Document, err error) {
	references, hashed, err := divide(folder)
	if err != nil {
		return doc, err
	}
	described, err := extract.Read(ctx, extract.Text, "", []byte(strings.Join(strings.Fields(folder.Description), " ")))
	if err != nil {
		return doc, fmt.Errorf("the description in %s: %w", layout.Main, err)
	}
	const place = layout.Main + ", description"
	for _, p := range described.Passages {
		doc.Title = strings.TrimSpace(doc.Title + " " + p.Text)
		doc.Passages = append(doc.Passages, record.Passage{Heading: folder.Name, Place: place, Text: p.Text})
	}
	if len(described.Secrets) > 0 {
		doc.Secrets = []string{place}
	}
	if strings.TrimSpace(folder.Body) != "" {
		if err := include(ctx, &doc, layout.Main, []byte(folder.Body)); err != nil {
			return doc, fmt.Errorf("%s: %w", layout.Main, err)
		}
	}
	for _, file := range references {
		if err := include(ctx, &doc, file, folder.Files[file]); err != nil {
			doc.Notes = append(doc.Notes, fmt.Sprintf("%s was not read: %v.", file, err))
		}
	}
	if len(hashed) > maxNamed {
		hashed = append(hashed[:maxNamed], fmt.Sprintf("and %d more", len(hashed)-maxNamed))
	}
	if hashed != nil {
		doc.Notes = append(doc.Notes, "Only hashed, and never kept or run: "+strings.Join(hashed, ", ")+".")
	}
	if folder.AsksForTools {
		doc.Notes = append(doc.Notes, "Its allowed-tools grants nothing here.")
	}
	return doc, ctx.Err()
}

// divide returns the files that are read besides SKILL.md, and those that are not.
func divide(folder layout.Folder) (references, hashed []string, err error) {
	size := len(folder.Body)
	for _, file := range folder.Paths() {
		if !prose(file) {
			hashed = append(hashed, file)
		} else if file != layout.Main {
			references, size = append(references, file), size+len(folder.Files[file])
		}
	}
	if size > api.MaxSkillTextBytes {
		err = fmt.Errorf("its Markdown and text have over %d MiB together; add the long documents with `fabric knowledge add`", api.MaxSkillTextBytes>>20)
	}
	return references, hashed, err
}

// prose reports whether a file is for reading. A licence is not about the skill's task.
func prose(file string) bool {
	lower := strings.ToLower(file)
	top, _, _ := strings.Cut(lower, "/")
	stem, format := strings.TrimSuffix(lower, path.Ext(lower)), extract.FormatOf(file, "")
	return (format == extract.Markdown || format == extract.Text) && top != "scripts" && top != "assets" && stem != "license" && stem != "licence"
}

func include(ctx context.Context, doc *record.Document, file string, data []byte) error {
	part, err := extract.Read(ctx, extract.FormatOf(file, ""), file, data)
	for _, p := range part.Passages {
		p.Place = file + ", " + p.Place
		doc.Passages = append(doc.Passages, p)
	}
	for _, place := range part.Secrets {
		doc.Secrets = append(doc.Secrets, file+", "+place)
	}
	for _, note := range part.Notes {
		doc.Notes = append(doc.Notes, file+": "+note)
	}
	return err
}
