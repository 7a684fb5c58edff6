// Package imports enforces the directions in which the tree's packages depend on each other.
package imports

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/tests/rig"
)

const module = "github.com/fabric-intelligence/fabric/"

// may lists what each top-level folder may import besides itself.
var may = map[string][]string{
	"api": nil, "policies": nil, "migrations": nil, "docs": nil,
	"attestors": {"api"},
	"engine":    {"api", "attestors"},
	"agents":    {"api", "attestors"},
	"plane":     {"api", "attestors", "engine", "policies", "migrations", "docs"},
	"tests":     {"api", "attestors", "engine", "agents"},
}

// layers orders plane/internal: each imports only those before it.
var layers = strings.Fields(`store ledger jobs transition identity approval policy audit standing activation sources notify operation capability connector
	graph commission run readiness toolsmith impact recommission erasure model search knowledge memory weave lineage
	skill definition advice world specialist planner recording coding app httpapi user assistant console server quickstart cli generate`)

// shared lists the packages under agents/provider that are no providers, and that any may import.
var shared = []string{"child", "document", "mcpclient", "picture", "providertest", "service"}

func list(t *testing.T, args ...string) []string {
	t.Helper()
	rig.Sources()
	cmd := exec.CommandContext(t.Context(), "go", append([]string{"list"}, args...)...)
	cmd.Dir, cmd.Env = rig.Root(), append(os.Environ(), "CGO_ENABLED=0")
	return strings.Split(strings.TrimSpace(rig.Run(t, cmd).Exits(0).Stdout), "\n")
}

func TestDirections(t *testing.T) {
	for _, line := range list(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...") {
		fields := strings.Fields(line)
		from := strings.TrimPrefix(fields[0], module)
		for _, imported := range fields[1:] {
			if to, ours := strings.CutPrefix(imported, module); ours && !allowed(from, to) || !ours && impure(from, to) {
				t.Errorf("%s imports %s", from, to)
			}
		}
	}
}

func allowed(from, to string) bool {
	a, b := strings.Split(from, "/"), strings.Split(to, "/")
	switch {
	case from == "plane/internal/quickstart" && b[0] == "agents":
		return true
	case a[0] != b[0]:
		return slices.Contains(may[a[0]], b[0])
	case from == "api":
		return false
	case strings.HasPrefix(from, "plane/internal/console"), from == "plane/internal/assistant": // they have no rights of their own
		return len(b) > 2 && (b[2] == a[2] || b[2] == "user")
	case to == "plane/packs":
		return true
	case strings.HasPrefix(from, "plane/internal/"):
		return slices.Contains(layers, b[2]) && slices.Index(layers, b[2]) <= slices.Index(layers, a[2])
	case strings.HasPrefix(from, "agents/provider/") && a[2] != "providertest":
		return to == "agents/provider" || b[1] == "plugins" || len(b) > 2 && b[1] == "provider" && (b[2] == a[2] || slices.Contains(shared, b[2]))
	default:
		return true
	}
}

// impure reports whether the engine reaches for a network, a database, a disk or a clock.
func impure(from, to string) bool {
	outside := to == "net" || strings.HasPrefix(to, "net/") || strings.HasPrefix(to, "database/")
	return from == "engine" && (outside || to == "os" || to == "time") || from == "engine/replay" && outside
}

func TestTheAttestorVerifiesNothingKeyless(t *testing.T) {
	if linked := list(t, "-deps", "./attestors/cmd/fabric-attestor"); slices.Contains(linked, module+"attestors/evidence") {
		t.Error("fabric-attestor links attestors/evidence, and with it sigstore-go")
	}
}

func TestTheAgentIsThin(t *testing.T) {
	linked := list(t, "-deps", "./agents/cmd/fabric-agent")
	if !slices.Contains(linked, module+"agents/worker") {
		t.Fatalf("the agent's packages were not listed: %v", linked)
	}
	for _, heavy := range []string{"open-policy-agent/", "cedar-policy/", "jackc/", "sigstore/sigstore-go", "attestors/evidence"} {
		if i := slices.IndexFunc(linked, func(p string) bool { return strings.Contains(p, heavy) }); i >= 0 {
			t.Errorf("fabric-agent links %s", linked[i])
		}
	}
}

func TestOnlyFabricCodeLinksTheIndexAndTheCompanion(t *testing.T) {
	linked := list(t, "-deps", "./plane/cmd/fabric", "./agents/cmd/fabric-agent", "./attestors/cmd/fabric-attestor")
	for _, own := range []string{"tree-sitter/", module + "agents/codeindex", module + "agents/companion"} {
		if i := slices.IndexFunc(linked, func(p string) bool { return strings.Contains(p, own) }); i >= 0 {
			t.Errorf("a program other than fabric-code links %s", linked[i])
		}
	}
	// The list above is of a build without cgo, so nothing else may use the grammars or C under that constraint.
	const importers = `{{range .Imports}}{{if or (eq . "C") (eq . "github.com/tree-sitter/go-tree-sitter")}}{{$.ImportPath}}{{end}}{{end}}`
	if got := list(t, "-tags", "cgo", "-f", importers, "./..."); !slices.Equal(got, []string{module + "agents/codeindex/syntax"}) {
		t.Errorf("the packages that need cgo are %q; .ci/run tests only agents/codeindex/syntax with it", got)
	}
}
