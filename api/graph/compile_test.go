package graph_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/unicode"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/graph"
)

// mail has what no shipped contract does: an external effect, a list, a $ref and open outputs.
const mail = `{name: mail.send, summary: Send., provider: mail, effect: external, risk: high, time_limit: 1, postconditions: [],
  arguments: {type: object, required: [subject], dependentRequired: {copy: [to]}, $defs: {line: {type: string}},
    properties: {subject: {$ref: "#/$defs/line"}, to: {type: array, items: {type: string}}}},
  outputs: {type: object}, smoke: {arguments: {subject: x}}}`

var inForce = sync.OnceValue(func() map[string]*contracts.Compiled {
	all := map[string]*contracts.Compiled{}
	for _, c := range append(contracts.Shipped(), must(contracts.Parse([]byte(mail)))) {
		all[c.Name] = must(contracts.Compile(c))
	}
	return all
})

var inherited = api.DigestOf([]byte("an earlier revision"))

func resolve(name string) (*contracts.Compiled, []api.Digest, error) {
	if c := inForce()[name]; c != nil {
		return c, []api.Digest{inherited, c.Blob.Digest}, nil
	}
	return nil, nil, nil
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// complete pins each NAME@pin, and gives a head to a file that has none.
func complete(source string) string {
	if !strings.Contains(source, "version") {
		source += "\nname: g\nversion: 1\neffect: external\n"
	}
	return pinned(source)
}

func pinned(source string) string {
	for name, c := range inForce() {
		source = strings.ReplaceAll(source, name+"@pin", name+"@"+c.Blob.Digest.Short())
	}
	return source
}

func compile(t testing.TB, source string) api.Graph {
	t.Helper()
	g, err := graph.Compile("g.yaml", []byte(complete(source)), resolve)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func faultsOf(t *testing.T, source string) graph.Faults {
	t.Helper()
	_, err := graph.Compile("g.yaml", []byte(source), resolve)
	faults, ok := errors.AsType[graph.Faults](err)
	if !ok {
		t.Fatalf("got %v, want faults", err)
	}
	return faults
}

func thumbnails() string { return pinned(string(must(os.ReadFile("testdata/thumbnails.yaml")))) }

func TestFaults(t *testing.T) {
	for _, file := range must(txtar.ParseFile("testdata/faults.txtar")).Files {
		t.Run(file.Name, func(t *testing.T) {
			source := complete(string(file.Data))
			faults := faultsOf(t, source)
			for i, line := range strings.Split(source, "\n") {
				for _, want := range strings.Split(line, " #! ")[1:] {
					node, text, _ := strings.Cut(want, ": ")
					found := slices.IndexFunc(faults, func(f graph.Fault) bool {
						return f.Line == i+1 && f.Node == strings.TrimPrefix(node, "-") && strings.Contains(f.Message, text)
					})
					if found < 0 {
						t.Errorf("line %d: missing %s", i+1, want)
						continue
					}
					faults = slices.Delete(faults, found, found+1)
				}
			}
			if len(faults) > 0 {
				t.Errorf("not expected:\n%v", faults)
			}
		})
	}
}

func TestAFaultNamesFileLineColumnAndNode(t *testing.T) {
	got := faultsOf(t, complete("nodes:\n  pause:\n    wait: 1s\n    aftr: x")).Error()
	if want := `g.yaml:4:5: node pause: unknown key "aftr"; did you mean "after"?`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func repeat(n int, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format+"\n", i)
	}
	return b.String()
}

func TestLimits(t *testing.T) {
	bomb := []byte("a0: &a0 [x, x]\n")
	for i := range 60 {
		bomb = fmt.Appendf(bomb, "a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for want, source := range map[string]string{
		"over the limit of 262144": strings.Repeat("#", api.MaxGraphBytes),
		"at most 100 nodes":        "nodes:\n" + repeat(api.MaxNodes+1, "  n%d: {wait: 1s}"),
		"at most 64 inputs":        "inputs:\n" + repeat(65, "  n%d: {type: path}"),
		"aliases expanded":         string(bomb),
		"32 levels deep":           "a: " + strings.Repeat("[", 40000),
		"levels deep":              strings.Repeat("- ", 40000),
		"over 5000 keys":           repeat(20000, "k%d:"),
		"words and marks":          "a: [" + strings.Repeat("1,", 100000) + "]",
		"at most 128 bytes":        strings.Repeat("k", 100000) + ": [1]",
		"more faults follow":       repeat(4000, "k%d: 1"),
		"not Unicode":              "summary: caf\xe9",
		"limit of 65536":           "nodes: {a: {uses: mail.send@pin, with: {subject: " + strings.Repeat("x", 70000) + "}}}",
	} {
		t.Run(want, func(t *testing.T) {
			if got := faultsOf(t, complete(source)).Error(); !strings.Contains(got, want) || len(got) > 8<<10 {
				t.Errorf("got %d bytes: %.500s", len(got), got)
			}
		})
	}
}

func TestTooManyCapabilities(t *testing.T) {
	source := "nodes:\n" + repeat(api.MaxGraphCapabilities+1, "  n%d: {uses: mail.send%[1]d@"+inherited.Short()+", with: {subject: x}}")
	_, err := graph.Compile("g.yaml", []byte(complete(source)), func(string) (*contracts.Compiled, []api.Digest, error) { return resolve("mail.send") })
	if want := "g.yaml:34:15: node n32: a graph may use at most 32 capabilities; split it"; fmt.Sprint(err) != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestTheResolversErrorPassesThrough(t *testing.T) {
	down := func(string) (*contracts.Compiled, []api.Digest, error) { return nil, nil, os.ErrDeadlineExceeded }
	_, compiling := graph.Compile("g.yaml", []byte(thumbnails()), down)
	_, pinning := graph.Pin("g.yaml", []byte(thumbnails()), down)
	if !errors.Is(compiling, os.ErrDeadlineExceeded) || !errors.Is(pinning, os.ErrDeadlineExceeded) {
		t.Errorf("got %v and %v", compiling, pinning)
	}
}

func TestCompiledForm(t *testing.T) {
	g := compile(t, `
inputs: {n: {type: number, default: 1.50}}
nodes:
  pause: {wait: 1d12h, after: a, when: "${inputs.n} >= 1e0"}
  a: {uses: "image.convert@`+string(inherited)+`", with: {source: "in:./a//b", dest: "out:$${x}", background: 000000}}`)
	want := `{"effect":"external","inputs":{"n":{"default":1.5,"jira":"","list":false,"summary":"","type":"number"}},"name":"g","nodes":[` +
		`{"agent":"","any":false,"asks":"","each":[],"kind":"call","name":"a","needs":[],"retries":0,"rollback":[],"steps":[` +
		`{"capability":"image.convert","digest":"` + string(inherited) + `","name":"a","replace":false,"with":` +
		`{"background":{"literal":"000000"},"dest":{"literal":"out:${x}"},"source":{"literal":"in:a/b"}}}],"wait":0,"when":[]},` +
		`{"agent":"","any":false,"asks":"","each":[],"kind":"wait","name":"pause","needs":["a"],"retries":0,"rollback":[],"steps":[],"wait":129600,` +
		`"when":[{"left":{"ref":["inputs","n"]},"operator":">=","right":{"literal":1}}]}],"summary":"","version":1}`
	if got := string(must(api.Canonical(g))); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestSpellingKeepsTheDigest(t *testing.T) {
	source := thumbnails()
	g := compile(t, source)
	var stored api.Graph
	if err := api.Unmarshal(must(api.Canonical(g)), &stored); err != nil || !reflect.DeepEqual(g, stored) {
		t.Errorf("it changed in storage (%v):\n%+v\n%+v", err, g, stored)
	}
	var document any
	if err := yaml.Unmarshal([]byte(source), &document); err != nil {
		t.Fatal(err)
	}
	sorted := api.JSON(must(api.Marshal(document)))
	indented := sorted.Clone()
	if err := indented.Indent(); err != nil {
		t.Fatal(err)
	}
	list := inForce()["file.list"].Blob.Digest
	for name, other := range map[string]string{
		"JSON":           string(sorted),
		"JSON with tabs": string(indented),
		"Windows":        "\ufeff" + strings.ReplaceAll(source, "\n", " \r\n"),
		"UTF-16":         must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(source)),
		"markers":        "%YAML 1.2\n---\n" + source + "...\n",
		"other words": strings.NewReplacer(list.Short(), strings.ToUpper(list.Hex()), "1d12h", "36h", "== file", `=="file"`,
			"${inputs.width}", "${ inputs.width }", "after: pause", "after: [resize, pause, pause]", "128", "128.0").Replace(source),
		"aliases": strings.NewReplacer("      uses: file.copy", "      uses: &copy file.copy",
			"deliver:\n    uses: "+pinned("file.copy@pin"), "deliver:\n    <<: {uses: *copy, agent: other}").Replace(source),
	} {
		got, err := graph.Compile("other", []byte(other), resolve)
		if err != nil || must(graph.Digest(got)) != must(graph.Digest(g)) {
			t.Errorf("%s: %v\n%+v", name, err, got)
		}
	}
}

func TestRandomGraphs(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		names, after := random.Perm(2+random.IntN(14)), map[int][]string{}
		file := func() string {
			source := []byte("nodes:\n")
			for _, i := range random.Perm(len(names)) {
				random.Shuffle(len(after[i]), reflect.Swapper(after[i]))
				source = fmt.Appendf(source, "  n%d: {uses: file.copy@pin, with: {source: 'in:%d', dest: 'out:%[1]d'}, after: [%[3]s]}\n", names[i], i/4, strings.Join(after[i], ", "))
			}
			return string(source)
		}
		first := make([]int, len(names)) // an ancestor of each node, or itself
		for i := range names {
			first[i] = i
			for j := range i {
				if random.IntN(1+2*(i-j-1)*(i-j)) == 0 && random.IntN(5) > 0 {
					after[i], first[i] = append(after[i], fmt.Sprint("n", names[j])), first[j]
				}
			}
		}
		g := compile(t, file())
		if must(graph.Digest(g)) != must(graph.Digest(compile(t, file()))) {
			t.Fatalf("seed %d: the order of the file changed the digest", seed)
		}
		ended, steps := map[string]bool{}, 0
		for _, n := range g.Nodes {
			if !slices.IsSorted(n.Needs) || slices.ContainsFunc(n.Needs, func(need string) bool { return !ended[need] }) {
				t.Fatalf("seed %d: %s comes before its needs %v", seed, n.Name, n.Needs)
			}
			ended[n.Name], steps = true, steps+len(n.Steps)
		}
		if steps != len(names) {
			t.Fatalf("seed %d: %d steps of %d", seed, steps, len(names))
		}
		i := random.IntN(len(names))
		after[first[i]] = append(after[first[i]], fmt.Sprint("n", names[i]))
		if got := faultsOf(t, complete(file())).Error(); !strings.Contains(got, "a cycle") {
			t.Fatalf("seed %d: %s", seed, got)
		}
	}
}

func TestTheGuidesExampleCompiles(t *testing.T) {
	example := regexp.MustCompile("(?s)```yaml\n(name: .*?)```").FindSubmatch(must(os.ReadFile("../../docs/graphs.md")))
	compile(t, string(must(graph.Pin("graphs.md", example[1], resolve))))
}

func FuzzCompile(f *testing.F) {
	f.Add(thumbnails())
	for _, file := range must(txtar.ParseFile("testdata/faults.txtar")).Files {
		f.Add(complete(string(file.Data)))
	}
	f.Fuzz(func(t *testing.T, source string) {
		if repinned, err := graph.Pin("g.yaml", []byte(source), resolve); err == nil {
			source = string(repinned)
		}
		g, err := graph.Compile("g.yaml", []byte(source), resolve)
		if _, faulty := errors.AsType[graph.Faults](err); !faulty {
			if _, err := graph.Digest(must(g, err)); err != nil {
				t.Fatal(err)
			}
		}
	})
}
