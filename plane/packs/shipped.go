package packs

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
)

//go:embed expert
var packFiles embed.FS

// All returns the packs that ship, in order of name. They must not be changed.
var All = sync.OnceValue(func() (all []Pack) {
	folders, _ := packFiles.ReadDir("expert") // it is embedded
	for _, folder := range folders {
		files, top := map[string][]byte{}, "expert/"+folder.Name()
		walkErr := fs.WalkDir(packFiles, top, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				files[strings.TrimPrefix(name, top+"/")], err = packFiles.ReadFile(name)
			}
			return err
		})
		if g, ok := FindGraph(folder.Name()); ok { // which ships once, for both uses
			files["graphs/"+g.Name+".yaml"] = g.text
		}
		p, err := Read(files)
		if err := cmp.Or(walkErr, err); err != nil {
			panic(fmt.Errorf("%s: %w", top, err)) // in a build whose tests fail
		}
		all = append(all, p)
	}
	return all
})

// Find returns the shipped pack with a name.
func Find(name string) (Pack, bool) {
	i := slices.IndexFunc(All(), func(p Pack) bool { return p.Name == name })
	if i < 0 {
		return Pack{}, false
	}
	return All()[i], true
}
