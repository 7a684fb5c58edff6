package replay

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/fabric-intelligence/fabric/api"
)

// Every newline and every byte of the checkpoint is changed, and a sample of the other bytes.
func TestOneChangedByte(t *testing.T) {
	l := story()
	whole := l.export()
	firstCited := map[string]int64{}
	for i := range slices.Backward(l.lines) {
		e := l.entry(i)
		for _, digest := range append(e.Evidence, e.Request, e.Bundle) {
			firstCited[api.ExportBlob(digest)] = e.Index
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range slices.Sorted(maps.Keys(whole)) {
		data := whole[name].Data
		for at, old := range data {
			if old != '\n' && name != api.ExportCheckpoint && random.IntN(len(data)) > max(4, len(data)/50) {
				continue
			}
			changed := bytes.Clone(data)
			if changed[at] = "\n 0a\""[random.IntN(5)]; changed[at] == old || random.IntN(2) == 0 {
				changed[at] = old ^ 1<<random.IntN(8)
			}
			export := maps.Clone(whole)
			export[name] = &fstest.MapFile{Data: changed}

			index, isBlob := firstCited[name]
			if name == api.ExportCheckpoint {
				index = -1
			} else if !isBlob {
				index = int64(bytes.Count(data[:at], []byte("\n")))
			}
			t.Run(fmt.Sprintf("%.14s@%d", name, at), func(t *testing.T) {
				expect(t, l.verify(t, export), Problem{index, name + ": "})
				if name == api.ExportEntries {
					delete(export, api.ExportLeaves)
					if r := l.verify(t, export); r.OK || !strings.HasPrefix(r.Problems[0].Cause, name) {
						t.Fatalf("without leaves: %+v", r)
					}
				}
			})
		}
	}
}

func TestLinesOutOfPlace(t *testing.T) {
	l := story()
	for _, c := range []struct {
		name  string
		order []int
		want  []Problem
	}{
		{"first dropped", []int{1, 2, 3, 4, 5, 6, 7}, []Problem{{0, "entry 0 is missing"}}},
		{"one dropped", []int{0, 2, 3, 4, 5, 6, 7}, []Problem{{1, "entry 1 is missing"}}},
		{"last dropped", []int{0, 1, 2, 3, 4, 5, 6}, []Problem{{7, "entry 7 is missing"}}},
		{"several dropped", []int{0, 1, 5, 6, 7}, []Problem{{2, "entries 2 to 4 are missing"}}},
		{"all dropped", nil, []Problem{{0, "entries 0 to 7 are missing"}}},
		{"one repeated", []int{0, 1, 2, 2, 3, 4, 5, 6, 7}, []Problem{{3, "line 4 is out of place: it holds entry 2"}}},
		{"neighbours swapped", []int{0, 1, 3, 2, 4, 5, 6, 7}, []Problem{{2, "line 3 is out of place: it holds entry 3"}, {3, "entry 3 is missing"}}},
		{"two swapped", []int{0, 5, 2, 3, 4, 1, 6, 7}, []Problem{{1, "where entry 1 belongs, holds entry 5"}, {5, "holds entry 1"}}},
	} {
		t.Run(c.name, func(t *testing.T) {
			var lines [][]byte
			for _, i := range c.order {
				lines = append(lines, l.lines[i])
			}
			export := l.export()
			export[api.ExportEntries] = joined(lines...)
			expect(t, l.verify(t, export), c.want...)
			delete(export, api.ExportLeaves)
			expect(t, l.verify(t, export), append([]Problem{{-1, "checkpoint"}}, c.want...)...)
		})
	}
}

func TestWhatADesktopLeavesIsPassedOver(t *testing.T) {
	l := story()
	export := l.export()
	for _, name := range []string{"Thumbs.db", "desktop.ini", ".DS_Store"} {
		export[api.ExportBlobs+"/"+name] = &fstest.MapFile{Data: []byte("x")}
	}
	if report := l.verify(t, export); !report.OK {
		t.Errorf("got %+v", report.Problems)
	}
}

func TestDamagedFiles(t *testing.T) {
	l := story()
	whole := l.export()
	entries, leaves := whole[api.ExportEntries].Data, whole[api.ExportLeaves].Data
	request, bundle, approval := api.ExportBlob(l.entry(2).Request), api.ExportBlob(l.entry(0).Bundle), api.ExportBlob(l.entry(4).Evidence[0])
	l.commit(l.note("c", "more"))
	pipe := &fstest.MapFile{Mode: fs.ModeNamedPipe}
	crlf := func(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")) }
	holding := func(parts ...[]byte) *fstest.MapFile { return &fstest.MapFile{Data: slices.Concat(parts...)} }
	for _, c := range []struct {
		name, file string
		with       *fstest.MapFile
		want       Problem
	}{
		{"no checkpoint", api.ExportCheckpoint, nil, Problem{-1, "it is missing"}},
		{"another log's checkpoint", api.ExportCheckpoint, story().export()[api.ExportCheckpoint], Problem{-1, "not signed by the trusted log key"}},
		{"a pipe for a checkpoint", api.ExportCheckpoint, pipe, Problem{-1, "not a plain file"}},
		{"a checkpoint in CRLF", api.ExportCheckpoint, holding(crlf(whole[api.ExportCheckpoint].Data)), Problem{-1, "CRLF"}},
		{"entries in CRLF", api.ExportEntries, holding(crlf(entries)), Problem{-1, "CRLF"}},
		{"a stray file", api.ExportBlobs + "/notes.txt", holding(), Problem{-1, "no entry cites it"}},
		{"no entries", api.ExportEntries, nil, Problem{-1, "it is missing"}},
		{"a pipe for entries", api.ExportEntries, pipe, Problem{-1, "not a plain file"}},
		{"an entry added", api.ExportEntries, joined(l.lines...), Problem{8, "line 9 is out of place: it was changed or added"}},
		{"no last newline", api.ExportEntries, holding(entries[:len(entries)-1]), Problem{7, "does not end in a newline"}},
		{"an endless line", api.ExportEntries, holding(entries, make([]byte, 3*maxLineBytes)), Problem{8, "far longer than any entry"}},
		{"endless empty lines", api.ExportEntries, holding(entries, bytes.Repeat([]byte("\n"), 1<<24)), Problem{8, "line 9"}},
		{"a leaf added", api.ExportLeaves, holding(leaves, leaves[:leafLineBytes]), Problem{-1, "not the leaves"}},
		{"a leaf dropped", api.ExportLeaves, holding(leaves[leafLineBytes:]), Problem{0, "line 1 is not the hash of entry 0"}},
		{"a pipe for leaves", api.ExportLeaves, pipe, Problem{-1, "not a plain file"}},
		{"no request", request, nil, Problem{2, "it is missing"}},
		{"no bundle", bundle, nil, Problem{0, "it is missing"}},
		{"no evidence", approval, nil, Problem{4, "it is missing"}},
		{"a pipe for a blob", request, pipe, Problem{2, "not a plain file"}},
		{"a link for a blob", request, &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte("../checkpoint")}, Problem{2, "not a plain file"}},
		{"a huge blob", request, holding(make([]byte, api.MaxBlobBytes+1)), Problem{2, "may have at most"}},
		{"an uncited blob", api.ExportBlob(api.DigestOf(nil)), holding(), Problem{-1, "no entry cites it"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			export := maps.Clone(whole)
			if export[c.file] = c.with; c.with == nil {
				delete(export, c.file)
			}
			report := l.verify(t, export)
			expect(t, report, c.want)
			expect(t, report, Problem{c.want.Index, c.file + ": "})
		})
	}
}
