package transcripts

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/fabric-intelligence/fabric/tests/rig"
)

func TestThePacketGuide(t *testing.T) {
	t.Parallel()
	r := newReader(t)
	r.run("git init -q shop && cd shop && echo 'test -f README' >test.sh && touch README && git add . && git -c user.name=A -c user.email=a@example.com commit -qm A", "")
	page, err := os.ReadFile(filepath.Join(rig.Root(), "docs/packets.md"))
	if err != nil {
		t.Fatal(err)
	}
	r.read(string(page))

	check := "fabric-attestor --home ci check " + r.copied["PACKET"] + " tests --repo shop -- "
	for _, c := range []struct {
		command, says string
		code          int
	}{
		{"fabric packet status " + r.copied["PACKET"] + " --require complete --repo shop", "tests: stale", 5},
		{"fabric packet status " + r.copied["PACKET"] + " --require complete --repo sandbox", "revision: stale", 5},
		{"fabric packet status " + r.copied["PACKET"] + " --profile governed", "not governed", 5},
		{check + "no-such-program", "nothing was signed", 1},
		{check + "false", "Signed that tests failed", 5},
		{check + "touch litter", "the checkout changed", 1},
		{check + "true", "check out that very change", 1},
		{"fabric packet status " + r.copied["PACKET"], "tests: failed", 0},
		{"fabric --home bob packet verify " + r.copied["PACKET"] + " --digest 0000000000", "nothing was signed", 1},
	} {
		if result := rig.Run(t, r.shell(c.command)).Exits(c.code); missing(c.says, result.Stdout+result.Stderr) != "" {
			t.Errorf("%s did not print %q: %+v", c.command, c.says, result)
		}
	}
}
