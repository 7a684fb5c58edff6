package folder_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/plane/internal/user/folder"
)

func TestSentAsWalked(t *testing.T) {
	dir, random := tree(t, names...), rand.New(rand.NewPCG(3, 4))
	for range 400 {
		sent, files := folder.NewSent(), map[string]string{}
		for _, file := range []string{"a/b/.gitignore", ".gitignore", "build/.gitignore", "a/.gitignore"} {
			for range random.IntN(4) {
				files[file] += []string{"", "", "!"}[random.IntN(3)] + patterns[random.IntN(len(patterns))] + "\r\n"
			}
			write(t, dir, file, "\ufeff"+files[file])
			if over, err := sent.PassesOver("top/"+file, strings.NewReader("\ufeff"+files[file])); !over || err != nil {
				t.Fatalf("%s was taken: %v", file, err)
			}
		}
		var got []string
		for _, i := range random.Perm(len(names)) {
			over, err := sent.PassesOver("top/"+names[i], nil)
			if must(t, err); !over {
				got = append(got, names[i])
			}
		}
		if slices.Sort(got); !slices.Equal(got, walked(dir)) {
			t.Fatalf("under %q\ngot      %q\nwalk has %q", files, got, walked(dir))
		}
	}
}

func TestSentLimits(t *testing.T) {
	sent, half := folder.NewSent(), strings.Repeat("#", 4<<20)
	_, err := sent.PassesOver("top/.gitignore", strings.NewReader(half))
	must(t, err)
	if _, err := sent.PassesOver("top/a/.gitignore", strings.NewReader(half)); err == nil || !strings.Contains(err.Error(), "8 MiB") {
		t.Errorf("rules past the limit: %v", err)
	}
	if _, err := folder.NewSent().PassesOver(strings.Repeat("a/", 3000)+"b", nil); err == nil || !strings.Contains(err.Error(), "4096 bytes") {
		t.Errorf("a name past the limit: %v", err)
	}
}
