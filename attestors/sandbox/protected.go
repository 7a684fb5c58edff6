package sandbox

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// The system's folders. Those that this machine lacks match nothing.
var (
	// systemTrees are the system's all the way down.
	systemTrees = []string{
		"/bin", "/boot", "/dev", "/etc", "/lib", "/lib64", "/proc", "/sbin", "/sys", "/usr", "/Applications", "/Library", "/System",
		os.Getenv("SystemRoot"), os.Getenv("ProgramFiles"), os.Getenv("ProgramFiles(x86)"),
	}
	// systemTops may hold a sandbox, but not be one.
	systemTops = []string{"/media", "/mnt", "/opt", "/run", "/srv", "/tmp", "/var", "/Volumes", os.Getenv("ProgramData")}
	// homeTops hold everyone's home.
	homeTops = []string{"/home", "/Users", os.Getenv("SystemDrive") + `\Users`}
)

// unprotected returns nil unless the sandbox is a place that holds what nobody would throw away.
func unprotected(sandbox string) error {
	above, err := lineage(sandbox)
	if err != nil {
		return fmt.Errorf("the sandbox cannot be reached: %w; create it, or connect its disk", err)
	}
	dir := above[0]
	home, _ := os.UserHomeDir() // without one there is none to protect
	var why string
	switch project := slices.IndexFunc(above, isUnityProject); {
	case len(above) == 1, oneOf(dir, systemTops), slices.ContainsFunc(above, func(dir string) bool { return oneOf(dir, systemTrees) }):
		why = "is a system folder"
	case home != "" && within(home, dir), oneOf(dir, homeTops), oneOf(above[1], homeTops):
		why = "is a home folder, or holds one"
	case project >= 0:
		why = "is in the Unity project " + above[project]
	default:
		why = heldProject(dir)
	}
	if why == "" {
		return nil
	}
	return fmt.Errorf("the sandbox (%s) %s; give the attestor and the agent a folder that is for nothing else", sandbox, why)
}

// heldProject says how the sandbox may hold a Unity project. A copy in one of the attestor's own folders is none.
func heldProject(sandbox string) (why string) {
	var entries int
	_ = fs.WalkDir(os.DirFS(sandbox), ".", func(name string, entry fs.DirEntry, err error) error { // what cannot be read is passed over
		switch entries++; {
		case err != nil || !entry.IsDir():
		case ownFolder.MatchString(name):
			return fs.SkipDir
		case isUnityProject(filepath.Join(sandbox, name)):
			why = "holds the Unity project " + name
		}
		if entries > maxEntries {
			why = cmp.Or(why, fmt.Sprintf("holds more than %d other files and folders", maxEntries))
		}
		if why != "" {
			return fs.SkipAll
		}
		return nil
	})
	return why
}

func isUnityProject(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, "ProjectSettings", "ProjectVersion.txt"))
	return err == nil
}

// within reports whether inner is outer or lies below it.
func within(inner, outer string) bool {
	above, _ := lineage(inner) // what is not there is within nothing
	return oneOf(outer, above)
}

// oneOf compares folders, not their spellings, which links and case-insensitive disks make many.
func oneOf(dir string, others []string) bool {
	want, err := os.Stat(dir)
	return err == nil && slices.ContainsFunc(others, func(other string) bool {
		info, err := os.Stat(other)
		return err == nil && os.SameFile(info, want)
	})
}
