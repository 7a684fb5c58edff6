package engine

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/fabric-intelligence/fabric/api"
)

// What OPA is reported to have answered. Only the rule allow gives the first two, alone or within its package.
const (
	reportedAllow = "allow"
	reportedDeny  = "deny"
	reportedOther = "other"
)

// decisionPattern takes OPA's UUIDs. Anything freer could carry content into the log.
var decisionPattern = regexp.MustCompile(`^[0-9A-Za-z_-]{1,64}$`)

// An event is one record of OPA's decision log.
type event struct {
	ID      string `json:"decision_id"`
	Bundles map[string]struct {
		Revision string `json:"revision"`
	} `json:"bundles"`
	Path      string   `json:"path"`
	Input     api.JSON `json:"input"`
	Result    api.JSON `json:"result"` // nil if it was undefined
	Error     api.JSON `json:"error"`
	Erased    []string `json:"erased"`
	Masked    []string `json:"masked"`
	Timestamp api.Time `json:"timestamp"`
}

// readEvent returns nil for what is not one.
func readEvent(text string) *event {
	e := new(event)
	if json.Unmarshal([]byte(text), e) != nil || !decisionPattern.MatchString(e.ID) {
		return nil
	}
	return e
}

// IdentifyEvent returns the id of a record of OPA's decision log, and the revision of an app that it
// names. One that is malformed is known by its digest, so that it too is stored once.
func IdentifyEvent(app, text string) (id string, revision api.Digest) {
	e := readEvent(text)
	if e == nil {
		return "malformed-" + api.DigestOf([]byte(text)).Hex()[:32], ""
	}
	return e.ID, e.revision(app)
}

// revision prefers the bundle that OPA knows by the app's name, since it may have others.
func (e *event) revision(app string) api.Digest {
	for _, name := range append([]string{app}, slices.Sorted(maps.Keys(e.Bundles))...) {
		var digest api.Digest
		if digest.UnmarshalText([]byte(e.Bundles[name].Revision)) == nil {
			return digest
		}
	}
	return ""
}

// ref returns the document that was asked for, as OPA's server reads a path, or nil.
func (e *event) ref() ast.Ref {
	ref, err := ast.PtrRef(ast.DefaultRootDocument, e.Path)
	if err != nil {
		return nil
	}
	ref = slices.DeleteFunc(ref, func(term *ast.Term) bool { return term.Equal(key("")) })
	for i, term := range ref {
		part, _ := term.Value.(ast.String)
		if n, err := strconv.Atoi(string(part)); err == nil {
			ref[i] = ast.IntNumberTerm(n)
		}
	}
	return ref
}

// hides reports whether OPA masked or erased any of a member.
func (e *event) hides(member string) bool {
	return slices.ContainsFunc(slices.Concat(e.Erased, e.Masked), func(pointer string) bool {
		return strings.HasPrefix(pointer+"/", "/"+member+"/")
	})
}

func (e *event) reported(app string) string {
	root, answer := appRoot(app), e.Result
	switch ref := e.ref(); {
	case e.Error != nil || e.hides("result"):
		return reportedOther
	case ref.Equal(root) && answer.Kind() == '{':
		var document struct {
			Allow api.JSON `json:"allow"`
		}
		_ = json.Unmarshal(answer, &document) // it is an object, and was read before
		answer = document.Allow
	case !ref.Equal(root.Append(key("allow"))):
		return reportedOther
	}
	switch {
	case answer.Kind() == 't':
		return reportedAllow
	case answer == nil || answer.Kind() == 'f':
		return reportedDeny
	default:
		return reportedOther
	}
}
