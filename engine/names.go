package engine

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/fabric-intelligence/fabric/api"
)

const (
	// maxFiles and maxNameBytes leave a bundle fit to be a folder, on Windows too.
	maxFiles     = 5000
	maxNameBytes = 200
)

var (
	device   = regexp.MustCompile(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)`)
	conflict = regexp.MustCompile(`(?m)^<{7} `)
)

// Check refuses files that could not be written to a folder and read back on every system, files that
// are too large to parse, and those with a conflict that a merge left.
func (f Files) Check() error {
	if len(f) > maxFiles {
		return Fault{Says: fmt.Sprintf("it has %d files, and the limit is %d", len(f), maxFiles), Hint: "keep only policy in its folder"}
	}
	var errs []error
	spelt := map[string]string{} // by the form in which a file system may compare them
	for _, name := range slices.Sorted(maps.Keys(f)) {
		if problem := nameProblem(name); problem != "" {
			errs = append(errs, Fault{Says: fmt.Sprintf("the name %.200q %s", name, problem), Hint: "rename the file"})
			continue
		}
		for part := name; part != "."; part = path.Dir(part) {
			key := api.Path(":" + part).Key()
			_, isFile := f[part]
			if other := spelt[key]; other != "" && other != part || isFile && part != name {
				errs = append(errs, Fault{File: name, Says: fmt.Sprintf("%s would be taken for %s on some systems", part, other), Hint: "rename one of them"})
				break
			}
			spelt[key] = part
		}
		errs = append(errs, screen(name, f[name]))
	}
	if err := errors.Join(errs...); err != nil {
		return FaultsOf(err)
	}
	return nil
}

func nameProblem(name string) string {
	parts := strings.Split(name, "/")
	switch {
	case !fs.ValidPath(name):
		return "is not a path within the bundle's folder"
	case len(name) > maxNameBytes:
		return fmt.Sprintf("is longer than %d bytes", maxNameBytes)
	case strings.ContainsAny(name, `\:*?"<>|`) || strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) }):
		return `has one of \ : * ? " < > | or a character that cannot be seen`
	case slices.ContainsFunc(parts, func(part string) bool { return part[0] == '.' }):
		return "is hidden, so it would be left out of the bundle's folder"
	case slices.ContainsFunc(parts, func(part string) bool { return device.MatchString(part) || strings.TrimRight(part, ". ") != part }):
		return "cannot be written on Windows"
	case !slices.Contains(extensions, extension(name)):
		return "ends in none of " + strings.Join(extensions, ", ")
	default:
		return ""
	}
}

// Conflicts lists the places that a merge has marked.
func (f Files) Conflicts() (all Faults) {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		all = append(all, conflicts(name, f[name])...)
	}
	return all
}

func conflicts(name, text string) (all Faults) {
	if !strings.Contains(text, "<<<<<<< ") {
		return nil
	}
	for _, found := range conflict.FindAllStringIndex(text, maxFaults) {
		all = append(all, Fault{name, lineAt(text, found[0]), "a merge left a conflict here", "keep the lines that you want, and remove the marks from <<<<<<< to >>>>>>>"})
	}
	return all
}

func lineAt(text string, offset int) int {
	return 1 + strings.Count(text[:min(offset, len(text))], "\n")
}
