// Package redact takes secrets out of text: those that it was told of, and those whose
// shape or name gives them away. A secret that a program has encoded or split up is not found.
package redact

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// Mark stands where a secret was.
const Mark = "[redacted]"

// minBytes leaves out values so short that they would match ordinary words.
const minBytes = 4

const (
	base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	// minRun is how many of those must adjoin a match for it to be data. A URL's path seldom has so many.
	minRun = 100
)

const keyClue = "PRIVATE KEY"

// A shape is a kind of secret. Its first group, if it has one, is kept.
type shape struct {
	clue    string // spares most text the pattern
	pattern *regexp.Regexp
}

var shapes = sync.OnceValue(func() (all []shape) {
	for _, s := range [][2]string{
		{keyClue, `(?s)-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----.*?(?:-----END [A-Z ]*PRIVATE KEY[A-Z ]*-----|$)`},
		{"://", `(://[^\s/:@]*:)[^\s/@]+(@)`},
		{"uthorization", `([Aa]uthorization"?: *"?(?:Basic|Bearer) +)[\w.~+/=-]+`},
		{"eyJ", `\beyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}`},
		{"AKIA", `\bAKIA[0-9A-Z]{16}\b`},
		{"AIza", `\bAIza[\w-]{35}`},
		{"ya29.", `\bya29\.[\w.-]{20,}`},
		{"ATATT", `\bATATT[\w=-]{20,}`},
		{"gh", `\bgh[opsur]_[0-9A-Za-z]{36,}`},
		{"github_pat_", `\bgithub_pat_\w{40,}`},
		{"glpat-", `\bglpat-[\w-]{20,}`},
		{"xox", `\bxox[abeprs]-[0-9A-Za-z-]{20,}`},
		{"sk-", `\bsk-(?:(?:ant|proj)-[\w-]{32,}|[0-9A-Za-z]{32,})`},
		{"k_", `\b[sr]k_(?:live|test)_[0-9A-Za-z]{20,}`},
		{"npm_", `\bnpm_[0-9A-Za-z]{36}\b`},
		{"pypi-", `\bpypi-AgE[\w-]{50,}`},
		{"hf_", `\bhf_[0-9A-Za-z]{34}\b`},
		{"_KEY=", `(\b[A-Z][A-Z0-9_]*_KEY=["']?)(?:base64:)?[\w+/]{24,}=*`},
		{"mysql", `(\bmysql\w* (?:[^\n|;&]*? )?-p)[^\s'"$]{4,}`},
		{"sshpass", `(\bsshpass -p ?)[^\s'"$]{4,}`},
		{" login ", `(\b(?:docker|podman) login (?:[^\n|;&]*? )?(?:-p|--password) )[^\s'"$]{4,}`},
		{"curl ", `(\bcurl (?:[^\n|;&]*? )?(?:-u|--user) [^\s:]+:)[^\s'"$]{4,}`},
		{"fabric-", `\bfabric-(?:invite|recovery|service|login)-[\w.-]{32,}`},
	} {
		all = append(all, shape{s[0], regexp.MustCompile(s[1])})
	}
	return all
})

// A Set is the secrets that are known. The zero value has none. It is safe for concurrent use.
type Set struct {
	mu    sync.RWMutex
	known []string // longest first, since one may hold another
}

// Add makes a secret known, also as a URL would spell it.
func (s *Set) Add(secret string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, spelling := range []string{secret, url.QueryEscape(secret)} {
		if len(secret) >= minBytes && !slices.Contains(s.known, spelling) {
			s.known = append(s.known, spelling)
		}
	}
	slices.SortFunc(s.known, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
}

// Text returns text without its secrets. Cut text short only afterwards, or half a secret may stay.
func (s *Set) Text(text string) string {
	s.mu.RLock()
	defer s.mu.RUnlock()
	for _, secret := range s.known {
		text = strings.ReplaceAll(text, secret, Mark)
	}
	for _, shape := range shapes() {
		if strings.Contains(text, shape.clue) {
			text = shape.replace(text)
		}
	}
	return text
}

func (s shape) replace(text string) string {
	var out []byte
	done := 0
	for _, match := range s.pattern.FindAllStringSubmatchIndex(text, -1) {
		if start, end := match[0], match[1]; !inBase64(text, start, end) {
			out = s.pattern.ExpandString(append(out, text[done:start]...), "${1}"+Mark+"${2}", text, match)
			done = end
		}
	}
	return string(out) + text[done:]
}

// inBase64 reports whether a match is a part of a long run of base64, such as an image, where a shape turns up by chance.
func inBase64(text string, start, end int) bool {
	before, after := text[max(0, start-minRun):start], text[end:min(len(text), end+minRun)]
	around := len(before) - len(strings.TrimRight(before, base64Digits)) + len(after) - len(strings.TrimLeft(after, base64Digits))
	return around >= minRun && strings.Trim(strings.TrimRight(text[start:end], "="), base64Digits) == ""
}

// JSON is [Set.Text] on each string of a value, names included. A number that is a secret becomes a [Mark].
func (s *Set) JSON(value jsontext.Value) (jsontext.Value, error) {
	var out bytes.Buffer
	from, to := jsontext.NewDecoder(bytes.NewBuffer(value)), jsontext.NewEncoder(&out)
	for {
		token, err := from.ReadToken()
		if errors.Is(err, io.EOF) {
			return bytes.TrimSpace(out.Bytes()), nil
		}
		if token.Kind() == '"' || token.Kind() == '0' && s.knows(token.String()) {
			token = jsontext.String(s.Text(token.String()))
		}
		if err != nil {
			return nil, err
		}
		if err := to.WriteToken(token); err != nil {
			return nil, err
		}
	}
}

func (s *Set) knows(secret string) bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return slices.Contains(s.known, secret)
}
