package extract

import (
	"bytes"
	"errors"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/fabric-intelligence/fabric/api"
)

var errNotText = errors.New("it is not Unicode text; save it as UTF-8")

// decode returns a text file's content, clean.
func decode(data []byte) (string, error) {
	text, err := api.Text(data)
	if err != nil || binary(text) {
		return "", errNotText
	}
	if len(bytes.TrimSpace(text)) > MaxTextBytes {
		return "", errLargeText
	}
	return clean(string(text)), nil
}

// binary allows for the stray NUL that a log may have.
func binary(data []byte) bool {
	controls := 0
	for _, c := range data {
		if c < '\t' {
			controls++
		}
	}
	return bytes.IndexByte(data, 0) >= 0 && (controls-1)*100 > len(data)
}

// terminalCode matches a colour or a movement of the cursor, as in a build's log.
var terminalCode = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`)

// clean puts text in the form that a passage has. It drops what a model would read and a person not see.
func clean(text string) string {
	if strings.Contains(text, "\x1b") {
		text = terminalCode.ReplaceAllString(text, "")
	}
	return norm.NFC.String(strings.Map(func(r rune) rune {
		switch {
		case r == '\n', r == '\t', r == '\u200c', r == '\u200d': // Persian and emoji are spelled with joiners.
			return r
		case r == '\r':
			return '\n'
		case !api.Unseen(r) && r != '\ufffe' && r != '\uffff':
			return r
		case unicode.IsSpace(r):
			return ' '
		}
		return -1
	}, strings.ReplaceAll(text, "\r\n", "\n")))
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func blank(text string) bool { return strings.TrimSpace(text) == "" }

// clip shortens a title or a heading to maxHeading.
func clip(text string) string {
	if len(text) <= maxHeading {
		return text
	}
	end := maxHeading - len("…")
	for !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + "…"
}
