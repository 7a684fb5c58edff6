package redact

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const (
	passwords = `password|passwd|passphrase|passwort|pwd|_pass\b|mot de passe|contraseña|密码|密碼|パスワード|비밀번호`
	names     = passwords + `|secret|token|(?:api|access|secret|private|signing|encryption|account|license)[_ -]?key|secret_key_base`
)

// clues are parts of those names. They spare most lines the pattern.
var clues = strings.Fields(`pass pwd contraseña 密码 密碼 パスワード 비밀번호 secret token key`)

var (
	// assignment has the groups name, sign, and value with any quotes.
	assignment = regexp.MustCompile(`(?i)(` + names + `)["'*\x60\]]{0,2}` +
		`((?:: ?(?:str|string))?[ \t]*(?::=|=>|=)[ \t]*|[ \t]*[:：](?:\*\*)?[ \t]*|(?: (?:for|of|to)(?: \S+){1,4})? is:? +|是|は)` +
		`("[^"\n]+"|'[^'\n]+'|\x60[^\x60\n]+\x60|[!#-&(-+\--:<-_a-~]+)`)
	password = regexp.MustCompile(`(?i)(?:` + passwords + `)$`)
	column   = regexp.MustCompile(`(?i)(` + names + `)s?(?: ?\([^()]*\))?:?$`)

	placeholder = regexp.MustCompile(`^(?:\$[A-Za-z_]+|\$?[A-Z]+(?:_[A-Z0-9]+)+|\$[A-Z0-9]+|%\w+%?|<.*|\[.*\]|\W*)$|^\$?\{|^[$%]\(|^\$\w+:|^(?:~|\.{0,2})/[a-z.]+/|\$\{|\{\{|://|\[redacted|` +
		`(?i:xxxx|\*\*\*|\.\.\.|…|^(?:your|insert|enter)[-_ ]|[-_]here$|placeholder|change[-_]?me|replace[-_]?me)|example|^%[+#]?[a-z]\\`)
	ordinary = regexp.MustCompile(`(?i)^(?:` + names + `|pass|string|text|required|optional|hidden|unknown|none|null|nil|undefined|true|false|yes|no|n/a|tbd|todo|(?:un)?set|(?:en|dis)abled)$`)
	// expression matches a call, an index, a type or a field.
	expression = regexp.MustCompile(`^[&*!@(\[\]]*[A-Za-z_$][\w.:>?-]*[(\[{<]|^[(\[{\\]|^[&*!@$]*[A-Za-z_]+\d?(?:(?:\??\.|->|::)[A-Za-z_]+\d{0,3}[A-Za-z_]*)+$`)
	// technical matches the words of code and prose that have digits.
	technical = regexp.MustCompile(`(?i)(?:int|float|base|utf-?|bytes)(?:8|16|32|64)|(?:sha|[hre]s|aes)-?(?:1|128|256|384|512)|oauth2|ed25519|x509|^0x[0-9a-f]{1,8}$|^\d+-?(?:bits?|bytes?|char(?:acter)?s?|digits?|seconds?|minutes?|hours?|days?)\b`)
	wordy     = regexp.MustCompile(`^[-$]*[a-z]+(?:[-./][a-z]+)*[-./]\d{1,3}$`)
	phrase    = regexp.MustCompile(`^[a-z]{14,}$|^[a-z]{3,}(?:-[a-z]{3,}){3,}$`)
)

func hasClue(text string) bool {
	lower := strings.ToLower(text)
	return slices.ContainsFunc(clues, func(clue string) bool { return strings.Contains(lower, clue) })
}

// named finds in a line the secrets that are given away by what they are called.
func named(line string) (found []span) {
	if !hasClue(line) {
		return nil
	}
	for at := 0; ; {
		match := assignment.FindStringSubmatchIndex(line[at:])
		if match == nil {
			return found
		}
		name, sign := line[at+match[2]:at+match[3]], line[at+match[4]:at+match[5]]
		s := span{at + match[6], at + match[7]}
		at = s.end
		value := strings.TrimRight(line[s.start:s.end], ".)}]:")
		quoted := strings.ContainsAny(line[s.start:s.start+1], "\"'`")
		// Without spaces around the sign, and outside a list of arguments, it is a setting and no variable.
		setting := sign == "=" && s.start+len(value) == at && !strings.HasPrefix(line[at:], ",")
		switch {
		case quoted:
			s = span{s.start + 1, s.end - 1}
		case setting && name == strings.ToUpper(name) && strings.TrimSpace(line[at:]) == "": // A line of a .env file.
		case expression.MatchString(value):
			continue
		default:
			s.end = s.start + len(value)
		}
		if secret(name, line[s.start:s.end], quoted, setting) {
			found = append(found, s)
		}
	}
}

func secret(name, value string, quoted, setting bool) bool {
	isPassword := password.MatchString(name)
	switch {
	case len(value) < 6 || !isPassword && len(value) < 8 || standsIn(value):
		return false
	case strings.ContainsFunc(value, unicode.IsSpace):
		return strings.EqualFold(name, "passphrase") || isPassword && setting && name == strings.ToUpper(name)
	case strings.Trim(value, "0123456789_.-:") == "":
		return isPassword || len(value) >= 20
	case random(value):
		return true
	case setting && name == strings.ToUpper(name):
		return true
	case column.MatchString(value) && strings.ContainsAny(value, "_-."): // It names another.
		return false
	}
	return isPassword && ((quoted || setting) && !strings.ContainsFunc(value, foreign) || phrase.MatchString(value))
}

func foreign(r rune) bool { return r > unicode.MaxLatin1 }

func standsIn(value string) bool {
	return ordinary.MatchString(value) || placeholder.MatchString(value) && !strings.ContainsFunc(value[:min(len(value), 3)], foreign)
}

// random reports whether a value mixes kinds of characters as words and identifiers do not.
func random(value string) bool {
	value = strings.TrimLeft(technical.ReplaceAllString(value, ""), "&*!@$")
	if !strings.ContainsFunc(value, unicode.IsLetter) {
		return false
	}
	if strings.ContainsAny(value, "0123456789") || strings.ContainsAny(strings.TrimRight(value, "!*"), "!@#$%^&*") {
		return true
	}
	humps := 0
	for i := 1; i < len(value); i++ {
		if unicode.IsLower(rune(value[i-1])) && unicode.IsUpper(rune(value[i])) {
			humps++
		}
	}
	return len(value) >= 16 && humps*5 > len(value)
}

// Column returns a test for the secrets among the cells under a heading, or nil if it names none.
func Column(heading string) func(cell string) bool {
	const maxHeading = 100
	if len(heading) > maxHeading || !hasClue(heading) {
		return nil
	}
	match := column.FindStringSubmatch(heading)
	if match == nil {
		return nil
	}
	name := strings.ToLower(match[1])
	isPassword := password.MatchString(name)
	return func(cell string) bool {
		switch {
		case len(cell) < minBytes || standsIn(cell):
			return false
		case isPassword:
			return true
		case name == "token": // Designers and parsers have tokens too, and models count them.
			return secret(name, cell, true, false) && !wordy.MatchString(cell)
		}
		return !strings.ContainsFunc(cell, unicode.IsSpace)
	}
}
