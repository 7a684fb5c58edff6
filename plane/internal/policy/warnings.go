package policy

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/policies"
)

var (
	// read matches the YAML and JSON files that mean something in a bundle.
	read = regexp.MustCompile(`^(actions\.yaml|origin\.yaml|sigstore/trusted_root\.json|schemas/.*)$|(?i)(^|/)data\.(json|ya?ml)$`)
	// misnamed matches what Notepad makes of a new file.
	misnamed = regexp.MustCompile(`(?i)\.(rego|cedar|json|ya?ml)\.txt$`)
)

// Warnings lists what is probably not meant in a bundle that loads, and where it does not fit this release.
func Warnings(b *engine.Bundle, folder fs.FS) (engine.Faults, error) {
	shipped, err := Files("", "")
	if err != nil {
		return nil, err
	}
	catalogue, err := shipped.Catalogue()
	if err != nil {
		return nil, err
	}
	all := engine.Faults{}
	warn := func(file, hint, format string, args ...any) {
		all = append(all, engine.Fault{File: file, Says: fmt.Sprintf(format, args...), Hint: hint})
	}
	upgrade := "run `fabric policy upgrade` on this folder"
	switch origin := OriginOf(b.Files); {
	case origin.Later():
		upgrade = "test it with release " + origin.Release
		warn(OriginFile, upgrade, "it descends from a later release than this one, %s", api.Version)
	case origin.Outdated():
		warn(OriginFile, upgrade, "release %s has newer defaults", api.Version)
	}
	var lacks, unknown, differ []string
	for _, action := range slices.Sorted(maps.Keys(catalogue)) {
		if _, listed := b.Catalogue[action]; !listed {
			lacks = append(lacks, action)
		} else if name := engine.SchemaFile(action); !sameJSON(b.Files[name], shipped[name]) {
			differ = append(differ, action)
		}
	}
	for _, action := range slices.Sorted(maps.Keys(b.Catalogue)) {
		if _, known := catalogue[action]; !known {
			unknown = append(unknown, action)
		}
	}
	if lacks != nil {
		warn("actions.yaml", upgrade, "it lacks %s, which will always be denied", some(lacks))
	}
	if unknown != nil {
		warn("actions.yaml", "policy for other software goes in apps/", "this release never asks for %s", some(unknown))
	}
	if differ != nil {
		warn(engine.SchemaFile(differ[0]), upgrade, "this release gives another input to %s, so a rule may read what is not there", some(differ))
	}
	if _, ok := b.Settings.Profiles[b.Settings.Profile.Name]; !ok {
		warn(policies.ProfileFile, "name one of "+some(slices.Sorted(maps.Keys(b.Settings.Profiles))), "data.yaml has no profile %q, so most requests will be denied", b.Settings.Profile.Name)
	}
	return all, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		_, included := b.Files[name]
		switch extension := strings.ToLower(path.Ext(name)); {
		case err != nil:
			return err
		case name != "." && entry.IsDir() && entry.Name()[0] == '.':
			return fs.SkipDir
		case misnamed.MatchString(name):
			warn(name, "take .txt off its name", "it is not part of the bundle")
		case included && extension != ".rego" && extension != ".cedar" && !read.MatchString(name):
			warn(name, "only a file named data.yaml or data.json is data, at the path of its folder", "nothing reads it")
		}
		return nil
	})
}

// sameJSON overlooks what a formatter does.
func sameJSON(a, b string) bool {
	if a == b {
		return true
	}
	x, y := api.JSON(a), api.JSON(b)
	return x.Canonicalize() == nil && y.Canonicalize() == nil && string(x) == string(y)
}

func some(names []string) string {
	const most = 5
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
