package terms

import (
	"unicode"
	"unicode/utf8"
)

// Tokens estimates how many a model would make of a text. No tokenizer serves every model, and this errs on the
// high side of the common ones: a quarter for a letter, and a whole one for a digit, a sign or a character of another script.
func Tokens(text string) int64 {
	var quarters int64
	for _, r := range text {
		switch {
		case r == ' ':
		case r < utf8.RuneSelf && unicode.IsLetter(r):
			quarters++
		case r < 0x800:
			quarters += 4
		default:
			quarters += 6
		}
	}
	return (quarters + 3) / 4
}
