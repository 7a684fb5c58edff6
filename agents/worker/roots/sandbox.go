package roots

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// CheckSandbox refuses a sandbox through which a smoke, or those who share it, could reach
// a root or anything guarded. It says apart why one cannot be used just now.
func CheckSandbox(dir string, roots []Root, guard Guard) (missing, err error) {
	if !filepath.IsAbs(dir) {
		return nil, fmt.Errorf("sandbox: %q is not a full path; name the folder from the top of the disk", dir)
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return fmt.Errorf("sandbox: %s is not a folder; create it, or connect its disk", dir), nil
	}
	if guarded := guard.exposed(dir); guarded != "" {
		return nil, fmt.Errorf("the sandbox (%s) would expose %s, which holds Fabric's keys or data; choose another folder", dir, guarded)
	}
	for _, r := range roots {
		if overlap(dir, r.Dir) {
			return nil, fmt.Errorf("the sandbox (%s) and root %s (%s) overlap, so a smoke would not be apart from real work; choose separate folders", dir, r.Name, r.Dir)
		}
	}
	return nil, nil
}

// Enter opens a folder that is directly in dir, and is not a link.
func Enter(dir, name string) (*os.Root, error) {
	if name == "." || strings.ContainsAny(name, `/\`) {
		return nil, errNotFolder
	}
	top, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer top.Close()
	return enter(top, name)
}
