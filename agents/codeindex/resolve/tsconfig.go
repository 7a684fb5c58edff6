package resolve

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
)

// options are a tsconfig.json's, with those that it inherits. Its folders are keys.
type options struct {
	baseURL string
	paths   map[string][]string
	// pathsDir holds the file that gives the paths.
	pathsDir string
}

// configured returns the module that the nearest folder with a tsconfig.json gives to an import.
// Which of several there includes the importer is not read: the first that finds a file counts.
func (r *Resolver) configured(from *fact.File, spelled string) value {
	dir := from.Dir()
	for dir != "." && r.configs[dir] == nil {
		dir = path.Dir(dir)
	}
	for _, config := range r.configs[dir] {
		var o options
		r.inherit(&o, config, map[*fact.File]bool{})
		for _, stem := range o.stems(spelled) {
			if v := r.typescriptStem(stem); v.kind == module {
				return v
			}
		}
	}
	return value{}
}

// inherit fills in what is not yet set, from a file and then from those that it extends, the last first.
func (r *Resolver) inherit(o *options, f *fact.File, seen map[*fact.File]bool) {
	if seen[f] {
		return
	}
	seen[f] = true
	if o.baseURL == "" && f.Config.BaseURL != "" {
		o.baseURL = path.Join(f.Dir(), f.Config.BaseURL)
	}
	if o.paths == nil && f.Config.Paths != nil {
		o.paths, o.pathsDir = f.Config.Paths, f.Dir()
	}
	for _, name := range slices.Backward(f.Config.Extends) {
		key := path.Join(f.Dir(), strings.TrimSuffix(name, ".json")+".json")
		if i := slices.IndexFunc(r.configs[path.Dir(key)], func(base *fact.File) bool { return base.Key() == key }); i >= 0 {
			r.inherit(o, r.configs[path.Dir(key)][i], seen)
		}
	}
}

// stems returns where to look for an import, in order. Of the patterns that fit, one without a star
// counts, or else that with the most before its star.
func (o options) stems(spelled string) (stems []string) {
	targets, matched, longest := o.paths[spelled], "", -1
	for _, pattern := range slices.Sorted(maps.Keys(o.paths)) {
		before, after, starred := strings.Cut(pattern, "*")
		rest, begins := strings.CutPrefix(spelled, before)
		if middle, ends := strings.CutSuffix(rest, after); starred && begins && ends && len(before) > longest && o.paths[spelled] == nil {
			targets, matched, longest = o.paths[pattern], middle, len(before)
		}
	}
	for _, target := range targets {
		stems = append(stems, path.Join(cmp.Or(o.baseURL, o.pathsDir), strings.Replace(target, "*", matched, 1)))
	}
	if o.baseURL != "" {
		stems = append(stems, path.Join(o.baseURL, spelled))
	}
	return stems
}
