package unity

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
)

const (
	// CaptureName is the capture package's, in a project's manifest.
	CaptureName = "com.fabric-intelligence.capture"
	// CaptureFolder is where a project has that package.
	CaptureFolder = Mailbox + "/Capture"
	// RecordingMailbox is the folder of a project that capture shares with the recorder, and the only one in which it writes.
	RecordingMailbox = Mailbox + "/Recording"

	// CaptureNotice is for the person who has installed it.
	CaptureNotice = Manifest + " has one more line, for " + CaptureName + ", and Unity will add it to " + LockFile + ". " +
		"Keep both out of source control: a project without " + CaptureFolder + " cannot resolve that line. To uninstall, delete it."
)

// InstallCapture puts the capture package in a project's [CaptureFolder], and lists it in the manifest. It is safe to
// repeat, and replaces another version. The caller shows [CaptureNotice].
func InstallCapture(project string) (folder string, build api.Digest, err error) {
	root, err := os.OpenRoot(project)
	if err != nil {
		return "", "", fmt.Errorf("%w; name the folder that holds Assets", err)
	}
	defer root.Close()
	manifest, err := root.ReadFile(Manifest)
	if _, absent := root.Stat("Assets"); cmp.Or(err, absent) != nil {
		return "", "", fmt.Errorf("%s is not a Unity project; name the folder that holds Assets and %s", project, Manifest)
	}
	listed, err := withCapture(manifest)
	if err != nil {
		return "", "", err
	}
	if err := unpackCapture(root); err != nil {
		return "", "", fmt.Errorf("%s cannot be written: %w; check that disk, and that Library is no link", CaptureFolder, err)
	}
	if listed != nil {
		if err := rewrite(root, Manifest, listed); err != nil {
			return "", "", fmt.Errorf("%s cannot be changed: %w; make it writable, or check it out", Manifest, err)
		}
	}
	if folder, err = filepath.Abs(filepath.Join(project, CaptureFolder)); err == nil {
		build, err = observe.Build(os.DirFS(folder))
	}
	return folder, build, err
}

// withCapture returns nothing for a manifest that has the line.
func withCapture(manifest []byte) ([]byte, error) {
	const location = "../" + CaptureFolder // from Packages
	if l, err := list(manifest, CaptureName); err == nil && strings.Contains(string(manifest[l.start:l.end]), `"file:`+location+`"`) {
		return nil, nil
	}
	return WithPackage(manifest, CaptureName, location)
}

// unpackCapture adds the C# that the two packages share.
func unpackCapture(root *os.Root) error {
	if err := cmp.Or(root.RemoveAll(CaptureFolder), root.MkdirAll(CaptureFolder, 0o777)); err != nil {
		return err
	}
	own, _ := fs.Sub(files, "capture") // The names are valid.
	shared, _ := fs.Sub(files, "package/Editor/Shared")
	folder := filepath.Join(root.Name(), CaptureFolder)
	return cmp.Or(os.CopyFS(folder, own), os.CopyFS(filepath.Join(folder, "Editor", "Shared"), shared))
}

// rewrite leaves a file whole, old or new. One that is read-only, as Perforce keeps it, is refused: this change is to last.
func rewrite(root *os.Root, name string, content []byte) error {
	info, err := root.Lstat(name)
	if err != nil {
		return err
	} else if !info.Mode().IsRegular() || info.Mode().Perm()&0o200 == 0 {
		return fs.ErrPermission
	}
	temp := path.Join(Mailbox, rand.Text()+".new")
	defer func() { _ = root.Remove(temp) }()
	if err := root.WriteFile(temp, content, info.Mode().Perm()); err != nil {
		return err
	}
	return root.Rename(temp, name)
}
