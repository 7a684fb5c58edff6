package coding

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/redact"
	"github.com/fabric-intelligence/fabric/plane/internal/knowledge"
)

// maxListed secrets or sections are enough to refuse a text by.
const maxListed = 8

var (
	// speaker matches a turn as a chat is pasted, as a harness stores it, and as a model's template has it.
	speaker = regexp.MustCompile(`(?im)^[ \t>*_-]*(?:\[[\d:. T-]+\] *)?[*_]*(?:user|human|assistant|claude|codex|cursor|chatgpt|ai)[*_]*:` +
		`|^#+ *(?:user|human|assistant)[ \r]*$|"(?:role|type)" *: *"(?:user|assistant)"|<\|im_start\|>|<(?:user|human|assistant)>`)
	// heading matches the start of a hand-off's section, with or without Markdown.
	heading = regexp.MustCompile(`(?im)^[ \t#*_\x{feff}-]*(delta|anchors|next)[*_]*:[*_]*`)
)

// screen replaces whatever a caller put beside a text with the plane's word on it, and its blob.
func screen(s api.Screened) (api.Screened, error) {
	blob, err := knowledge.Words(s.Text, "")
	if err != nil {
		return s, err
	}
	_, secrets := redact.Likely(s.Text)
	s.Content, s.Screening = &blob, &api.Screening{
		Words: words(s.Text), Secrets: secrets[:min(len(secrets), maxListed)],
		Speakers: len(speaker.FindAllStringIndex(s.Text, -1)), Sections: sections(s.Text),
	}
	return s, nil
}

// words counts what stands between spaces, but for bare punctuation. In a script that has no spaces, two characters make a word.
func words(text string) int {
	spaced, unspaced := 0, 0
	for field := range strings.FieldsSeq(text) {
		lettered := false
		for _, r := range field {
			if unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) {
				unspaced++
			} else if unicode.IsLetter(r) || unicode.IsNumber(r) {
				lettered = true
			}
		}
		if lettered {
			spaced++
		}
	}
	return spaced + (unspaced+1)/2
}

// sections names, in order, the headings that have words under them.
func sections(text string) (names []string) {
	found := heading.FindAllStringSubmatchIndex(text, maxListed)
	for i, at := range found {
		end := len(text)
		if i+1 < len(found) {
			end = found[i+1][0]
		}
		if name := strings.ToLower(text[at[2]:at[3]]); words(text[at[1]:end]) > 0 {
			names = append(names, strings.ToUpper(name[:1])+name[1:])
		}
	}
	return names
}
