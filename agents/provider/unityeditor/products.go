package unityeditor

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/agents/plugins/unity"
	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/api"
)

// builds has a folder for each, which the next build of that name replaces whole.
const builds = "Builds/Fabric"

func (w *work) buildFolder() string { return builds + "/" + w.text("build") }

// build makes a player, unless the same call has and nothing that it is made from has changed since.
func (w *work) build(ctx context.Context) (object, error) {
	b, ok := w.settings.Builds[w.text("build")]
	switch {
	case !ok:
		return nil, provider.Absent("this workstation does not allow the build %s, only [%s]; there, add it with `fabric-agent provider add %s --build`",
			w.text("build"), strings.Join(slices.Sorted(maps.Keys(w.settings.Builds)), ", "), Name)
	case b.Target != w.link.platform:
		return nil, provider.Declined("the editor's platform is %s, and switching reimports the whole project; switch it to %s there", w.link.platform, b.Target)
	}
	packages, err := w.root.ReadFile(manifest)
	if err == nil {
		packages, err = unity.WithoutPackage(packages, nil)
	}
	if err := cmp.Or(err, w.plain(w.buildFolder())); err != nil {
		return nil, declined(err)
	}
	r := unity.Request{Action: w.verb, Arguments: object{
		"target": b.Target, "profile": b.Profile, "development": b.Development, "output": w.buildFolder(), "manifest": string(api.DigestOf(packages)),
	}}
	c := w.earlier(w.call.Key)
	found := c != nil && c.Stage == done && maps.Equal(c.Request.Arguments, r.Arguments) && w.has(w.buildFolder()) && w.untouched(c)
	outputs := w.outputs(nil)
	outputs["output"], outputs["found"] = w.named.Join(w.buildFolder()), found
	if !found && w.files.DryRun() {
		return outputs, nil
	} else if !found {
		if _, err := w.apply(ctx, w.call.Key, r, nil); err != nil {
			return nil, err
		}
	}
	outputs["digest"], outputs["size"], err = w.built()
	return outputs, err
}

// untouched reports whether nothing in the project or the player has been saved, added or deleted since a build.
func (w *work) untouched(c *change) bool {
	return !slices.ContainsFunc([]string{"Assets", "Packages", "ProjectSettings", w.buildFolder()}, func(top string) bool {
		return w.walk(top, func(name string, info fs.FileInfo) error {
			if info.ModTime().After(c.At) && name != "Packages" && name != manifest && name != lockFile {
				return errors.New("it is newer")
			}
			return nil
		}) != nil
	})
}

// built returns the digest of a list of the player's files, as sha256sum prints one, and their size.
func (w *work) built() (digest api.Digest, size int64, err error) {
	sum := sha256.New()
	err = w.walk(w.buildFolder(), func(name string, info fs.FileInfo) error {
		if !info.Mode().IsRegular() {
			return nil
		}
		digest, err := w.digest(name)
		fmt.Fprintf(sum, "%s  %s\n", digest.Hex(), strings.TrimPrefix(name, w.buildFolder()+"/"))
		size += info.Size()
		return err
	})
	if err == nil && size == 0 {
		err = fmt.Errorf("the editor says that it built the player, and %s is empty; see its console", w.buildFolder())
	}
	return api.DigestFromSum(sum.Sum(nil)), size, err
}

// screenshot gives a blank picture in a dry run, for the steps after it to rehearse with.
func (w *work) screenshot(ctx context.Context) (object, error) {
	_, data, err := w.look(ctx, unity.Request{Action: w.verb, Arguments: w.arguments})
	if err != nil {
		return nil, err
	}
	dest, err := w.files.Create(api.Path(w.text("dest")))
	switch {
	case err != nil:
	case w.files.DryRun():
		err = png.Encode(dest, image.NewNRGBA(w.frame()))
	default:
		if err = w.hasSize(bytes.NewReader(data)); err == nil {
			_, err = dest.Write(data)
		}
	}
	return object{"width": w.frame().Dx(), "height": w.frame().Dy()}, declined(err)
}

func (w *work) frame() image.Rectangle {
	width, _ := w.arguments["width"].(float64)
	height, _ := w.arguments["height"].(float64)
	return image.Rect(0, 0, int(width), int(height))
}

func (w *work) hasSize(file io.ReadSeeker) error {
	header, err := png.DecodeConfig(file)
	if err == nil && image.Pt(header.Width, header.Height) != w.frame().Max {
		err = fmt.Errorf("it is %d by %d", header.Width, header.Height)
	}
	if _, seekErr := file.Seek(0, io.SeekStart); cmp.Or(err, seekErr) == nil {
		_, err = png.Decode(file)
	}
	if err != nil {
		return fmt.Errorf("the editor's screenshot is not the PNG that was asked for: %w; see its console", err)
	}
	return nil
}
