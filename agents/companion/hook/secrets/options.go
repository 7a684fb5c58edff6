package secrets

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

// An option takes a secret in some programs, and something else in others.
type option struct {
	// programs and names are divided by spaces.
	programs, names string
	// verb must come before it, if there is one.
	verb string
	// attached says that the next word is never its value.
	attached bool
	// once says that the program runs another, whose options are its own.
	once bool
	// pair says that its value is a user, a colon and the secret.
	pair bool
}

var options = []option{
	{programs: "docker podman nerdctl buildah skopeo helm oras az oc cf", verb: "login", names: "-p"},
	{programs: "mysql mysqldump mysqladmin mysqlimport mariadb mariadb-dump", names: "-p", attached: true},
	{programs: "mongo mongosh mongodump mongorestore twine", names: "-p"},
	{programs: "sshpass", names: "-p", once: true},
	{programs: "redis-cli", names: "-a --pass"},
	{programs: "sqlcmd p4", names: "-P"},
	{programs: "vercel", names: "-t"},
	{programs: "dotnet nuget", verb: "push", names: "-k"},
	{programs: "curl", names: "-u --user -U --proxy-user", pair: true},
}

// telling matches an option that takes a secret in any program.
var telling = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^--?[\w-]*(?:token|password|passwd|passphrase|secret|api-?key|otp)$`)
})

// call finds the secrets among a program's arguments. The program may be any word, as after sudo or docker exec.
func (s script) call(args []*syntax.Word) {
	var known []option
	var earlier []string
	for i, arg := range args {
		word := s.at(arg).of(s.text)
		if !strings.HasPrefix(word, "-") {
			earlier = append(earlier, word)
			for _, o := range options {
				if slices.Contains(strings.Fields(o.programs), path.Base(word)) && !slices.Contains(known, o) {
					known = append(known, o)
				}
			}
			continue
		}
		name, _, _ := strings.Cut(word, "=")
		o, skip := option{}, len(name)+1
		if !telling().MatchString(name) {
			if len(name) > 1 && name[1] != '-' {
				name, skip = name[:2], 2
			}
			at := slices.IndexFunc(known, func(o option) bool {
				return slices.Contains(strings.Fields(o.names), name) && (o.verb == "" || slices.Contains(earlier, o.verb))
			})
			if at < 0 {
				continue
			}
			if o = known[at]; o.once {
				known = slices.Delete(known, at, at+1)
			}
		}
		// What echo prints may be a script.
		prints := len(earlier) > 0 && (earlier[0] == "echo" || earlier[0] == "printf")
		if word != name {
			s.value(arg, skip, o.pair, prints)
		} else if !o.attached && i+1 < len(args) && !strings.HasPrefix(s.at(args[i+1]).of(s.text), "-") && !strings.HasPrefix(name, "--no-") {
			s.value(args[i+1], 0, o.pair, prints)
		}
	}
}

// value notes the literal parts of a word, after its first bytes, as a secret.
func (s script) value(word *syntax.Word, skip int, pair, plainOnly bool) {
	secret := s.at(word)
	if secret.start += skip; pair {
		colon := strings.Index(secret.of(s.text), ":")
		if colon < 0 {
			return
		}
		secret.start += colon + 1
	}
	for _, literal := range s.literals(word.Parts) {
		if common, ok := secret.meet(literal); ok && plainOnly {
			s.options = append(s.options, plainStart(s.text, common))
		} else if ok {
			s.options = append(s.options, common)
		}
	}
}
