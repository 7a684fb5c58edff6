package perforce

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fabric-intelligence/fabric/api"
)

// A workspace is where a call's folder is, as Perforce spells it.
type workspace struct {
	// root is the client's, and dir the folder's, on the disk.
	root, dir string
	// top is the folder in client syntax, ending in a slash.
	top string
	// caseless is set if the server takes names that differ only in case for one.
	caseless bool
}

func (s *session) connect() error {
	r, err := s.ask("info")
	if err != nil {
		return err
	}
	if len(r.rows) == 0 || !filepath.IsAbs(r.rows[0].text("clientRoot")) {
		return fmt.Errorf("the server has no workspace %s with a root on this machine; check the client in the settings", s.Client)
	}
	s.root, s.caseless = filepath.Clean(r.rows[0].text("clientRoot")), r.rows[0].text("caseHandling") != "sensitive"
	return nil
}

// ErrOutside means that a folder is none of Perforce's concern.
var ErrOutside = errors.New("is not in the Perforce workspace")

func (s *session) enter() error {
	dir, err := s.reader.Locate(s.Folder)
	if err != nil {
		return err
	}
	// The client and the agent may each reach the root through links of their own.
	realRoot, _ := filepath.EvalSymlinks(s.root)
	realDir, _ := filepath.EvalSymlinks(dir)
	rel, err := filepath.Rel(realRoot, realDir)
	if err != nil || realRoot == "" || !filepath.IsLocal(rel) {
		return fmt.Errorf("%s %w %s; name a folder below its root", s.Folder, ErrOutside, s.Client)
	}
	dir = filepath.Join(s.root, rel)
	if !nameable(dir) || strings.Contains(dir, ";") { // which would part P4CLIENTPATH
		return fmt.Errorf("%s has ... or ; in its full path, which p4 would misread; rename that folder", s.Folder)
	}
	s.dir, s.top = dir, "//"+path.Join(s.Client, escape(filepath.ToSlash(rel)))+"/"
	return nil
}

// escape spells out the characters that Perforce would take for a wildcard or a revision.
var escape = strings.NewReplacer("%", "%25", "@", "%40", "#", "%23", "*", "%2A").Replace

// nameable reports whether p4 can be given a name exactly. No escape stands for three dots.
func nameable(name string) bool {
	return !strings.Contains(name, "...") && !strings.ContainsFunc(name, func(r rune) bool { return unicode.IsControl(r) || r == utf8.RuneError })
}

// The spellings of a file, from its slash-separated path below the folder.

func (s *session) spec(rel string) string   { return s.top + escape(rel) }
func (s *session) local(rel string) string  { return filepath.Join(s.dir, filepath.FromSlash(rel)) }
func (s *session) path(rel string) api.Path { return api.Path(s.prefix() + rel) }

func (s *session) prefix() string {
	if s.Folder.Rel() == "." {
		return s.Folder.Root() + ":"
	}
	return string(s.Folder) + "/"
}

// fold returns the form in which the server compares a name.
func (s *session) fold(name string) string {
	if s.caseless {
		return strings.ToLower(name)
	}
	return name
}

// below returns the path below the folder of the file that a row is about.
func (s *session) below(r row) (string, error) {
	name, dir := filepath.Clean(r.text("clientFile")), s.dir+string(filepath.Separator)
	if len(name) <= len(dir) || !strings.EqualFold(name[:len(dir)], dir) {
		return "", fmt.Errorf("the server names a file outside %s; if the workspace's view has changed, run p4 sync by hand once", s.Folder)
	}
	return filepath.ToSlash(name[len(dir):]), nil
}

// direct refuses a file that a link leads to, through which p4 would leave the folder. It returns nil for one that is absent.
func (s *session) direct(rel string) (fs.FileInfo, error) {
	for parent := path.Dir(rel); parent != "."; parent = path.Dir(parent) {
		if info, err := os.Lstat(s.local(parent)); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
			return nil, fmt.Errorf("%s is a link, and Fabric works through none; name the folder that it leads to", s.path(parent))
		}
	}
	info, _ := os.Lstat(s.local(rel))
	return info, nil
}

// differing returns the paths below the folder of those files that p4 diff lists with a flag.
func (s *session) differing(flag string, specs []string) (rels []string, err error) {
	r, err := s.askEach(specs, "diff", flag)
	if err != nil {
		return nil, err
	}
	for _, row := range r.rows {
		rel, err := s.below(row)
		if err != nil {
			return nil, err
		}
		rels = append(rels, rel)
	}
	return rels, nil
}
