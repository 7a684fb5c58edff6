package source_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/fabric-intelligence/fabric/attestors/source"
)

func TestCredentialsAreKeptByWorkspaceAndHost(t *testing.T) {
	file := filepath.Join(t.TempDir(), "plane", "sources.json")
	has := func(workspace, host string, want source.Credential) {
		t.Helper()
		if got, err := source.LoadCredential(file, workspace, host); err != nil || got != want {
			t.Errorf("%s in %s has %v, error %v", host, workspace, got, err)
		}
	}
	has("art", "wiki.example", source.Credential{})

	odd := source.Credential{Token: `0123 "#: \ & é`}
	var wg sync.WaitGroup
	for i := range 8 {
		wg.Go(func() {
			if err := source.SaveCredential(file, fmt.Sprint(i), "wiki.example", odd); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	must(t, source.SaveCredential(file, "art", "https://Wiki.Example:443/wiki", login))
	has("art", "WIKI.example", login)
	has("art", "wiki.example:8443", source.Credential{})
	has("audio", "wiki.example", source.Credential{})

	must(t, source.SaveCredential(file, "art", "wiki.example", source.Credential{}))
	has("art", "wiki.example", source.Credential{})
	for i := range 8 {
		has(fmt.Sprint(i), "wiki.example", odd)
	}
}

func TestBadCredentialsAndFilesAreRefused(t *testing.T) {
	file := filepath.Join(t.TempDir(), "sources.json")
	for want, c := range map[string]source.Credential{
		"empty": {User: "ada"}, "line break": {Token: secret + "\n"}, "colon": {User: "ada:" + secret, Token: "x"},
	} {
		fails(t, source.SaveCredential(file, "art", "wiki.example", c), want)
	}
	must(t, source.SaveCredential(file, "art", "wiki.example", login))
	must(t, os.Chmod(file, 0o644))
	_, err := source.LoadCredential(file, "art", "wiki.example")
	fails(t, err, "mode is not 600")

	must(t, os.Chmod(file, 0o600))
	must(t, os.WriteFile(file, []byte(`{"art": {"wiki.example": {"s3cret": 1}}}`), 0o600))
	fails(t, source.SaveCredential(file, "art", "wiki.example", login), "damaged")
}

func TestPrintedCredentialHidesItsToken(t *testing.T) {
	if text := fmt.Sprintf("%v %+[1]v %#[1]v %[1]q", login); strings.Contains(text, secret) {
		t.Error(text)
	}
}
