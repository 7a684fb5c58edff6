package source_test

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/source/sourcetest"
)

// failGit has fault answer the requests that git itself makes.
func failGit(s *sourcetest.Git, fault http.Handler) {
	s.Fail(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.UserAgent(), "git/") {
			fault.ServeHTTP(w, r)
		} else {
			s.Backend.ServeHTTP(w, r)
		}
	}))
}

func TestFileInGit(t *testing.T) {
	const path = "how to/*é.md"
	s := sourcetest.NewGit(t)
	s.Commit("how to/!é.md", "another")
	first := s.Commit(path, "512")
	s.Run("tag", "--message=One", "v1")
	s.Commit(path, "256")
	last := s.Commit("other.md", "text")
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)

	for _, filter := range []string{"false", "true"} {
		s.Run("config", "uploadpack.allowFilter", filter)
		for ref, want := range map[string][2]string{
			"main": {"256", last}, "HEAD": {"256", last}, "refs/heads/main": {"256", last}, "v1": {"512", first}, first: {"512", first},
		} {
			if doc := read(t, client(login, s.Host), s.Address(ref, path)); doc.Digest != api.DigestOf([]byte(want[0])) || doc.Revision != want[1] {
				t.Errorf("%s gave %+v, want %v", ref, doc, want)
			}
		}
	}
	if left, err := os.ReadDir(temp); err != nil || len(left) > 0 {
		t.Errorf("%v is left, error %v", left, err)
	}
}

func TestWhatIsNoFileInGit(t *testing.T) {
	s := sourcetest.NewGit(t)
	must(t, os.Symlink("docs/empty.md", filepath.Join(s.Dir, "link.md")))
	s.Commit("docs/empty.md", "\n")
	s.Commit("large.md", strings.Repeat("x", 8<<20+1))
	for address, want := range map[string]string{
		s.Address("main", "absent.md"):             "not a regular file",
		s.Address("main", "docs"):                  "not a regular file",
		s.Address("main", "link.md"):               "not a regular file",
		s.Address("main", "docs/empty.md"):         "is empty",
		s.Address("main", "large.md"):              "over 8 MiB",
		s.Address("absent", "a.md"):                "not a branch",
		s.Address(strings.Repeat("a", 40), "a.md"): "not a branch",
	} {
		refuses(t, client(login, s.Host), address, want)
	}
	t.Setenv("PATH", t.TempDir())
	refuses(t, client(login, s.Host), s.Address("main", "a.md"), "has no git")
}

func TestLargeRepositoryNeedsAServerThatFilters(t *testing.T) {
	s := sourcetest.NewGit(t)
	s.Run("config", "core.compression", "0")
	art := make([]byte, 65<<20)
	rand.Read(art)
	s.Commit("art.psd", string(art))
	s.Commit("a.md", "text")
	refuses(t, client(login, s.Host), s.Address("main", "a.md"), "over 64 MiB")

	s.Run("config", "uploadpack.allowFilter", "true")
	s.RequireLogin(login.User, login.Token)
	read(t, client(login, s.Host), s.Address("main", "a.md"))
}

func TestGitGoesNowhereElse(t *testing.T) {
	s, other := sourcetest.NewGit(t), sourcetest.NewGit(t)
	s.Commit("a.md", "text")
	other.Commit("a.md", "forged")

	home := t.TempDir()
	config := filepath.Join(home, ".gitconfig")
	must(t, os.WriteFile(config, fmt.Appendf(nil, "[url %q]\ninsteadOf = %s\n", other.URL, s.URL), 0o600))
	t.Setenv("HOME", home)
	t.Setenv("GIT_CONFIG_SYSTEM", config)
	t.Setenv("GIT_CONFIG_PARAMETERS", fmt.Sprintf("'url.%s.insteadOf=%s'", other.URL, s.URL))
	read(t, client(login, s.Host), s.Address("main", "a.md"))

	failGit(s, sourcetest.Redirect(other.URL+"/docs.git/info/refs?service=git-upload-pack"))
	refuses(t, client(login, s.Host), s.Address("main", "a.md"), "could not fetch")
	if other.Requests() > 0 {
		t.Error("git went to another host")
	}
}

func TestGitIsNeitherQuotedNorToldTheTokenInArguments(t *testing.T) {
	s := sourcetest.NewGit(t)
	s.Commit("a.md", "text")
	program, err := exec.LookPath("git")
	must(t, err)
	bin := t.TempDir()
	seen := filepath.Join(bin, "arguments")
	must(t, os.WriteFile(filepath.Join(bin, "git"), fmt.Appendf(nil, "#!/bin/sh\necho \"$@\" >>%q\nexec %q \"$@\"\n", seen, program), 0o700))
	t.Setenv("PATH", bin)

	failGit(s, sourcetest.Answer(http.StatusForbidden, "text/plain", secret))
	c := login
	c.User = ""
	refuses(t, client(c, s.Host), s.Address("main", "a.md"), "could not fetch")
	if arguments, err := os.ReadFile(seen); err != nil || strings.Contains(string(arguments), secret) {
		t.Errorf("git was given %s, error %v", arguments, err)
	}
}

func TestGivingUpEndsGitsConnection(t *testing.T) {
	s := sourcetest.NewGit(t)
	ctx, cancel := context.WithCancel(t.Context())
	closed := make(chan struct{})
	failGit(s, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
		close(closed)
	}))
	if _, err := client(login, s.Host).Procedure(ctx, s.Address("main", "a.md")); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	<-closed
}
