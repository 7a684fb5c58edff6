package extract

import (
	"math"
	"regexp"
	"slices"
	"strings"
)

// maxNesting is how far a declaration that is too long is taken apart: a namespace, a class, a method.
const maxNesting = 3

// A declaration runs from its first line, by index, to the first of the next.
type declaration struct {
	start int
	name  string
}

func readCode(b *builder, name string, data []byte) error {
	source, err := b.source(data)
	if err != nil {
		return err
	}
	if strings.Count(source, "\n") > maxBlocks {
		addParagraphs(b, source, 1)
		return nil
	}
	lines := strings.Split(source, "\n")
	if extension(name) == "go" {
		if found, ok := goDeclarations(source); ok {
			addDeclarations(b, lines, 1, found, maxNesting)
			return nil
		}
	}
	addDeclarations(b, lines, 1, declarations(lines, -1), 0)
	return nil
}

// addDeclarations adds lines, of which the first has the number at.
func addDeclarations(b *builder, lines []string, at int, found []declaration, depth int) {
	for i, d := range found {
		own := lines[d.start:]
		if i+1 < len(found) {
			own = lines[d.start:found[i+1].start]
		}
		k := block{text: strings.Join(own, "\n"), kind: verbatim, at: at + d.start, name: d.name}
		var members []declaration
		if len(k.text) > maxPassage && depth < maxNesting && !b.stopped() {
			members = declarations(own, margin(own, -1))
		}
		if len(members) < 2 {
			b.add(k)
			continue
		}
		if len(b.names) > 0 || len(b.text) > maxHeading { // Else it only opens the block around this one.
			b.flush()
		}
		outer := b.outline
		if d.name != "" {
			b.outline = append(slices.Clone(outer), block{text: d.name})
		}
		addDeclarations(b, own, k.at, members, depth+1)
		b.flush()
		b.outline = outer
	}
}

// declarations finds them in any language, among the least indented lines that are deeper than
// outer. One starts after a blank line, after a deeper part, or where a deeper part opens.
func declarations(lines []string, outer int) []declaration {
	found, base := []declaration{{}}, margin(lines, outer)
	previous := -1 // The last line that was code.
	for i, line := range lines {
		if blank(line) || leads(line) {
			continue
		}
		before := previous
		if previous = i; indent(line) != base || continues(line) {
			continue
		}
		start := i
		for start > before+1 && !blank(lines[start-1]) {
			start--
		}
		opens := i+1 < len(lines) && !blank(lines[i+1]) && (indent(lines[i+1]) > base || strings.TrimSpace(lines[i+1]) == "{")
		heads := start < i && tableHeading.MatchString(lines[i-1]) && setting.MatchString(line)
		if before >= 0 && start == before+1 && indent(lines[before]) == base && !continues(lines[before]) && !opens && !heads {
			continue
		}
		d := declaration{start: start}
		if heads {
			d.name = clip(oneLine(lines[i-1]))
		} else if outer < 0 || opens || signature.MatchString(line[:min(len(line), maxHeading)]) {
			d.name = declared(line)
		}
		if start == 0 {
			found = found[:0]
		}
		found = append(found, d)
	}
	return found
}

// margin returns the least indentation of code that is deeper than outer. The last member of a block
// has the line that closes the block, so such lines do not count.
func margin(lines []string, outer int) int {
	least := math.MaxInt
	for _, line := range lines {
		if n := indent(line); n > outer && n < least && !blank(line) && !leads(line) && !closes(line) {
			least = n
		}
	}
	return least
}

func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

var (
	tableHeading = regexp.MustCompile(`^\s*\[.+\]\s*$`)
	setting      = regexp.MustCompile(`^\s*[\w."-]+\s*=`)
	// signature matches a member's modifiers, type and name, whatever follows.
	signature = regexp.MustCompile(`^\s*(?:\w[\w<>\[\],?]* +){2,}\w+ ?\(`)
	// body matches where a name ends. Within one, as in a::b or /v1/{id}, a colon or a brace has no space beside it.
	body = regexp.MustCompile(`[(=;]|(?:^|\s)\{|[:{](?:\s|$)|":`)
	// These words start lines that declare nothing.
	statements = strings.Fields(`if else elif for foreach while do switch case try catch except finally with return import from using`)
)

// leads reports whether a line belongs to the code below it: a comment, a decorator or an attribute.
func leads(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "[") && strings.HasSuffix(line, "]") ||
		slices.ContainsFunc([]string{"//", "/*", "*", "#", "--", ";", "@", "<!--"}, func(mark string) bool { return strings.HasPrefix(line, mark) })
}

// continues reports whether a line belongs to the code above it.
func continues(line string) bool { return closes(line) || strings.TrimSpace(line) == "{" }

func closes(line string) bool {
	line = strings.TrimSpace(line)
	return strings.ContainsAny(line[:1], "})]") || strings.HasPrefix(line, "</") || slices.Contains([]string{"end", "fi", "done", "esac"}, line)
}

// declared returns what a line says before its parameters, its value or its body.
func declared(line string) string {
	const maxName = 80
	line = strings.TrimSpace(line)
	line = body.Split(line[:min(len(line), maxHeading)], 2)[0]
	name := oneLine(strings.Trim(strings.ReplaceAll(line, `"`, ""), " \t-[,"))
	if first, _, _ := strings.Cut(name, " "); len(line) > maxName || slices.Contains(statements, first) {
		return ""
	}
	return name
}
