package source_test

import (
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/attestors/source"
	"github.com/fabric-intelligence/fabric/attestors/source/sourcetest"
)

func content(t *testing.T, c *source.Client, address string) source.Content {
	t.Helper()
	got, err := c.Read(t.Context(), address)
	must(t, err)
	return got
}

// unread checks that a read fails, and returns the error's text.
func unread(t *testing.T, c *source.Client, address, want string) string {
	t.Helper()
	got, err := c.Read(t.Context(), address)
	if fails(t, err, want); err == nil {
		return ""
	}
	if got.Hosts = nil; !reflect.DeepEqual(got, source.Content{}) {
		t.Errorf("an error came with %+v", got)
	}
	return err.Error()
}

func TestContentHasTheProceduresDigest(t *testing.T) {
	file, page, git := sourcetest.NewFileStandIn(t, ""), sourcetest.NewConfluenceStandIn(t, "Export", "<p>512</p>"), sourcetest.NewGit(t)
	const latin = "text/plain; charset=ISO-8859-1"
	file.Fail(sourcetest.Answer(http.StatusOK, latin, "caf\xe9"))
	git.Commit("how to/a.md", "text")
	c := client(login, file.Host, page.Host, git.Host)
	for address, want := range map[string]source.Content{
		file.URL + "/a/the%20menu.txt":     {Name: "the menu.txt", MediaType: latin, Data: []byte("caf\xe9")},
		file.URL:                           {Name: "127.0.0.1", MediaType: latin, Data: []byte("caf\xe9")},
		page.Address:                       {Name: "Export", Data: []byte("<p>512</p>")},
		git.Address("main", "how to/a.md"): {Name: "a.md", Data: []byte("text")},
	} {
		want.Document = read(t, c, address)
		if got := content(t, c, address); !reflect.DeepEqual(got, want) {
			t.Errorf("%s gave %+v, want %+v", address, got, want)
		}
	}

	page.Edit("<p />")
	unread(t, c, page.Address, "is empty")
	file.Fail(sourcetest.LoginPage())
	unread(t, c, file.Address, "login page")
	file.Fail(sourcetest.Redirect(page.Address))
	unread(t, client(login, file.Host), file.Address, "does not name the host "+page.Host)
}

func TestContentMayBeLargerThanAProcedure(t *testing.T) {
	file, git := sourcetest.NewFileStandIn(t, ""), sourcetest.NewGit(t)
	c := client(login, file.Host, git.Host)
	for _, size := range []int{32 << 20, 32<<20 + 1} {
		text := strings.Repeat("x", size)
		file.Edit(text)
		git.Commit("a.md", text)
		for _, address := range []string{file.Address, git.Address("main", "a.md")} {
			if size > 32<<20 {
				unread(t, c, address, "over 32 MiB")
				continue
			}
			refuses(t, c, address, "over 8 MiB")
			if got := content(t, c, address); len(got.Data) != size {
				t.Errorf("%s gave %d bytes", address, len(got.Data))
			}
		}
	}
}
