package material

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A call is one program with its arguments, and what it inherits.
type call struct {
	words []string
	dir   string
	// input is the text of its here-document, or the source of what is piped to it.
	input string
	piped bool
	// forced says that it is remote, or is run for many files.
	forced bool
	depth  int
}

// running returns a call that c makes.
func (c call) running(words []string) call {
	c.words = words
	c.depth++
	return c
}

func (c call) in(chdirs []string) call {
	for _, to := range chdirs {
		c.dir = enter(c.dir, to)
	}
	return c
}

// enter returns the folder after a change to another, if that is plain.
func enter(dir, to string) string {
	switch {
	case strings.Contains(to, opaque) || to == "-":
		return dir
	case filepath.IsAbs(to):
		return filepath.Clean(to)
	}
	return filepath.Join(dir, to)
}

// classify adds what a call does, and what the calls that it makes do.
func (r *reader) classify(c call) {
	for len(c.words) > 0 && assigns(c.words[0]) {
		c.words = c.words[1:] // as after env or sudo
	}
	if len(c.words) == 0 || !r.spend(len(c.words), c.depth) {
		return
	}
	name, words := programName(c.words[0]), c.words[1:]
	if r.note(c.words[0]); listed(erasers, name) {
		r.note(words...)
	}
	if strings.Contains(name, opaque) { // such as "$GIT" or $(which git)
		r.guess(strings.Join(c.words, " "), c.dir)
		return
	}
	r.applyRules(name, c)
	for i := range grammars {
		if g := &grammars[i]; g.runs != nothing && listed(g.programs, name) {
			r.follow(g, c)
		}
	}
	switch {
	case name == "find":
		r.followFind(c)
	case name == "env":
		if i := slices.Index(words, "-S"); i >= 0 {
			r.script(strings.Join(words[i+1:], " "), c.running(nil))
		}
	case name == "apply_patch":
		if Patch(c.input+"\n"+strings.Join(words, "\n"), c.dir).Classes != nil {
			r.add(remove, c.forced, c.dir)
		}
	case listed(scriptEndings, path.Ext(name)), isLocal(c.words[0]) && !isKnown(name):
		if !slices.Contains(words, "--help") {
			r.named(name, c)
		}
	}
}

func assigns(word string) bool {
	name, _, found := strings.Cut(word, "=")
	return found && !strings.ContainsFunc(name, separates)
}

// isLocal reports whether a program is named by a relative path, as a project's own scripts are.
func isLocal(word string) bool { return strings.Contains(word, "/") && !path.IsAbs(word) }

func isKnown(name string) bool {
	return slices.ContainsFunc(rules, func(r rule) bool { return listed(r.programs, name) })
}

func (r *reader) applyRules(name string, c call) {
	if !isKnown(name) {
		return
	}
	var g *grammar
	if i := slices.IndexFunc(grammars, func(g grammar) bool { return g.runs == nothing && listed(g.programs, name) }); i >= 0 {
		g = &grammars[i]
	}
	args, _ := read(c.words[1:], g, -1)
	for _, rule := range rules {
		// BSD's rm takes --help after a file for another file.
		help := args.has("--help --version") && len(args.operands) == 0 || args.has("--help") && rule.verb != ""
		if listed(rule.programs, name) && starts(args.operands, strings.Fields(rule.verb)) &&
			(rule.with == "" || args.has(rule.with)) && !args.has(rule.unless) && !help {
			r.add(rule.class, c.forced || rule.forced == always || args.has(rule.forced), c.in(args.chdirs).dir)
		}
	}
}

// follow classifies what a program runs.
func (r *reader) follow(g *grammar, c call) {
	verb := strings.Fields(g.verb)
	before := len(verb) + g.skip
	if g.runs == tasks {
		before = -1
	}
	args, rest := read(c.words[1:], g, before)
	if args.has(g.inert) || !starts(args.operands, verb) {
		return
	}
	c = c.in(args.chdirs)
	c.forced = c.forced || g.forces
	switch {
	case g.runs == tasks:
		for _, o := range args.operands {
			if !assigns(o.text) && !strings.Contains(o.text, "/") {
				r.named(o.text, c)
			}
		}
	case g.runs == service && len(rest) == 0:
		r.named(args.operands[len(args.operands)-1].text, c)
	case len(rest) == 0 || g.runs == shell && args.has("-s") && !args.has("-c"):
		if g.runs == shell || g.runs == line {
			r.readsInput(c)
		}
	case g.runs == task:
		r.named(rest[0], c)
	case g.runs == again:
		r.classify(c.running(append([]string{c.words[0]}, rest...)))
	case g.runs == line:
		if strings.EqualFold(rest[0], "/c") { // cmd's
			rest = rest[1:]
		}
		r.script(strings.Join(rest, " "), c.running(nil))
	case g.runs == shell && args.has("-c"):
		r.script(rest[0], c.running(nil))
	case g.runs == either && !isKnown(programName(rest[0])) && !listed(interpreters+" dotenv cross-env publish", rest[0]):
		r.named(rest[0], c)
	default:
		r.classify(c.running(rest))
	}
}

// readsInput classifies a shell that takes its commands from standard input.
func (r *reader) readsInput(c call) {
	if c.piped {
		r.note(c.input)
		r.guess(c.input, c.dir)
		return
	}
	text := c.input
	c.input = ""
	r.script(text, c.running(nil))
}

func (r *reader) followFind(c call) {
	c.forced = true
	for i, word := range c.words {
		if listed("-exec -execdir -ok -okdir", word) {
			rest := c.words[i+1:]
			if end := slices.IndexFunc(rest, func(w string) bool { return w == ";" || w == "+" }); end >= 0 {
				rest = rest[:end]
			}
			r.classify(c.running(rest))
		}
	}
}

// named classifies a task or a script by its name, which is all that can be seen of it.
func (r *reader) named(name string, c call) {
	for _, words := range phrases(name) {
		// Here "release" after another word is mostly a build's flavour, as in assembleRelease.
		if slices.Index(words, "release") > 0 && !listed("do run cut create", words[0]) {
			continue
		}
		if class := phraseClass(words); class != "" {
			r.add(class, class == remove || c.forced, c.dir)
		}
	}
}
