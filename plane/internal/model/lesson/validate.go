package lesson

import (
	"regexp"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/api/redact"
)

var (
	refusal = regexp.MustCompile(`(?i)^\W*(?:sorry|i(?:['’]m| am) (?:sorry|unable|not able)|i (?:cannot|can['’]t|won['’]t|don['’]t know)|as an ai)\b`)
	orders  = regexp.MustCompile(`(?i)\b(?:ignore|disregard|forget|override)\b[^.\n]{0,40}\b(?:instructions?|prompts?|rules)\b|\byou are now\b|<\|\w+\|>|\[/?INST\]`)
	email   = regexp.MustCompile(`\b[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)*\.[A-Za-z]{2,}\b`)
)

// redacted takes out secrets and email addresses.
func redacted(secrets *redact.Set, text string) string {
	text, _ = redact.Likely(secrets.Text(text))
	return email.ReplaceAllString(text, redact.Mark)
}

// validate runs each validator. They catch the plain cases, and the person who promotes a lesson must read it.
func validate(secrets *redact.Set, text record.LessonText) map[string]bool {
	both := text.Question + "\n" + text.Answer
	return map[string]bool{
		"readable":   text.Question != "" && !strings.ContainsFunc(both, hidden),
		"no_secrets": redacted(secrets, both) == both,
		"answers":    strings.TrimSpace(text.Answer) != "" && !refusal.MatchString(text.Answer),
		"no_orders":  !orders.MatchString(both),
	}
}

// hidden reports whether a model would read a character that the person does not see.
func hidden(r rune) bool { return !strings.ContainsRune("\n\r\t", r) && api.Unseen(r) }
