// Package photoshop builds the Photoshop plug-in, whose TypeScript is in src. The agent does not link it.
package photoshop

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"embed"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/fabric-intelligence/fabric/api/observe"
)

//go:embed src index.html manifest.json package.json tsconfig.json
var sources embed.FS

// A Plugin is the files of a compiled one, by name.
type Plugin map[string][]byte

// Compile checks the plug-in's types and compiles it. The packages of package.json
// are taken from the folder modules or, if that is empty, fetched with npm.
func Compile(ctx context.Context, modules string) (Plugin, error) {
	dir, err := os.MkdirTemp("", "fabric-photoshop-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := os.CopyFS(dir, sources); err != nil {
		return nil, err
	}
	if modules == "" {
		modules = filepath.Join(dir, "node_modules")
		err = run(ctx, dir, "npm", "install", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund")
	} else {
		modules, err = filepath.Abs(modules)
	}
	if err != nil {
		return nil, err
	}
	tsc := filepath.Join(modules, "typescript", "bin", "tsc")
	if err := run(ctx, dir, "node", tsc, "--outDir", "out", "--typeRoots", filepath.Join(modules, "@types")+","+modules); err != nil {
		return nil, err
	}
	scripts, err := fs.Glob(os.DirFS(dir), "out/*.js")
	p := Plugin{"icon@1x.png": icon(48), "icon@2x.png": icon(96)}
	for _, name := range append(scripts, "index.html", "manifest.json") {
		data, unread := os.ReadFile(filepath.Join(dir, name))
		p[filepath.Base(name)], err = data, cmp.Or(err, unread)
	}
	return p, err
}

func run(ctx context.Context, dir, program string, args ...string) error {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w; the plug-in is built with Node.js 20 or later, and npm\n%s", program, err, out)
	}
	return nil
}

var address = regexp.MustCompile(`http://localhost:\d+`)

// Pack returns the .ccx of a plug-in that may dial this port and no other. Equal files give equal bytes.
// It adds .build.json, from which the plug-in tells a recording its [observe.Build]. That leaves dot files out.
func (p Plugin) Pack(port int) ([]byte, error) {
	p = maps.Clone(p)
	p["manifest.json"] = address.ReplaceAll(p["manifest.json"], fmt.Appendf(nil, "http://localhost:%d", port))
	bare, err := p.zip()
	if err != nil {
		return nil, err
	}
	files, err := zip.NewReader(bytes.NewReader(bare), int64(len(bare)))
	if err != nil {
		return nil, err
	}
	build, err := observe.Build(files)
	if err != nil {
		return nil, err
	}
	p[".build.json"] = fmt.Appendf(nil, "{\"build\": %q}\n", build)
	return p.zip()
}

func (p Plugin) zip() ([]byte, error) {
	var ccx bytes.Buffer
	archive := zip.NewWriter(&ccx)
	for _, name := range slices.Sorted(maps.Keys(p)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)}
		header.SetMode(0o644)
		w, err := archive.CreateHeader(header)
		if err == nil {
			_, err = w.Write(p[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return ccx.Bytes(), err
}

// icon draws a weave.
func icon(side int) []byte {
	m := image.NewPaletted(image.Rect(0, 0, side, side), color.Palette{color.RGBA{0x1f, 0x4e, 0x8c, 0xff}, color.RGBA{0x8f, 0xb8, 0xe8, 0xff}})
	for i := range m.Pix {
		m.Pix[i] = uint8((i%side*4/side + i/side*4/side) % 2)
	}
	var file bytes.Buffer
	_ = png.Encode(&file, m) // into memory
	return file.Bytes()
}
