package worktree_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/codeindex/indextest"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/worktree"
)

const files = "-- .gitignore --\nbuild/\n-- a.txt --\none\n-- sub/b c.txt --\ntwo\n"

func look(t *testing.T, dir string) worktree.Tree {
	return indextest.Must(worktree.Look(t.Context(), dir))
}

func TestStateIsThatOfTheFiles(t *testing.T) {
	r, twin := indextest.New(t, "shop", files), indextest.Folder(t, "twin", "")
	twin.Git("clone", "-q", r.Dir, ".")
	clean := look(t, r.Path("sub"))
	if clean.Root != r.Dir || clean.Dirty || clean.Head != r.Git("rev-parse", "HEAD") {
		t.Fatalf("got %+v", clean)
	}
	seen := []api.Digest{clean.State}
	for i, change := range []func(indextest.Repo){
		func(r indextest.Repo) { r.Write("a.txt", "uno\n") },
		func(r indextest.Repo) { r.Write("a.txt", "eins\n") },
		func(r indextest.Repo) { r.Write("new/\nodd.txt", "") },
		func(r indextest.Repo) { _ = os.Rename(r.Path("sub/b c.txt"), r.Path("sub/d.txt")) },
		func(r indextest.Repo) { _ = os.Chmod(r.Path(".gitignore"), 0o755) },
		func(r indextest.Repo) { _ = os.Symlink("nowhere", r.Path("link")) },
	} {
		change(r)
		change(twin)
		twin.Git("add", "-A")
		ours, theirs := look(t, r.Dir), look(t, twin.Dir)
		if !ours.Dirty || slices.Contains(seen, ours.State) || ours.State != theirs.State || theirs.Name != "shop" {
			t.Errorf("after change %d: %+v and, staged in a clone, %+v", i, ours, theirs)
		}
		seen = append(seen, ours.State)
	}
}

func TestWhatIsAndIsNoChange(t *testing.T) {
	r := indextest.New(t, "shop", files)
	r.Write("build/out.txt", "ignored")
	r.Write("a.txt", "staged, and then undone\n")
	r.Git("add", "a.txt")
	r.Write("a.txt", "one\n")
	if tree := look(t, r.Dir); tree.Dirty {
		t.Errorf("got %+v", tree)
	}
	if tree := look(t, r.Path("build")); tree.Git || !slices.Equal(tree.Files, []string{"out.txt"}) {
		t.Errorf("an ignored folder is %+v", tree)
	}

	r.Git("-c", "protocol.file.allow=always", "submodule", "add", "-q", indextest.New(t, "library", files).Dir, "library")
	r.Commit()
	r.Git("update-index", "--assume-unchanged", "a.txt")
	if tree := look(t, r.Dir); tree.Dirty {
		t.Errorf("got %+v", tree)
	}
	r.Write("a.txt", "hidden from status\n")
	r.Write("library/a.txt", "edited\n")
	if tree := look(t, r.Dir); !slices.Equal(tree.Changed, []string{"a.txt", "library"}) {
		t.Errorf("got %+v", tree)
	}
}

func TestTheNameHoldsNoPathOrToken(t *testing.T) {
	r := indextest.New(t, "My Shop!", files)
	for _, c := range [][2]string{{"", "my-shop-7f179ccd"}, {"git@example.com:team/Till.git", "till"}, {"https://ada:token@example.com/till/?key=secret", "till"}, {"/home/ada/till/.git", "till"}, {"/home/ada/till/.", "till"}, {"https://example.com/caf%C3%A9.git", "café"}, {".", "my-shop-7f179ccd"}} {
		r.Git("config", "remote.origin.url", c[0])
		if got := look(t, r.Dir).Name; got != c[1] {
			t.Errorf("%q gives the name %q", c[0], got)
		}
	}
}

func TestDifferentNamesStayDifferent(t *testing.T) {
	name := func(folder string) string { return look(t, indextest.Folder(t, folder, "").Dir).Name }
	long, seen := strings.Repeat("店", 40), map[string]string{}
	for _, folder := range []string{"商店", "магазин", "café", "cafè", "🛒", "🚀", "c", "c++", "c#", "a b", "a-b", "a\x1bb", long + "1", long + "2"} {
		got := name(folder)
		if seen[got] != "" || len(got) > 63 || api.Printable(got) != got {
			t.Errorf("%q has the name %q, which was that of %q", folder, got, seen[got])
		}
		seen[got] = folder
	}
	if got := name("Cafe\u0301") + " " + name("Магазин"); got != "café магазин" {
		t.Errorf("got %q", got)
	}
}

func TestALocalCloneHasItsSourcesName(t *testing.T) {
	r := indextest.New(t, "商店", files)
	for _, want := range []string{"商店", "till"} {
		for _, source := range []string{".", ".git", r.Dir + "/", "file://" + r.Dir} {
			clone, second := indextest.Folder(t, "clone", ""), t.TempDir()
			r.Git("clone", "-q", source, clone.Dir)
			clone.Git("clone", "-q", ".", second)
			if got := look(t, clone.Dir).Name + " " + look(t, second).Name; got != want+" "+want {
				t.Errorf("a clone of %s and its clone are %s, want %s", source, got, want)
			}
		}
		r.Git("config", "remote.origin.url", "git@example.com:team/till.git")
	}
}

func TestARepositoryRunsNothing(t *testing.T) {
	r, outside := indextest.New(t, "shop", files+"-- .gitattributes --\n*.txt filter=a.b\n"), indextest.Folder(t, "outside", "")
	for _, key := range []string{"core.fsmonitor", "filter.a.b.clean", "filter.a.b.process"} {
		r.Git("config", key, "touch '"+outside.Path("ran")+"' #")
	}
	r.Git("config", "filter.a.b.required", "true")
	r.Write("a.txt", "uno\n")
	index := r.Read(".git/index")
	t.Setenv("GIT_DIR", outside.Dir)
	if tree := look(t, r.Dir); !slices.Equal(tree.Changed, []string{"a.txt"}) || r.Read(".git/index") != index {
		t.Errorf("got %+v", tree)
	}
	if _, err := os.Stat(outside.Path("ran")); err == nil {
		t.Error("a program that the repository names ran")
	}
}
