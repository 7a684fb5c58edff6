package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
)

func joined[T any](items []T, text func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return strings.Join(texts, ", ")
}

// phrases joins those that are not empty.
func phrases(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), ", ")
}

// when returns the text, or nothing.
func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// labelled returns the text after its label, or nothing if there is no text.
func labelled(label, text string) string { return when(text != "", label+" "+text) }

func count(n int, noun string) string { return fmt.Sprintf("%d %s%s", n, noun, when(n != 1, "s")) }

func minute(t api.Time) string { return t.Std().Format("2006-01-02 15:04Z") }
