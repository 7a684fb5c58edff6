package material

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const (
	// maxCommand is as long as one argument can be on Linux, and so as what a harness can give to `sh -c`.
	maxCommand = 128 << 10
	// maxDepth bounds shells within shells, and programs that run programs.
	maxDepth = 16
	// maxOptions bounds the options of one call, which are compared with one another.
	maxOptions = 2048
	// maxWork bounds the words and bytes read in all, since a short script can expand to a long one.
	maxWork = 8 * maxCommand
	// guessWork is about the size of the tables, which each guess reads.
	guessWork = 4 << 10
	// bracketWork bounds the parser's stack, which grows by kilobytes with each open bracket.
	bracketWork = 64
)

var errIntricate = errors.New("it is nested too deeply, expands too far, or gives one program thousands of options")

// Command classifies a shell command that starts in dir.
func Command(text, dir string) (a Action) {
	if len(text) > maxCommand {
		return Mentioned(text, dir, fmt.Errorf("it is longer than %d KiB", maxCommand>>10))
	}
	defer func() {
		if recover() != nil {
			a = Mentioned(text, dir, errors.New("its parser failed"))
		}
	}()
	var r reader
	r.script(strings.ReplaceAll(text, "\r\n", "\n"), call{dir: dir})
	if r.exhausted {
		r.mention(text, dir)
		r.Unread = errIntricate
	}
	return r.Action
}

// A reader gathers one command's action.
type reader struct {
	Action
	work      int
	exhausted bool
	// outline is nil unless one is asked for.
	outline *strings.Builder
}

func (r *reader) spend(work, depth int) bool {
	r.work += work
	r.exhausted = r.exhausted || r.work > maxWork || depth > maxDepth
	return !r.exhausted
}

// guess classifies a part that only a run could make out, by what it mentions.
func (r *reader) guess(text, dir string) {
	if r.spend(guessWork+len(text), 0) {
		r.mention(text, dir)
	}
}

// script classifies shell source that a call runs.
func (r *reader) script(text string, from call) {
	if !r.spend(len(text)+bracketWork*strings.Count(text, "("), from.depth) {
		return
	}
	// What stood for an expansion in an outer script is one here too.
	text = strings.ReplaceAll(text, opaque, "${_}")
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		r.note(text)
		if r.spend(guessWork, 0) && Mentioned(text, from.dir, nil).Classes != nil {
			r.mention(text, from.dir)
			r.Unread = fmt.Errorf("it does not parse as Bash: %w", err)
		}
		return
	}
	(&scope{reader: r, source: text, call: from, variables: map[string]string{}}).walk(file)
}

// A scope is one shell process: a change of folder or of a variable does not outlive it.
type scope struct {
	*reader
	call
	source    string
	variables map[string]string
	pushed    []string
}

func (s *scope) child() *scope {
	child := *s
	child.variables = maps.Clone(s.variables)
	s.spend(len(s.variables), 0)
	return &child
}

// walk visits every command, whether or not a condition or a function would let it run.
func (s *scope) walk(root syntax.Node) {
	syntax.Walk(root, func(node syntax.Node) bool {
		if s.exhausted {
			return false
		}
		switch n := node.(type) {
		case *syntax.Subshell, *syntax.CmdSubst, *syntax.ProcSubst:
			if node != root {
				s.child().walk(node)
				return false
			}
		case *syntax.BinaryCmd:
			if n.Op == syntax.Pipe || n.Op == syntax.PipeAll {
				s.child().walk(n.X)
				right := s.child()
				right.input, right.piped = s.text(n.X), true
				right.walk(n.Y)
				return false
			}
		case *syntax.Redirect:
			if n.Op != syntax.WordHdoc {
				s.note(n.Op.String(), s.text(n.Word))
			}
		case *syntax.Stmt:
			if simple, ok := n.Cmd.(*syntax.CallExpr); ok {
				s.run(simple, n.Redirs)
			}
		case *syntax.Assign:
			if n.Name != nil && n.Value != nil {
				s.variables[n.Name.Value] = s.value(n.Value)
			}
		case *syntax.WordIter:
			delete(s.variables, n.Name.Value)
		}
		return true
	})
}

func (s *scope) run(simple *syntax.CallExpr, redirects []*syntax.Redirect) {
	c := s.call
	c.words = nil
	for _, word := range simple.Args {
		c.words = append(c.words, s.fields(word)...)
	}
	options := 0
	for _, word := range c.words {
		if strings.HasPrefix(word, "-") {
			options++
		}
	}
	if options > maxOptions {
		s.exhausted = true
		return
	}
	if len(c.words) == 0 {
		return
	}
	for _, redirect := range redirects {
		if redirect.Hdoc != nil {
			c.input, c.piped = s.value(redirect.Hdoc), false
		} else if redirect.Op == syntax.WordHdoc {
			c.input, c.piped = s.value(redirect.Word), false
		}
	}
	switch name := c.words[0]; name {
	case "cd", "pushd":
		if name == "pushd" {
			s.pushed = append(s.pushed[:len(s.pushed):len(s.pushed)], s.dir)
		}
		_, to := read(c.words[1:], nil, 0)
		s.dir = enter(s.dir, append(to, homeDir())[0])
		s.spend(len(s.dir), 0)
		s.note(c.words...)
	case "popd":
		if last := len(s.pushed) - 1; last >= 0 {
			s.dir, s.pushed = s.pushed[last], s.pushed[:last]
		}
	case "trap":
		if len(c.words) > 1 {
			s.script(c.words[1], c.running(nil))
		}
	default:
		s.classify(c)
	}
}

func (s *scope) text(node syntax.Node) string {
	return s.source[node.Pos().Offset():min(int(node.End().Offset()), len(s.source))]
}

func homeDir() string {
	home, _ := os.UserHomeDir()
	return cmp.Or(home, opaque)
}
