package proof_test

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api/proof"
)

// verifierKey spells a key of a type as C2SP's signed-note does.
func verifierKey(name string, kind, fill byte) string {
	key := append([]byte{kind}, strings.Repeat(string(fill), 32)...)
	return fmt.Sprintf("%s+%.4x+%s", name, sha256.Sum256(append([]byte(name+"\n"), key...)), base64.StdEncoding.EncodeToString(key))
}

func TestTrustFiles(t *testing.T) {
	spell := strings.NewReplacer(
		"LOG", "origin: log\nlog_key: "+verifierKey("log", 1, 'l'), "ASH", verifierKey("ash", 4, 'a'), "BIRCH", verifierKey("birch", 4, 'b'),
		"NAMESAKE", verifierKey("ash", 4, 'c'), "ALIAS", verifierKey("alias", 4, 'a'), "PLAIN", verifierKey("plain", 1, 'p'),
	).Replace
	for text, want := range map[string]string{
		"LOG":                          "0 of 0",
		"LOG\nwitnesses: [ASH, BIRCH]": "2 of 2",
		"LOG\nwitnesses: [ASH, BIRCH]\nquorum: 1": "1 of 2",
		"\ufeffLOG\r\nwitnesses: [ASH]\r\n":       "1 of 1",

		"":                                   "lacks origin",
		"origin: log\nlog_key: x":            "log_key is not",
		"LOG\nwitness: [ASH]":                `line 3: unknown field "witness"`,
		"LOG\nwitnesses: [ASH]\nqorum: 1":    "it takes log_key, origin, quorum, witnesses",
		"LOG\nwitnesses: [ASH]\nquorum: 2":   "must be from 1 to the number of witnesses, 1",
		"LOG\nwitnesses: [ASH]\nquorum: 0":   "the quorum is 0",
		"LOG\nwitnesses: [ASH]\nquorum: 0.5": "quorum",
		"LOG\nquorum: 1":                     "no witness to meet it",
		"LOG\nwitnesses: [ASH, NAMESAKE]":    "witness 2: ash has the name or the key of an earlier one",
		"LOG\nwitnesses: [ASH, ALIAS]":       "witness 2: alias has the name or the key of an earlier one",
		"LOG\nwitnesses: [xASH]":             "not a cosignature verifier key",
		"LOG\nwitnesses: [PLAIN]":            "not a cosignature verifier key",
	} {
		trust, err := proof.ParseTrustFile([]byte(spell(text)))
		got := fmt.Sprint(err)
		if err == nil {
			witnesses, quorum, _ := trust.Demand()
			got = fmt.Sprintf("%d of %d", quorum, len(witnesses))
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
