package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/fabric-intelligence/fabric/engine"
	"github.com/fabric-intelligence/fabric/plane/internal/policy"
	"github.com/fabric-intelligence/fabric/plane/internal/server"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	files, err := generate(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if got, err := os.ReadFile(filepath.Join("../../..", name)); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s has drifted (%v); run: go generate ./...", name, err)
		}
	}
}

func TestCatalogueListsEveryAction(t *testing.T) {
	files, _ := policy.Files("", "")
	bundle, err := engine.Load(t.Context(), files)
	if err != nil {
		t.Fatal(err)
	}
	if len(bundle.Catalogue) != len(server.Actions) {
		t.Errorf("the catalogue has %d actions, and the plane %d", len(bundle.Catalogue), len(server.Actions))
	}
	for _, action := range server.Actions {
		if name := action.Describe().Name; bundle.Catalogue[name].Says == "" {
			t.Errorf("the catalogue does not describe %s", name)
		}
	}
}
