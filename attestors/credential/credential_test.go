package credential_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/credential"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

func TestInvitationAsPeoplePasteIt(t *testing.T) {
	text := credential.NewInvitation(api.Info{}, "default", "system").String()
	for _, pasted := range []string{text, " " + text + "\r\n", text[:40] + "\n  " + text[40:], strings.ToUpper(text)} {
		if got, err := credential.ParseInvitation(pasted); err != nil || got.String() != text || len(got.Workspaces) != 2 {
			t.Errorf("%q: got %v, %v", pasted, got.Workspaces, err)
		}
	}
	for _, damaged := range []string{"", text[:30], text[:len(text)-8], text + "aaaaaaaa", text[:20] + "1" + text[21:]} {
		if _, err := credential.ParseInvitation(damaged); err == nil {
			t.Errorf("%q was accepted", damaged)
		}
	}
}

func TestKeysAreOwnerOnly(t *testing.T) {
	key, _ := seal.GenerateKey(seal.P256)
	path := filepath.Join(t.TempDir(), "new", "key.json")
	if err := (&credential.Credential{Key: key}).Save(path); err != nil {
		t.Fatal(err)
	}
	if c, err := credential.Load(path); err != nil || c.Key.Public().ID() != key.Public().ID() {
		t.Fatalf("got %v, %v", c, err)
	}
	if err := os.Chmod(path, 0o640); err != nil {
		t.Fatal(err)
	}
	if _, err := credential.Load(path); runtime.GOOS != "windows" && (err == nil || !strings.Contains(err.Error(), "chmod 600")) {
		t.Errorf("a key that others can read: %v", err)
	}
}

func TestNoTokenCrossesANetworkInTheClear(t *testing.T) {
	for server, ok := range map[string]bool{
		"http://127.0.0.1:7470": true, "http://[::1]:1": true, "http://localhost": true, "https://fabric.example": true,
		"http://fabric.example": false, "http://127.0.0.1.example": false, "127.0.0.1:7470": false, "": false,
	} {
		if err := credential.CheckServer(server); (err == nil) != ok {
			t.Errorf("%q: %v", server, err)
		}
	}
}
