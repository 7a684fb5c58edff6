package roots

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/fabric-intelligence/fabric/api/record"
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
			return nil, fmt.Errorf("the sandbox (%s) and root %s (%s) overlap, so a smoke or a rehearsal would not be apart from real work; choose separate folders", dir, r.Name, r.Dir)
		}
	}
	return nil, nil
}

// Locate returns the full path of a folder that is directly in the sandbox, and is not a link.
func Locate(sandbox, name string) (string, error) {
	folder, err := Enter(sandbox, name)
	switch {
	case errors.Is(err, errLink):
		return "", fmt.Errorf("%s in the sandbox (%s) is a symbolic link, and could lead to real work; make a folder with `fabric-attestor sandbox`", name, sandbox)
	case errors.Is(err, fs.ErrPermission):
		return "", fmt.Errorf("%s in the sandbox (%s) cannot be opened; give the agent's user access to it", name, sandbox)
	case err != nil:
		return "", fmt.Errorf("the sandbox (%s) has no folder %s directly in it; give the name that `fabric-attestor sandbox` printed, and give the attestor and the agent the same sandbox", sandbox, name)
	}
	defer folder.Close()
	sandbox, err = filepath.EvalSymlinks(sandbox)
	return filepath.Join(sandbox, name), err
}

// Rehearsal returns the root that a folder is under a fence, if [Locate] finds it where it was.
func Rehearsal(sandbox, folder string, fence int64) (Root, error) {
	found, err := Locate(sandbox, filepath.Base(folder))
	if err == nil && found != folder {
		err = fmt.Errorf("%s is not in the sandbox (%s); end live control, and make another folder with `fabric-attestor sandbox`", folder, sandbox)
	}
	return Root{Name: record.RehearsalRoot(fence), Dir: found, direct: true}, err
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
