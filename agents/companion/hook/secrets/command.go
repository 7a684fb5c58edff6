package secrets

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/fabric-intelligence/fabric/agents/companion/hook/material"
)

const (
	// maxDepth bounds the scripts within scripts in which options are looked for.
	maxDepth = 4
	// maxBrackets bounds the parser's stack, as the classifier does.
	maxBrackets = 16 << 10
)

// A command is shell source, with what its parts are.
type command struct {
	text, outline string
	// options are the secrets that options give away.
	options []span
	// values are the literal parts of variables that nothing else in the command uses,
	// and code the values of those that it may run.
	values, code []span
}

// read parses a part of the text, and each string in it as well, since any may be a script.
func (c *command) read(part span, depth int) (parsed bool) {
	source := part.of(c.text)
	if depth > maxDepth || strings.Count(source, "(") > maxBrackets {
		return false
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(source), "")
	if err != nil {
		return false
	}
	s := script{c, part, depth}
	syntax.Walk(file, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.CallExpr:
			s.call(n.Args)
		case *syntax.Assign:
			s.assign(n)
		case *syntax.SglQuoted, *syntax.DblQuoted:
			if inside := s.inside(n); strings.Contains(inside.of(c.text), " ") {
				// A substitution in it is then read there, and not twice.
				return !c.read(inside, depth+1)
			}
		case *syntax.Redirect:
			if n.Hdoc != nil && len(n.Hdoc.Parts) > 0 {
				c.read(s.at(n.Hdoc), depth+1)
			}
		}
		return true
	})
	return true
}

// A script is a part of a command that has been parsed.
type script struct {
	*command
	part  span
	depth int
}

func (s script) at(node syntax.Node) span {
	end := min(s.part.start+int(node.End().Offset()), s.part.end)
	return span{min(s.part.start+int(node.Pos().Offset()), end), end}
}

// inside returns what is between a string's quotes.
func (s script) inside(quoted syntax.Node) span {
	at := s.at(quoted)
	start := at.start + strings.IndexAny(at.of(s.text), `"'`) + 1
	return span{start, max(start, at.end-1)}
}

// literals returns the parts of a word that no shell on the way to it would expand.
func (s script) literals(parts []syntax.WordPart) (found []span) {
	for _, part := range parts {
		var at span
		switch p := part.(type) {
		case *syntax.Lit:
			at = s.at(p)
		case *syntax.SglQuoted:
			at = s.inside(p)
		case *syntax.DblQuoted:
			found = append(found, s.literals(p.Parts)...)
		}
		// Within a string, the outer shell has its own reading of these.
		if s.depth > 0 && strings.ContainsAny(at.of(s.text), "$`\\\"'") {
			if strings.HasPrefix(at.of(s.text), `\"`) {
				at.start += 2
			}
			at = plainStart(s.text, at)
		}
		if at.start < at.end && material.Command(at.of(s.text), "").Classes == nil {
			found = append(found, at)
		}
	}
	return found
}

func (s script) assign(a *syntax.Assign) {
	if a.Name == nil || a.Value == nil {
		return
	}
	switch name := a.Name.Value; {
	case strings.Contains(s.outline, name):
		s.code = append(s.code, s.at(a.Value))
	case s.depth > 0 && strings.Count(s.text, name) > 1: // another language names a variable without a dollar
	case !strings.Contains(s.text, "$"+name) && !strings.Contains(s.text, "${"+name):
		s.values = append(s.values, s.literals(a.Value.Parts)...)
	}
}
