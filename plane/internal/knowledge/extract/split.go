package extract

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// split yields all of a text in pieces of about even size, none over limit. With byLine, the end of
// a line is a better place to cut than that of a sentence.
func split(text string, limit int, byLine bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for len(text) > limit {
			even := len(text) / ((len(text) + limit - 1) / limit)
			cut, best := 0, -1
			for at := even / 2; at <= min(limit, len(text)-even/2); at++ {
				if !utf8.RuneStart(text[at]) {
					continue
				}
				if score := seam(text[:at], text[at:], byLine)*limit + limit - max(at-even, even-at); score > best {
					cut, best = at, score
				}
			}
			if !yield(text[:cut]) {
				return
			}
			text = text[cut:]
		}
		yield(text)
	}
}

// seam ranks the place between two texts as one to cut at. Higher is better.
func seam(before, after string, byLine bool) int {
	last, size := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	switch {
	case strings.HasSuffix(before, "\n\n"):
		return 7
	case last == '\n' && (byLine || endsSentence(before[:len(before)-size])):
		return 6
	case unicode.IsSpace(last) && endsSentence(before[:len(before)-size]) && !unicode.IsLower(next):
		return 5
	case last > unicode.MaxLatin1 && strings.ContainsRune("。！？」』", last) && endsSentence(before) && !unicode.IsPunct(next):
		return 5
	case last == '\n':
		return 4
	case unicode.IsSpace(last):
		return 3
	case strings.ContainsRune(",;，、；", last):
		return 2
	case unicode.IsMark(next) || next == '\u200d' || last == '\u200d':
		return 0
	}
	return 1
}

func endsSentence(text string) bool {
	const maxClosers = 9 // in bytes
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text[max(0, len(text)-maxClosers):], `"')]*”’»」』）`))
	return strings.ContainsRune(".!?…。！？؟।", last)
}

// trim drops the space around a text, but for the indentation of its first line.
func trim(text string) string {
	return strings.TrimRightFunc(text[len(blankStart(text)):], unicode.IsSpace)
}

// blankStart returns the blank lines that a text starts with.
func blankStart(text string) string {
	space := text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsSpace))]
	return text[:strings.LastIndexByte(space, '\n')+1]
}
