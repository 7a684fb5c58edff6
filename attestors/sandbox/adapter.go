package sandbox

import (
	"archive/zip"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

// maxAdapterBytes is far more than any adapter's source. Each file is hashed in memory, and an archive can claim any size.
const maxAdapterBytes = 64 << 20

// An AdapterReport is how far the attestation of an adapter came.
type AdapterReport struct {
	Application string        `json:"application"`
	Build       api.Digest    `json:"build"`
	Attestation api.Digest    `json:"attestation"`
	Decision    *api.Decision `json:"decision"`
}

// AttestAdapter hashes an application's adapter, which is a folder or a zip archive, and gives the
// plane a signed statement of its build. A denial is in the report, and is not an error.
func (a *Attestor) AttestAdapter(ctx context.Context, application, path string) (r AdapterReport, err error) {
	r.Application = application
	if r.Build, err = build(path); err != nil {
		return r, fmt.Errorf("the adapter %s: %w", path, err)
	}
	blob, err := a.Key.Seal(record.AdapterBuild{Scope: a.Scope(), Application: application, Build: r.Build, Salt: rand.Text()}, seal.About(application, r.Build))
	if err != nil {
		return r, err
	}
	d, err := a.Client().DoOnce(ctx, blob.Digest.Hex(), api.AttestAdapter{Sealed: api.Sealed{Evidence: blob}})
	standing := struct {
		Attestation api.Digest `json:"attestation"`
	}{blob.Digest}
	_ = json.Unmarshal(d.Output, &standing) // there is an output only if the build was attested before
	r.Attestation, r.Decision = standing.Attestation, &d
	return r, err
}

var errNoAdapter = errors.New("it is neither a folder nor a .ccx or .zip; name what was installed in the application")

func build(path string) (api.Digest, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return "", errors.Unwrap(err)
	case info.IsDir():
		return observe.Build(&plainFiles{FS: os.DirFS(path)})
	case !info.Mode().IsRegular():
		return "", errNoAdapter
	}
	archive, err := zip.OpenReader(path)
	if errors.Is(err, zip.ErrFormat) {
		return "", errNoAdapter
	} else if err != nil {
		return "", err
	}
	defer archive.Close()
	var files fs.FS = archive
	// An adapter that is zipped with its folder knows its files by their names in that.
	if top, _ := fs.ReadDir(files, "."); len(top) == 1 && top[0].IsDir() {
		if files, err = fs.Sub(files, top[0].Name()); err != nil {
			return "", err
		}
	}
	return observe.Build(&plainFiles{FS: files})
}

// plainFiles reads only regular files, and [maxAdapterBytes] in all.
type plainFiles struct {
	fs.FS
	read int64
}

func (p *plainFiles) ReadFile(name string) ([]byte, error) {
	info, err := fs.Lstat(p.FS, name)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is a symbolic link, or a pipe, socket or device; put the file itself there", name)
	case info.Size() < 0 || info.Size() > maxAdapterBytes-p.read:
		return nil, fmt.Errorf("it has more than %d MiB; name the adapter's own folder", maxAdapterBytes>>20)
	}
	p.read += info.Size()
	return fs.ReadFile(p.FS, name)
}
