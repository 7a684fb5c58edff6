package codeindex

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/fabric-intelligence/fabric/agents/codeindex"
	"github.com/fabric-intelligence/fabric/attestors/worktree"
	"github.com/fabric-intelligence/fabric/tests/rig"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func run(b *testing.B, dir, program string, args ...string) string {
	b.Helper()
	cmd := exec.CommandContext(b.Context(), program, args...)
	cmd.Dir = dir
	return strings.TrimSpace(rig.Run(b, cmd).Exits(0).Stdout)
}

// opa returns a repository that holds the source of the OPA in go.mod, with its dependencies downloaded.
func opa(b *testing.B) string {
	dir := filepath.Join(b.TempDir(), "opa")
	if err := os.CopyFS(dir, os.DirFS(run(b, rig.Root(), "go", "list", "-m", "-f", "{{.Dir}}", "github.com/open-policy-agent/opa"))); err != nil {
		b.Fatal(err)
	}
	run(b, dir, "go", "list", "-deps", "-test", "./...")
	run(b, dir, "git", "init", "-q")
	// Git reads again any file that is as new as its own index.
	time.Sleep(time.Second)
	run(b, dir, "git", "add", "-A")
	run(b, dir, "git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0", "commit", "-qm", "OPA")
	return dir
}

// cpu counts this process and its children.
func cpu() (total time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		_ = syscall.Getrusage(who, &usage) // fails only for a bad argument
		total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return total
}

// measure reports the median and the longest time of some calls, and their mean CPU time.
func measure(b *testing.B, name string, calls int, f func(i int)) {
	b.Run(name, func(b *testing.B) {
		walls, before := make([]time.Duration, calls), cpu()
		for i := range walls {
			start := time.Now()
			f(i)
			walls[i] = time.Since(start)
		}
		slices.Sort(walls)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(walls[calls/2].Seconds()*1e3, "p50-ms")
		b.ReportMetric(walls[calls-1].Seconds()*1e3, "max-ms")
		b.ReportMetric((cpu()-before).Seconds()*1e3/float64(calls), "cpu-ms")
	})
}

func BenchmarkCodeIndexSpeed(b *testing.B) {
	dir, home, ctx := opa(b), b.TempDir(), b.Context()
	program := filepath.Join(b.TempDir(), "fabric-code")
	run(b, rig.Root(), "go", "build", "-o", program, "./agents/cmd/fabric-code")
	ix := must(codeindex.Open(ctx, home, dir))
	measure(b, "index", 1, func(int) { must(ix.Refresh(ctx)) })

	// Nearly all of OPA imports this package, and the file is one of its largest.
	const head = "func (c *Compiler) Compile(modules map[string]*Module) {"
	edit := func(name string, calls int, file, old string, replacement func(n string) string) {
		file = filepath.Join(dir, file)
		original := string(must(os.ReadFile(file)))
		measure(b, name, calls, func(i int) {
			edited := strings.Replace(original, old, replacement(strings.Repeat("x", i+1)), 1)
			if err := os.WriteFile(file, []byte(edited), 0o644); err != nil || must(ix.Refresh(ctx)).Read == 0 {
				b.Fatalf("%s was not analysed again: %v", file, err)
			}
		})
		run(b, dir, "git", "checkout", "-q", ".")
		must(ix.Refresh(ctx))
	}
	edit("refresh/body", 5, "v1/ast/compile.go", head, func(n string) string { return head + "\n_ = `" + n + "`" })
	edit("refresh/new-function", 5, "v1/ast/compile.go", head, func(n string) string { return "func Added" + n + "() {}\n" + head })
	edit("refresh/signature", 3, "v1/ast/compile.go", head, func(n string) string { return strings.Replace(head, "*Module", "*Module, "+n+" ...int", 1) })
	edit("refresh/core-interface", 1, "v1/ast/term.go", "type Value interface {", func(n string) string { return "type Value interface {\n" + n + "()" })

	functions := sample(b, dir, builtFiles(b, dir))
	all := []codeindex.Part{codeindex.Callers, codeindex.Callees, codeindex.Imports, codeindex.Tests}
	query := func(name string, q func(f function) codeindex.Query) {
		measure(b, name, len(functions), func(i int) {
			if q := q(functions[i]); must(ix.Query(ctx, q)).Matches.Total() == 0 {
				b.Fatalf("%s was not found", q.Text)
			}
		})
	}
	query("query/callers", func(f function) codeindex.Query {
		return codeindex.Query{Text: f.name, Include: all[:1], Refresh: true}
	})
	query("query/all-parts", func(f function) codeindex.Query {
		return codeindex.Query{Text: f.String(), Include: all, Refresh: true}
	})
	query("query/words", func(function) codeindex.Query { return codeindex.Query{Text: "parse rule heads", Refresh: true} })
	measure(b, "query/git-alone", len(functions), func(int) { must(worktree.Look(ctx, dir)) })
	measure(b, "impact", len(functions), func(i int) {
		must(ix.Impact(ctx, codeindex.Change{View: codeindex.Views()[i%5], Symbols: []string{functions[i].String()}, Refresh: true}))
	})
	measure(b, "command", 20, func(i int) { run(b, dir, program, "--home", home, "callers", functions[i].String()) })
}
