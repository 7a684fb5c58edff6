package codeindex

import (
	"bufio"
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io"
	"maps"
	"math/rand/v2"
	"net/textproto"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/fabric-intelligence/fabric/agents/codeindex"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

var seed = flag.Uint64("seed", 1, "which 100 functions to draw")

// A site is a line that mentions a symbol.
type site struct {
	file string
	line int
}

// A score counts the sites of all symbols together.
type score struct{ both, onlyOurs, onlyTheirs, symbols, identical int }

func (s *score) add(b *testing.B, symbol string, ours, theirs map[site]bool) {
	var extra, missed []site
	for at := range ours {
		if !theirs[at] {
			extra = append(extra, at)
		}
	}
	for at := range theirs {
		if !ours[at] {
			missed = append(missed, at)
		}
	}
	s.both, s.onlyOurs, s.onlyTheirs, s.symbols = s.both+len(ours)-len(extra), s.onlyOurs+len(extra), s.onlyTheirs+len(missed), s.symbols+1
	if extra == nil && missed == nil {
		s.identical++
	} else if testing.Verbose() {
		b.Logf("%s: %d extra %v, %d missed %v", symbol, len(extra), extra[:min(2, len(extra))], len(missed), missed[:min(2, len(missed))])
	}
}

func (s *score) report(b *testing.B) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(s.both)/float64(s.both+s.onlyOurs), "precision")
	b.ReportMetric(float64(s.both)/float64(s.both+s.onlyTheirs), "recall")
	b.ReportMetric(float64(s.both+s.onlyTheirs), "sites")
	b.ReportMetric(float64(s.symbols), "symbols")
	b.ReportMetric(float64(s.identical), "identical")
}

type function struct {
	file, name string
	at         token.Position
}

func (f function) String() string { return "opa/" + f.file + ":" + f.name }

// builtFiles returns the files that gopls sees: those of the top module, for this platform.
func builtFiles(b *testing.B, dir string) map[string]bool {
	var format strings.Builder
	for _, list := range []string{"GoFiles", "CgoFiles", "TestGoFiles", "XTestGoFiles"} {
		format.WriteString("{{range ." + list + "}}{{$.Dir}}/{{.}}\n{{end}}")
	}
	files := map[string]bool{}
	for name := range strings.FieldsSeq(run(b, dir, "go", "list", "-f", format.String(), "./...")) {
		files[must(filepath.Rel(dir, name))] = true
	}
	return files
}

// sample draws 100 functions and methods from outside the tests, without asking the index.
func sample(b *testing.B, dir string, files map[string]bool) (all []function) {
	fset := token.NewFileSet()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		for _, decl := range must(parser.ParseFile(fset, filepath.Join(dir, name), nil, parser.SkipObjectResolution)).Decls {
			f, ok := decl.(*ast.FuncDecl)
			if !ok || strings.HasSuffix(name, "_test.go") || f.Name.Name == "init" || f.Name.Name == "_" {
				continue
			}
			qualified := f.Name.Name
			if f.Recv != nil {
				for n := range ast.Preorder(f.Recv.List[0].Type) {
					if id, ok := n.(*ast.Ident); ok {
						qualified = id.Name + "." + qualified
						break
					}
				}
			}
			all = append(all, function{name, qualified, fset.PositionFor(f.Name.Pos(), false)})
		}
	}
	b.Logf("drawing from %d functions", len(all))
	rand.New(rand.NewPCG(*seed, 2)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all[:100]
}

func BenchmarkCodeIndexAgainstGopls(b *testing.B) {
	dir := opa(b)
	ix, built, server := must(codeindex.Open(b.Context(), b.TempDir(), dir)), builtFiles(b, dir), startGopls(b, dir)
	var s score
	var beyond, possible int
	for _, f := range sample(b, dir, built) {
		ours, theirs := map[site]bool{}, map[site]bool{}
		q := codeindex.Query{Text: f.String(), Include: []codeindex.Part{codeindex.Callers}, Limit: codeindex.MaxLimit, NameOnly: true, Refresh: true}
		for _, m := range must(ix.Query(b.Context(), q)).Matches.Items {
			if m.PossibleCallers != nil {
				possible += m.PossibleCallers.Total()
			}
			for _, e := range m.Callers.Items {
				if built[e.File] {
					ours[site{e.File, e.Line}] = true
				} else {
					beyond++
				}
			}
		}
		var items []jsontext.Value
		server.call("textDocument/prepareCallHierarchy", object{
			"textDocument": object{"uri": "file://" + f.at.Filename}, "position": object{"line": f.at.Line - 1, "character": f.at.Column - 1},
		}, &items)
		var calls []struct {
			From   struct{ URI string }
			Ranges []struct{ Start struct{ Line int } } `json:"fromRanges"`
		}
		server.call("callHierarchy/incomingCalls", object{"item": items[0]}, &calls)
		for _, call := range calls {
			for _, r := range call.Ranges {
				if name := strings.TrimPrefix(call.From.URI, "file://"+dir+"/"); built[name] {
					theirs[site{name, r.Start.Line + 1}] = true
				}
			}
		}
		s.add(b, f.String(), ours, theirs)
	}
	s.report(b)
	b.ReportMetric(float64(beyond), "sites-in-other-builds")
	b.ReportMetric(float64(possible), "possible-callers")
}

type object = map[string]any

// A languageServer is asked one thing at a time.
type languageServer struct {
	b   *testing.B
	in  io.Writer
	out *textproto.Reader
}

func startGopls(b *testing.B, dir string) languageServer {
	cmd := exec.CommandContext(b.Context(), rig.Need(b, "gopls"), "serve")
	cmd.Dir = dir
	s := languageServer{b, must(cmd.StdinPipe()), textproto.NewReader(bufio.NewReader(must(cmd.StdoutPipe())))}
	rig.Start(b, cmd)
	s.call("initialize", object{"rootUri": "file://" + dir, "capabilities": object{}, "initializationOptions": object{"diagnosticsDelay": "1h"}}, new(any))
	s.send(object{"method": "initialized", "params": object{}})
	return s
}

func (s languageServer) send(message object) {
	message["jsonrpc"] = "2.0"
	body := must(json.Marshal(message))
	must(fmt.Fprintf(s.in, "Content-Length: %d\r\n\r\n%s", len(body), body))
}

func (s languageServer) call(method string, params object, result any) {
	s.send(object{"id": 1, "method": method, "params": params})
	for {
		body := make([]byte, must(strconv.Atoi(must(s.out.ReadMIMEHeader()).Get("Content-Length"))))
		must(io.ReadFull(s.out.R, body))
		reply := struct {
			Method        string
			Result, Error any
		}{Result: result}
		if err := json.Unmarshal(body, &reply, json.MatchCaseInsensitiveNames(true)); err != nil || reply.Error != nil {
			s.b.Fatalf("%s: %v: %s", method, err, body)
		}
		if reply.Method == "" {
			return
		}
	}
}
