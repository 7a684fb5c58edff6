package knowledge

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/source"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge/extract"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// prepare reads a source. Its bytes are never stored, and what was read of them has no secrets.
func (b *Base) prepare(ctx context.Context, call transition.Call, r api.AddSource) (api.AddSource, error) {
	r.Reading, r.Content, r.Label = nil, nil, strings.TrimSpace(r.Label)
	address, kind, err := locate(cmp.Or(r.Address, api.SourceNote+":"+api.NewID(b.workspace.Now())))
	r.Address = address
	if err != nil {
		return r, api.Invalidf("%v", err)
	}
	// Nothing is parsed or fetched for someone who is about to be refused.
	if err := checkNames(r.Label, r.Collection); err != nil || !b.workspace.MayAsk(ctx, call, r) {
		return r, err
	}
	var reading api.Reading
	if (record.Source{Type: kind}).Remote() {
		if r.Data != nil {
			return r, api.Invalidf("the plane fetches a URL itself; leave out the data, or give it an address such as upload:NAME")
		}
		reading, r.Kept, err = b.fetch(ctx, address, kind, "")
	} else {
		reading, r.Kept, err = b.upload(ctx, call, address, kind, r.Data)
	}
	r.Reading = &reading
	return r, err
}

// locate returns the one spelling of an address, and its kind.
func locate(address string) (canonical, kind string, err error) {
	root, rest, _ := strings.Cut(address, ":")
	if strings.HasPrefix(rest, "//") {
		return source.Locate(address)
	}
	canonical, err = api.UploadAddress(address)
	switch {
	case root == api.SourceNote:
		kind = api.SourceNote
	case extract.FormatOf(rest, "") == extract.Image:
		kind = api.SourceImage
	default:
		kind = api.SourceFile
	}
	return canonical, kind, err
}

func (b *Base) upload(ctx context.Context, call transition.Call, address, kind string, data []byte) (api.Reading, api.Kept, error) {
	_, file, _ := strings.Cut(address, ":")
	reading, format := api.Reading{Kind: kind, Name: path.Base(file), Digest: api.DigestOf(data)}, extract.FormatOf(file, "")
	var doc record.Document
	var err error
	switch kind {
	case api.SourceImage:
		doc, err = b.describe(ctx, call, data)
	case api.SourceNote:
		// The digest of a short text would confirm a guess at it.
		reading.Name, reading.Digest, format = kind, "", extract.Markdown
		fallthrough
	default:
		doc, err = extract.Read(ctx, format, path.Base(file), data)
	}
	if err != nil {
		return reading, api.Kept{}, cmp.Or(ctx.Err(), api.Invalidf("%v", err))
	}
	if kind == api.SourceNote && doc.Title == "" && len(doc.Passages) > 0 { // its address says nothing
		doc.Title = gist(doc.Passages[0].Text)
	}
	return b.keep(ctx, reading, format, doc)
}

// gist returns the first words of a text.
func gist(text string) string {
	const words, runes = 8, 80
	first := strings.Fields(text)
	return fmt.Sprintf("%.*s", runes, strings.Join(first[:min(len(first), words)], " "))
}

// fetch reads a remote source. What keeps it from that is part of the reading. One that has a known digest has no content.
func (b *Base) fetch(ctx context.Context, address, kind string, known api.Digest) (api.Reading, api.Kept, error) {
	_, name, _ := strings.Cut(address, "://")
	reading := api.Reading{Kind: kind, Name: fmt.Sprintf("%.200s", name), Collection: byKind[kind], Host: source.NeedsHost(address)}
	content, err := b.reader.Read(ctx, address)
	if err == nil && content.Digest == known {
		reading.Digest = known
		return reading, api.Kept{}, nil
	}
	var doc record.Document
	format := extract.FormatOf(content.Name, content.MediaType)
	switch {
	case err != nil:
	case kind == api.SourceSheet:
		var sheets []extract.Sheet
		for _, tab := range content.Tabs {
			sheets = append(sheets, extract.Sheet(tab))
		}
		doc, err = extract.Sheets(content.Name, sheets)
	case kind == api.SourceConfluence:
		doc, err = extract.Read(ctx, extract.Confluence, content.Name, content.Data)
	default:
		doc, err = extract.Read(ctx, format, content.Name, content.Data)
	}
	if err != nil {
		reading.Problem = fmt.Sprintf("%.500s", err)
		return reading, api.Kept{}, ctx.Err()
	}
	reading.Digest, reading.Upstream = content.Digest, content.Revision
	return b.keep(ctx, reading, format, doc)
}

// keep completes a reading, and makes its document a blob.
func (b *Base) keep(ctx context.Context, reading api.Reading, format extract.Format, doc record.Document) (api.Reading, api.Kept, error) {
	doc.Salt = rand.Text()
	data, marshalErr := api.Marshal(doc)
	settings, err := b.settings(ctx)
	if err := cmp.Or(marshalErr, err); err != nil {
		return reading, api.Kept{}, err
	}
	blob := api.NewBlob(data)
	reading.Digest, reading.Passages, reading.Secrets = cmp.Or(reading.Digest, blob.Digest), len(doc.Passages), len(doc.Secrets)
	reading.Collection = cmp.Or(byFormat[format], suggest(settings.Collections, reading.Name, doc), byKind[reading.Kind])
	return reading, api.Kept{Content: &blob}, nil
}

// Words returns a short text as a blob of [record.Words], without its secrets.
func Words(text, model string) (api.Blob, error) {
	text = strings.TrimSpace(strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n"))
	if text == "" || len(text) > api.MaxTextBytes || strings.ContainsRune(text, 0) {
		return api.Blob{}, api.Invalidf("give a text of up to %d KiB that is not blank, and has no NUL", api.MaxTextBytes>>10)
	}
	text, _ = extract.Redact(norm.NFC.String(text))
	data, err := api.Marshal(record.Words{Text: text, Model: model, Salt: rand.Text()})
	return api.NewBlob(data), err
}

// ReadWords undoes [Words].
func ReadWords(ctx context.Context, w *transition.Workspace, digest api.Digest) (words record.Words, err error) {
	data, err := w.Blob(ctx, digest)
	if err == nil {
		err = api.Unmarshal(data, &words)
	}
	return words, err
}
