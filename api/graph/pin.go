package graph

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
)

// A catalog asks a [Resolver] once for each capability.
type catalog struct {
	resolve Resolver
	known   map[string]capability
	// failure is the resolver's error, after which it is asked nothing more.
	failure error
}

type capability struct {
	contract *contracts.Compiled
	digests  []api.Digest
}

// current returns what a file writes to use the capability as it is now.
func (c capability) current() string { return c.contract.Name + "@" + c.contract.Blob.Digest.Short() }

// find returns the capability that a "uses" names. If it is not ok, it has said why.
func (c *catalog) find(r *report, uses *value) (found capability, ok bool) {
	name, _, _ := strings.Cut(strings.TrimSpace(uses.spelt), "@")
	found, asked := c.known[name]
	switch {
	case asked || c.failure != nil:
	case api.CheckName(name) != nil:
	case len(c.known) == api.MaxGraphCapabilities:
		r.fault(uses.place, "a graph may use at most %d capabilities; split it", api.MaxGraphCapabilities)
		return found, false
	default:
		found.contract, found.digests, c.failure = c.resolve(name)
		c.known[name] = found
	}
	if found.contract == nil {
		r.fault(uses.place, "%s", c.missing(name))
	}
	return found, found.contract != nil
}

// Missing says that there is no capability of a name, and what to do about it.
func Missing(name string) string { return new(catalog).missing(name) }

func (c *catalog) missing(name string) string {
	return fmt.Sprintf("there is no capability %.70q; %s", name, c.advise(name))
}

// advise can suggest only what ships and what the file has used: a resolver lists nothing.
func (c *catalog) advise(name string) string {
	names := maps.Clone(shippedNames())
	for other, found := range c.known {
		names[other] = found.contract != nil || names[other]
	}
	maps.DeleteFunc(names, func(_ string, exists bool) bool { return !exists })
	if nearest, ok := (hint{name, maps.Keys(names)}).nearest(); ok && !names[name] {
		return "did you mean " + strconv.Quote(nearest) + "?"
	}
	return "add it with fabric capability add"
}

var shippedNames = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{}
	for _, contract := range contracts.Shipped() {
		names[contract.Name] = true
	}
	return names
})

var pinPattern = regexp.MustCompile(`^[0-9a-f]{12,64}$`)

// Match returns the last of the digests that a pin names by 12 or more digits, with or without "sha256:".
// Otherwise it says why there is none, in words that follow the name of the thing.
func Match(pin, thing string, digests ...api.Digest) (_ api.Digest, problem string) {
	digits := strings.TrimPrefix(strings.ToLower(pin), "sha256:")
	if !pinPattern.MatchString(digits) {
		return "", "is not pinned by 12 or more digits of a digest, and nothing resolves to the latest"
	}
	for _, digest := range slices.Backward(digests) {
		if strings.HasPrefix(digest.Hex(), digits) {
			return digest, ""
		}
	}
	return "", "is pinned to " + digits[:12] + ", which is not the " + thing + " in force"
}

// pinned returns the contract even if the pin is wrong, so that the arguments are still checked.
func (c *compiler) pinned(uses *value) (*contracts.Compiled, api.Digest) {
	found, ok := c.find(&c.report, uses)
	if !ok {
		return nil, ""
	}
	name, pin, _ := strings.Cut(strings.TrimSpace(uses.spelt), "@")
	digest, problem := Match(pin, "contract", found.digests...)
	if problem != "" {
		c.fault(uses.place, "%s %s; write uses: %s, or run fabric graph pin %s", name, problem, found.current(), c.file)
	}
	return found.contract, digest
}

// mention matches whatever may be the text of a "uses", wherever it stands.
var mention = regexp.MustCompile(`[a-z][a-z0-9_.-]*(@[\w:.-]*)?`)

// Pin rewrites each "uses" to name the contract in force, and keeps every other byte,
// except that UTF-16 becomes UTF-8. It does not check the rest of the graph. Its errors
// are as those of [Compile].
func Pin(file string, source []byte, resolve Resolver) ([]byte, error) {
	r, c := &report{file: file}, &catalog{resolve: resolve, known: map[string]capability{}}
	root := r.readFile(source)
	if r.is(root, "a graph", object) && len(r.members(root, "nodes")) == 0 && len(r.faults) == 0 {
		r.fault(root.place, "the graph has no nodes, so there is nothing to pin")
	}
	all, pins := usesIn(root), map[string]string{}
	for _, uses := range all {
		if found, ok := c.find(r, uses); ok {
			pins[strings.TrimSpace(uses.spelt)] = found.current()
		}
	}
	if err := cmp.Or(c.failure, r.err()); err != nil {
		return nil, err
	}
	if !utf8.Valid(source) {
		source, _ = api.Text(source) // It has been read once already.
	}

	// The parser's columns drift after tabs, escapes and trailing spaces. So each mention
	// is numbered, and a second reading tells which of them are the values of a "uses".
	rewrite := func(with func(label, old string) string) []byte {
		count := 0
		return mention.ReplaceAllFunc(source, func(old []byte) []byte {
			if pins[string(old)] == "" {
				return old
			}
			count++
			return []byte(with(string(old)+"@"+strconv.Itoa(count), string(old)))
		})
	}
	chosen := map[string]bool{}
	for _, uses := range usesIn(new(report).readText(rewrite(func(label, _ string) string { return label }))) {
		chosen[strings.TrimSpace(uses.spelt)] = true
	}
	pinned := rewrite(func(label, old string) string {
		if chosen[label] {
			return pins[old]
		}
		return old
	})

	after := usesIn(new(report).readText(pinned))
	for i, uses := range all {
		if want := pins[strings.TrimSpace(uses.spelt)]; i >= len(after) || strings.TrimSpace(after[i].spelt) != want {
			r.fault(uses.place, "this cannot be rewritten as it is spelt; write uses: %s", want)
		}
	}
	if err := r.err(); err != nil {
		return nil, err
	}
	return pinned, nil
}

func usesIn(root *value) []*value {
	var all []*value
	if nodes := root.get("nodes"); nodes != nil {
		for _, m := range nodes.members {
			all = append(all, m.value.get("uses"), m.value.get("rollback").get("uses"))
			for _, s := range new(report).members(m.value, "steps") {
				all = append(all, s.value.get("uses"))
			}
		}
	}
	return slices.DeleteFunc(all, func(v *value) bool { return v == nil })
}
