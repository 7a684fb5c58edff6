package secrets

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/fabric-intelligence/fabric/api/redact"
)

// likely returns what [redact.Likely] would take out of each line, but for a private key.
func likely(text string) (found []span) {
	end := 0
	for line := range strings.Lines(text) {
		at := end
		end += len(line)
		clean, _ := redact.Likely(line)
		kept := strings.Split(clean, redact.Mark)
		at += len(kept[0])
		for i, next := range kept[1:] {
			length := end - at - len(next)
			if i < len(kept)-2 && at < end {
				length = 1 + strings.Index(text[at+1:end], next)
			}
			if length <= 0 {
				break
			}
			if !strings.HasPrefix(text[at:], "-----BEGIN") {
				found = append(found, span{at, at + length})
			}
			at += length + len(next)
		}
	}
	return found
}

var (
	privateKey = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----.*?(?:-----END |$)`)
	})
	// keyLine is a full line of a key, after a line's end as it is or as it is escaped.
	keyLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:\n[ \t]*|\\n)([A-Za-z0-9+/=]{64,})`) })
)

// keyLines finds the bodies of private keys. Anything else between a key's first and last lines may be a command.
func keyLines(text string) (found []span) {
	for _, key := range privateKey().FindAllStringIndex(text, -1) {
		for _, line := range keyLine().FindAllStringSubmatchIndex(text[key[0]:key[1]], -1) {
			found = append(found, span{key[0] + line[2], key[0] + line[3]})
		}
	}
	return found
}

// plainStart cuts a span at the first character that means something to a shell, however often it is unquoted.
// It leaves nothing of what may be a program's or a function's name, as after a backquote or in `TOKEN= ./run`.
func plainStart(text string, s span) span {
	if i := strings.IndexFunc(s.of(text), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("$`;|&<>(){}'\"\\", r) }); i >= 0 {
		s.end = s.start + i
	}
	before := strings.TrimRight(text[:s.start], `"'`)
	trimmed := strings.TrimRight(before, " \t")
	previous := trimmed[strings.LastIndexAny(trimmed, " \t\n")+1:]
	if trimmed != before && strings.Index(previous, "=") > 0 || strings.HasSuffix(trimmed, "`") || strings.HasPrefix(text[s.end:], "(") {
		s.end = s.start
	}
	return s
}
