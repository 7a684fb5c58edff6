package api

import (
	"strconv"
	"strings"
	"unicode"
)

// Printable spells out the characters of s that would act on a terminal, or reorder
// the text around them, instead of being shown.
func Printable(s string) string {
	var b strings.Builder
	for _, r := range s {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
