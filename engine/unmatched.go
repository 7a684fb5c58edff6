package engine

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// KindDecision is what Cedar is told that an entry is. No record has that kind.
const KindDecision = "decision"

// KindPrivate is what Cedar is told that the text of a private memory is.
const KindPrivate = "private"

// KindObservation is what it is told that the content of a recording is.
const KindObservation = "observation"

// KindShown is what it is told that the text is which a request shows to its approvers.
const KindShown = "shown"

var (
	// kindTests match the ways to compare a resource's kind with texts, as Cedar prints a policy.
	kindTests = regexp.MustCompile(`\bresource\.kind [!=]= "[^"]*"|"[^"]*" [!=]= resource\.kind\b|\[[^\[\]]*\]\.contains\(resource\.kind\)`)
	quoted    = regexp.MustCompile(`"([^"]*)"`)
)

// checkKinds refuses a Cedar policy that looks for a kind which no resource has. To Cedar's schema it is any text.
func (b *Bundle) checkKinds() error {
	kinds := append([]string{record.KindApp, KindDecision, KindPrivate, KindObservation, KindShown}, record.Kinds...)
	for _, g := range b.allGates() {
		for _, s := range g.slots {
			if !slices.Contains(kinds, s.Kind) {
				kinds = append(kinds, s.Kind)
			}
		}
	}
	var errs []error
	for id, policy := range b.cedar.policies.All() {
		for _, test := range kindTests.FindAllString(string(policy.MarshalCedar()), -1) {
			for _, match := range quoted.FindAllStringSubmatch(test, -1) {
				if !slices.Contains(kinds, match[1]) {
					errs = append(errs, fmt.Errorf("%s: no resource has the kind %.100q; %s", id, match[1], choices(match[1], kinds)))
				}
			}
		}
	}
	return errors.Join(errs...)
}

// checkMatchable refuses data that fits its schema and could never apply: break-glass or the
// CLI for an action that there is not, and a freeze that holds no moment.
func (b *Bundle) checkMatchable(data api.JSON) error {
	var given struct {
		Override struct {
			Actions []string `json:"actions"`
		} `json:"override"`
		Console struct {
			CLIOnly []string `json:"cli_only"`
		} `json:"console"`
		Freezes map[string]struct {
			From  string `json:"from"`
			Until string `json:"until"`
		} `json:"freezes"`
	}
	if json.Unmarshal(data, &given) != nil {
		return nil //nolint:nilerr // a bundle with a schema of its own may give these names another meaning
	}
	var errs []error
	refuse := func(says, hint string, at ...string) {
		if len(errs) <= maxFaults { // finding a line parses its file
			place := b.Files.placeOf(at...)
			errs = append(errs, Fault{place.File, place.Line, says, hint})
		}
	}
	for i, action := range given.Override.Actions {
		if _, ok := b.Catalogue[action]; !ok {
			refuse(fmt.Sprintf("override.actions names %.100q, which is not in %s", action, catalogueFile),
				choices(action, b.Catalogue.Gated()), "override", "actions", strconv.Itoa(i))
		}
	}
	patterns := b.Catalogue.patterns()
	for i, pattern := range given.Console.CLIOnly {
		if !slices.Contains(patterns, pattern) {
			refuse(fmt.Sprintf("console.cli_only names %.100q, which matches nothing in %s", pattern, catalogueFile),
				choices(pattern, patterns), "console", "cli_only", strconv.Itoa(i))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(given.Freezes)) {
		var from, until api.Time
		if err := cmp.Or(from.UnmarshalText([]byte(given.Freezes[name].From)), until.UnmarshalText([]byte(given.Freezes[name].Until))); err != nil {
			refuse(fmt.Sprintf("the freeze %.100q: %v", name, err), "give a day that the calendar has, as in 2027-12-20T18:00:00+01:00", "freezes", name)
		} else if until <= from {
			refuse(fmt.Sprintf("the freeze %.100q does not end after it begins", name), "let until be later than from", "freezes", name, "until")
		}
	}
	return errors.Join(errs...)
}

// patterns are the ways to name actions that have gates: one, all of a noun's, or all.
func (c Catalogue) patterns() []string {
	all := []string{"*"}
	for _, action := range c.Gated() {
		noun, _, _ := strings.Cut(action, ".")
		all = append(all, action, noun+".*")
	}
	slices.Sort(all)
	return slices.Compact(all)
}
