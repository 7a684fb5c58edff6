package codeindex

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/fabric-intelligence/fabric/agents/codeindex/fact"
	"github.com/fabric-intelligence/fabric/agents/codeindex/gocode"
	"github.com/fabric-intelligence/fabric/agents/codeindex/syntax"
	"github.com/fabric-intelligence/fabric/api"
)

// languageOf returns nothing for a file that is not indexed: one of no known language, a copy of a library, or what Go ignores.
func languageOf(name string) fact.Language {
	parts := strings.Split(name, "/")
	if slices.ContainsFunc(parts, func(p string) bool { return p == "node_modules" || p == "vendor" || p == "site-packages" }) {
		return ""
	}
	goIgnores := slices.ContainsFunc(parts, func(p string) bool { return p == "testdata" || strings.IndexAny(p, "._") == 0 })
	switch base := path.Base(name); base {
	case "go.mod", "go.sum":
		if goIgnores {
			return ""
		}
		return fact.Manifest
	case "package.json", "pyproject.toml", "setup.cfg", "pytest.ini":
		return fact.Manifest
	}
	switch strings.ToLower(path.Ext(name)) {
	case ".go":
		if !goIgnores && path.Ext(name) == ".go" {
			return fact.Go
		}
	case ".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs":
		if !strings.HasSuffix(name, ".min.js") {
			return fact.TypeScript
		}
	case ".py":
		return fact.Python
	case ".cs":
		return fact.CSharp
	case ".csproj", ".sln":
		return fact.Manifest
	case ".json":
		if isTSConfig(name) {
			return fact.Manifest
		}
	}
	return ""
}

// readFile refuses what is too large, and all but regular files inside the root.
func readFile(root *os.Root, name string, most int64) ([]byte, error) {
	info, err := root.Lstat(name)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fs.ErrNotExist
	case !info.Mode().IsRegular():
		return nil, errors.New("it is a link or a device, which is not followed")
	case info.Size() > most:
		return nil, fmt.Errorf("it is too large: %d bytes, of at most %d MiB", info.Size(), most>>20)
	}
	return root.ReadFile(name)
}

func readText(root *os.Root, name string) ([]byte, error) {
	data, err := readFile(root, name, maxFile)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, pathError.Err
	}
	return asText(data), err
}

// asText keeps the code of a file whose comments or strings are in an old encoding.
func asText(data []byte) []byte {
	text, err := api.Text(data)
	if err != nil {
		text, _ = api.Text([]byte(strings.ToValidUTF8(string(data), "?")))
	}
	return text
}

// outline returns what a file says by itself.
func outline(ctx context.Context, repository, name string, text []byte) *fact.File {
	f := fact.New(repository, name, languageOf(name))
	f.Digest = api.DigestOf(text)
	switch {
	case f.Language == fact.Go:
		gocode.Outline(f, text)
	case f.Language != fact.Manifest:
		syntax.Outline(ctx, f, []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)))) // these languages end a line at a lone CR too
	case path.Base(name) == "go.mod":
		f.Package = modfile.ModulePath(text)
	case path.Base(name) == "package.json":
		f.Package, f.Runner = npmPackage(text)
	case isTSConfig(name):
		f.Config = tsConfig(text)
	}
	return f
}

// npmPackage returns a package's name, and the command that runs some of its test files.
func npmPackage(text []byte) (name, runner string) {
	var manifest map[string]api.JSON
	var tools, scripts map[string]string
	// A part that is missing or malformed only leaves less known.
	_ = api.Unmarshal(text, &manifest)
	_ = api.Unmarshal(manifest["name"], &name)
	_ = api.Unmarshal(manifest["devDependencies"], &tools)
	_ = api.Unmarshal(manifest["scripts"], &scripts)
	for _, known := range [][2]string{{"vitest", "npx vitest run"}, {"jest", "npx jest"}, {"mocha", "npx mocha"}, {"@playwright/test", "npx playwright test"}} {
		if tools[known[0]] != "" {
			return name, known[1]
		}
	}
	if scripts["test"] != "" {
		runner = "npm test --"
	}
	return name, runner
}
