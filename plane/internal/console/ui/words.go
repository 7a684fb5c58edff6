package ui

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/fabric-intelligence/fabric/api"
)

// Number spells n with its thousands apart.
func Number[N ~int | ~int64](n N) string {
	digits := strconv.FormatInt(int64(n), 10)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Count spells a number of things whose plural ends in s.
func Count[N ~int | ~int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Sentence makes a sentence of one of the plane's messages, which are written to follow a colon.
func Sentence(text string) string {
	if text == "" {
		return ""
	}
	if first := text[0]; 'a' <= first && first <= 'z' {
		text = string(first-'a'+'A') + text[1:]
	}
	return strings.TrimSuffix(text, ".") + "."
}

// Brief cuts a text short.
func Brief(text string, runes int) string {
	if short := fmt.Sprintf("%.*s", runes, text); short != text {
		return short + "…"
	}
	return text
}

// Spelt is a value as a person would type it.
func Spelt(value api.JSON) (text string) {
	if value.Kind() != '"' || api.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

// First returns up to n items.
func First[T any](all []T, n int) []T { return all[:min(n, len(all))] }

// Span spells a duration in its largest unit.
func Span(d time.Duration) string {
	const day = 24 * time.Hour
	switch d = d.Abs(); {
	case d < 90*time.Second:
		return fmt.Sprintf("%d s", d/time.Second)
	case d < 90*time.Minute:
		return fmt.Sprintf("%d min", d.Round(time.Minute)/time.Minute)
	case d < 2*day:
		return fmt.Sprintf("%d h", d.Round(time.Hour)/time.Hour)
	default:
		return fmt.Sprintf("%d days", d.Round(day)/day)
	}
}

func relative(t, now api.Time) string {
	switch d := now.Sub(t); {
	case d <= -time.Minute:
		return "in " + Span(d)
	case d < -time.Second:
		return "within a minute"
	case d < 90*time.Second:
		return "just now"
	default:
		return Span(d) + " ago"
	}
}

func absolute(t api.Time) string { return t.Std().Format("2006-01-02 15:04:05") + " UTC" }

// maxShown keeps a page light, whatever a value holds.
const maxShown = 64 << 10

func indented(value api.JSON) string {
	value = value.Clone()
	_ = value.Indent(jsontext.WithIndent("  ")) // what is not JSON stays as it is
	if len(value) > maxShown {
		return strings.ToValidUTF8(string(value[:maxShown]), "") + "\n… cut short here; the command line shows all of it"
	}
	return string(value)
}
