package observe

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
)

// Build returns the digest of an adapter's files: of a line "HEX  NAME\n" for each, in order of name, as sha256sum
// prints them. It leaves out what applications add by themselves: names that start with a dot, __pycache__ and .meta files.
func Build(files fs.FS) (api.Digest, error) {
	var names []string
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		base := path.Base(name)
		added := name != "." && (strings.HasPrefix(base, ".") || base == "__pycache__" || path.Ext(base) == ".meta")
		switch {
		case err != nil:
			return err
		case added && entry.IsDir():
			return fs.SkipDir
		case !added && !entry.IsDir():
			names = append(names, name)
		}
		return nil
	})
	if err == nil && names == nil {
		err = errors.New("it has no files")
	}
	slices.Sort(names)
	sum := sha256.New()
	for i := 0; err == nil && i < len(names); i++ {
		var data []byte
		data, err = fs.ReadFile(files, names[i])
		fmt.Fprintf(sum, "%s  %s\n", api.DigestOf(data).Hex(), names[i])
	}
	return api.DigestFromSum(sum.Sum(nil)), err
}
