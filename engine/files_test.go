package engine_test

import (
	"io/fs"
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
)

func folder(save func(text string) string) fstest.MapFS {
	saved := fstest.MapFS{}
	for name, text := range tiny {
		saved[name] = &fstest.MapFile{Data: []byte(save(text))}
	}
	return saved
}

func asIs(text string) string { return text }

func TestDigestIgnoresHowFilesWereSaved(t *testing.T) {
	t.Parallel()
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	littered := folder(asIs)
	for _, name := range []string{"README.md", "Thumbs.db", "._gate.rego", ".regal/config.yaml"} {
		littered[name] = &fstest.MapFile{Data: []byte("\xff")}
	}

	want := load(t, tiny).Blob.Digest
	for name, saved := range map[string]fstest.MapFS{
		"CRLF":         folder(crlf),
		"BOM and CRLF": folder(func(text string) string { return "\ufeff" + crlf(text) }),
		"UTF-16":       folder(func(text string) string { return must(utf16.NewEncoder().String(crlf(text)))(t) }),
		"other files":  littered,
	} {
		if got := load(t, must(engine.ReadFiles(saved))(t)).Blob.Digest; got != want {
			t.Errorf("%s: the digest is %s, not %s", name, got, want)
		}
	}
}

func TestReadFilesRefuses(t *testing.T) {
	t.Parallel()
	half := &fstest.MapFile{Data: make([]byte, api.MaxBundleBytes/2)}
	for _, c := range []struct {
		added fstest.MapFS
		want  string
	}{
		{fstest.MapFS{"more.cedar": {Mode: fs.ModeSymlink, Data: []byte("who.cedar")}}, "more.cedar is a link"},
		{fstest.MapFS{"more": {Mode: fs.ModeSymlink, Data: []byte("lib")}}, "more is a link"},
		{fstest.MapFS{"pipe.rego": {Mode: fs.ModeNamedPipe}}, "pipe.rego is a link or a special file"},
		{fstest.MapFS{"x/a.json": half, "x/b.json": half}, "x/b.json takes the bundle past its limit"},
		{fstest.MapFS{"latin.rego": {Data: []byte("# caf\xe9")}}, "latin.rego: it is not Unicode text"},
	} {
		saved := folder(asIs)
		maps.Copy(saved, c.added)
		if _, err := engine.ReadFiles(saved); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestABlobIsInCanonicalForm(t *testing.T) {
	t.Parallel()
	// UTF-16, by which names are ordered, puts the last of these before the one above it.
	odd := engine.Files{"": "", "b\"\\": "\x00\b\t\n\f\r\x1f\x7f</>&\u2028é", "\ufb33": "\ufffd", "😀": "😀"}
	for _, files := range []engine.Files{{}, tiny, odd} {
		if got, want := must(files.Canonical())(t), must(api.Canonical(files))(t); string(got) != string(want) {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	if _, err := (engine.Files{"a.rego": "\xff"}).Canonical(); err == nil {
		t.Error("what is not UTF-8 was encoded")
	}
}
