package mailbox

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
)

// A Folder is where one mailbox is. No link below Base can lead the recorder out of that.
type Folder struct {
	Base string `json:"base"`
	Name string `json:"name"`
}

// InHome returns an application's mailbox in an agent's home.
func InHome(agentHome, application string) Folder {
	return Folder{agentHome, filepath.Join(worker.RecordingFolder, "mail", application)}
}

// InProject returns a Unity project's.
func InProject(project string) Folder {
	return Folder{project, filepath.Join("Library", "Fabric", "Recording")}
}

// IsProject reports whether a folder is a Unity project.
func IsProject(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "ProjectSettings", "ProjectVersion.txt"))
	return err == nil
}

// Path returns the folder's full path.
func (f Folder) Path() string { return filepath.Join(f.Base, f.Name) }

func (f Folder) open(create bool) (*os.Root, error) {
	base, err := os.OpenRoot(f.Base)
	if err != nil {
		return nil, err
	}
	defer base.Close()
	if create {
		if err := base.MkdirAll(f.Name, 0o700); err != nil {
			return nil, err
		}
	}
	return base.OpenRoot(f.Name)
}

// newSession is renamed into place, so that an adapter never reads half of one.
const newSession = ".session.new"

func (f Folder) post(s observe.Session) error {
	data, err := api.Marshal(s)
	if err != nil {
		return err
	}
	dir, err := f.open(true)
	if err != nil {
		return err
	}
	defer dir.Close()
	_ = dir.Remove(newSession) // whatever has that name would keep its own permissions
	if err := dir.WriteFile(newSession, data, 0o600); err != nil {
		return err
	}
	return dir.Rename(newSession, observe.SessionFile)
}

// remove is as thorough as it can be: a session that stays expires, and the next [Open] tries again.
func (f Folder) remove(match func(name string) bool) {
	dir, err := f.open(false)
	if err != nil {
		return
	}
	defer dir.Close()
	entries, _ := fs.ReadDir(dir.FS(), ".")
	for _, entry := range entries {
		if match(entry.Name()) {
			_ = dir.Remove(entry.Name())
		}
	}
}

// Empty removes the session and the channels from each folder, and nothing else.
func Empty(folders []Folder) {
	for _, f := range folders {
		f.remove(func(name string) bool { return slices.Contains([]string{observe.SessionFile, newSession}, name) })
		f.remove(func(name string) bool { return strings.HasSuffix(name, observe.ChannelSuffix) })
	}
}
