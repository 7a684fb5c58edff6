package material

import (
	"slices"
	"strings"
)

// arguments are the words after a program's name, told apart.
type arguments struct {
	// options hold "--name=value" as that and as "--name", and a cluster such as -rf letter by letter too.
	options  []string
	operands []operand
	chdirs   []string
}

type operand struct {
	text string
	// doubtful says that it may be the value of the option before it.
	doubtful bool
}

// read tells options from operands. It stops at the operand after the first limit, if limit is not
// negative, and returns the words from there on. g is nil for a program that is read loosely.
func read(words []string, g *grammar, limit int) (a arguments, rest []string) {
	ended, doubtful := false, false
	for i := 0; i < len(words); i++ {
		word := words[i]
		switch {
		case word == "--" && !ended:
			ended, doubtful = true, false
		case ended || len(word) < 2 || word[0] != '-':
			if len(a.operands) == limit {
				return a, words[i:]
			}
			// cargo +nightly publish
			a.operands, doubtful = append(a.operands, operand{word, doubtful || i == 0 && strings.HasPrefix(word, "+")}), false
		default:
			name, value, attached := a.option(word, g)
			doubtful = g == nil && !attached
			if g.takesValue(name) && !attached && i+1 < len(words) {
				i++
				value = words[i]
			}
			if g != nil && listed(g.chdir, name) {
				a.chdirs = append(a.chdirs, value)
			}
		}
	}
	return a, nil
}

func (g *grammar) takesValue(option string) bool {
	if g != nil && g.bare != "" {
		return (len(option) == 2 || strings.HasPrefix(option, "--")) && !listed(g.bare, option)
	}
	return g != nil && (listed(g.valued, option) || listed(g.chdir, option))
}

// option notes the options in one word, and returns the last of them.
func (a *arguments) option(word string, g *grammar) (name, value string, attached bool) {
	name, value, attached = strings.Cut(word, "=")
	a.options = append(a.options, word)
	if undone, ok := strings.CutPrefix(name, "--no-"); ok {
		a.drop("--" + undone)
	} else if listed("false none", value) {
		a.drop(name)
	} else if attached {
		a.options = append(a.options, name)
	}
	if g == nil || word[1] == '-' || g.takesValue(name) {
		return name, value, attached
	}
	for i := 1; i < len(word); i++ {
		letter := "-" + word[i:i+1]
		a.options = append(a.options, letter)
		if g.takesValue(letter) {
			return letter, word[i+1:], i+1 < len(word)
		}
	}
	return name, value, attached
}

func (a *arguments) drop(option string) {
	a.options = slices.DeleteFunc(a.options, func(o string) bool { return o == option || o == "-n" && option == dry })
}

// has reports whether any of a list of options is there. What does not start with a dash is an operand.
func (a *arguments) has(list string) bool {
	for item := range strings.FieldsSeq(list) {
		if item[0] == '-' && slices.Contains(a.options, item) ||
			item[0] != '-' && slices.ContainsFunc(a.operands, func(o operand) bool { return matches(item, o.text) }) {
			return true
		}
	}
	return false
}

// starts reports whether the operands start with the steps of a verb, leaving out any doubtful ones.
func starts(operands []operand, steps []string) bool {
	if len(steps) == 0 {
		return true
	}
	for i, o := range operands {
		if matches(steps[0], o.text) && starts(operands[i+1:], steps[1:]) {
			return true
		}
		if !o.doubtful {
			break
		}
	}
	return false
}

func matches(alternatives, word string) bool {
	for pattern := range strings.SplitSeq(alternatives, "|") {
		if prefix, open := strings.CutSuffix(pattern, "*"); pattern == word || open && strings.HasPrefix(word, prefix) {
			return true
		}
	}
	return false
}
