package seal_test

import (
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/attestors/seal"
)

func TestToken(t *testing.T) {
	key, err := seal.GenerateKey(seal.Ed25519)
	if err != nil {
		t.Fatal(err)
	}
	text, _ := key.Token("here", 1234567)
	check := func(text, origin string) error {
		token, err := seal.ParseToken(text)
		if err != nil {
			return err
		}
		return token.Check(origin, key.Public())
	}
	if err := check(text, "here"); err != nil {
		t.Fatal(err)
	}
	for name, err := range map[string]error{
		"another workspace": check(text, "there"),
		"a later expiry":    check(strings.Replace(text, ".1234567.", ".9234567.", 1), "here"),
		"no signature":      check(text[:strings.LastIndex(text, ".")+1], "here"),
		"nothing":           check("", "here"),
	} {
		if err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}
