package replay

import (
	"bufio"
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/proof"
)

// mishap finds a slip that would make every entry look forged. The export fails all the same, with that one cause.
func mishap(export fs.FS, trust api.Trust) *fault {
	for _, name := range []string{api.ExportCheckpoint, api.ExportEntries, api.ExportLeaves} {
		if hasCRLF(export, name) {
			return faultIn(name, "its line ends were changed to CRLF, as Git or an editor may do on Windows, so nothing was checked. Copy the export again, byte for byte")
		}
	}
	claimed, order := claimedLog(export), "a later"
	if !claimed.Succeeds(trust) {
		if order = "an earlier"; !trust.Succeeds(claimed) {
			return nil
		}
	}
	workspace, _ := api.SplitLog(path.Base(trust.Origin))
	return faultIn(api.ExportCheckpoint, "it says that it is of %s log of this workspace than the trust file, so nothing was checked. "+
		"Each log has its own: `fabric --workspace %s audit trust`", order, api.LogName(workspace, claimed.Log()))
}

// claimedLog returns the origin that the checkpoint gives, if any, and no key.
func claimedLog(export fs.FS) api.Trust {
	checkpoint, _ := readFile(export, api.ExportCheckpoint, maxCheckpointBytes) // openLog reports it
	origin, _, _ := proof.Peek(string(checkpoint))
	return api.Trust{Origin: origin}
}

// hasCRLF looks at a file's first line.
func hasCRLF(export fs.FS, name string) bool {
	file, _, f := openFile(export, name)
	if f != nil {
		return false
	}
	defer file.Close()
	first, _ := bufio.NewReaderSize(file, maxLineBytes).ReadSlice('\n') // what is cut short has no line end
	return bytes.HasSuffix(first, []byte("\r\n"))
}

// litter reports whether a file is one that Windows or macOS leaves in folders. No digest has such a name.
func litter(entry fs.DirEntry) bool {
	return entry.Type().IsRegular() && slices.Contains([]string{"thumbs.db", "desktop.ini", ".ds_store"}, strings.ToLower(entry.Name()))
}
