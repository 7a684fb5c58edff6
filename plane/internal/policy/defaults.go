package policy

import (
	"fmt"
	"maps"
	"sync"

	"golang.org/x/mod/semver"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/policies"
)

// OriginFile is where a bundle names the defaults that it descends from.
const OriginFile = "origin.yaml"

// An Origin is the defaults of one release.
type Origin struct {
	Release  string     `json:"release"`
	Defaults api.Digest `json:"defaults"`
}

var embedded = sync.OnceValue(func() engine.Files {
	files, _ := engine.ReadFiles(policies.Default) // they are embedded, and tested
	return files
})

var defaults = sync.OnceValue(func() api.Blob {
	data, _ := embedded().Canonical()
	return api.NewBlob(data)
})

var shipped = sync.OnceValue(func() []engine.Files { return []engine.Files{ownDefaults("team"), ownDefaults("solo")} })

// Shipped returns the bundle that a plane begins with under each profile, for [engine.Vouch]. Nothing may change them.
func Shipped() []engine.Files { return shipped() }

func ownDefaults(profile string) engine.Files {
	files := maps.Clone(embedded())
	files[OriginFile], files[policies.ProfileFile] = Origin{api.Version, Defaults().Digest}.Text(), policies.Profile(profile)
	return files
}

// Defaults returns this release's bundle as it is embedded, with no origin and no choice of profile. A
// workspace keeps it, as the base from which a later release's defaults are merged.
func Defaults() api.Blob { return defaults() }

// Text returns the content of [OriginFile].
func (o Origin) Text() string {
	return fmt.Sprintf("# Generated: the defaults that this bundle descends from, for `fabric policy upgrade`.\nrelease: %q\ndefaults: %s\n", o.Release, o.Defaults)
}

// OriginOf returns the zero value for a bundle that does not say.
func OriginOf(files engine.Files) (o Origin) {
	if api.UnmarshalFile([]byte(files[OriginFile]), &o) != nil {
		return Origin{}
	}
	return o
}

// Later reports whether the defaults are those of a release after this one.
func (o Origin) Later() bool {
	return o.Defaults != Defaults().Digest && semver.IsValid("v"+api.Version) && semver.Compare("v"+o.Release, "v"+api.Version) > 0
}

// Outdated reports whether this release has newer defaults.
func (o Origin) Outdated() bool {
	return o.Defaults != "" && o.Defaults != Defaults().Digest && !o.Later()
}

// AreDefaults reports whether an export is, but for its profile, the defaults of an origin. With no origin, any may be.
func AreDefaults(files engine.Files, o Origin) bool {
	files = maps.Clone(files)
	delete(files, OriginFile)
	files[policies.ProfileFile] = policies.Profile("team")
	blob, err := files.Canonical()
	return err == nil && (o.Defaults == "" || api.DigestOf(blob) == o.Defaults)
}
