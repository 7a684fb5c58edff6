package tools

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/fabric-intelligence/fabric/agents/codeindex"
	"github.com/fabric-intelligence/fabric/agents/companion/home"
	"github.com/fabric-intelligence/fabric/agents/companion/skill"
	"github.com/fabric-intelligence/fabric/api/record"
)

type with = map[string]any

// A chat is a client of a server whose home has joined no plane.
type chat struct {
	*testing.T
	*mcp.ClientSession
	home home.Home
}

func connect(t *testing.T, folders ...string) chat {
	t.Helper()
	c := chat{T: t, home: home.Home{Dir: t.TempDir()}}
	near, far := mcp.NewInMemoryTransports()
	served := make(chan error, 1)
	go func() { served <- Serve(t.Context(), far, Options{Home: c.home, Folders: folders, Wait: time.Hour}) }()
	var err error
	if c.ClientSession, err = mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), near, nil); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { <-served })
	return c
}

func (c chat) call(tool string, arguments with, fails bool) string {
	c.Helper()
	result, err := c.CallTool(c.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		c.Fatalf("%s: %v", tool, err)
	}
	text := result.Content[0].(*mcp.TextContent).Text
	if result.IsError != fails || len(text) > MaxAnswer {
		c.Fatalf("%s gave %d bytes (error: %t): %.500s", tool, len(text), result.IsError, text)
	}
	return text
}

func (c chat) answer(tool string, arguments with, v any) {
	c.Helper()
	if err := json.Unmarshal([]byte(c.call(tool, arguments, false)), v); err != nil {
		c.Fatal(err)
	}
}

// folder makes a repository of one Go file.
func folder(t *testing.T, name, code string) string {
	dir := filepath.Join(t.TempDir(), name)
	if err := errors.Join(os.MkdirAll(dir, 0o755), os.WriteFile(filepath.Join(dir, "cart.go"), []byte(code), 0o644)); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestTheSkillNamesEachToolAndNoOther(t *testing.T) {
	var offered []string
	for tool, err := range connect(t, t.TempDir()).Tools(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		offered = append(offered, tool.Name)
	}
	named := regexp.MustCompile(`\b(fabric|fractal)_\w+`).FindAllString(skill.Text, -1)
	slices.Sort(offered)
	slices.Sort(named)
	if named = slices.Compact(named); !slices.Equal(named, offered) {
		t.Errorf("the skill names %v, and the server has %v", named, offered)
	}
}

func TestErrorsSayWhatToDo(t *testing.T) {
	c := connect(t, t.TempDir())
	const join = "fabric-code join URL INVITATION"
	for _, e := range []struct {
		tool      string
		arguments with
		want      string
	}{
		{"fractal_status", nil, join}, {"fractal_begin", nil, join}, {"fractal_rehydrate", nil, join}, {"fractal_recall", nil, join},
		{"fractal_remember", with{"acknowledgment": "r1", "role": "note", "text": "x", "cites": []string{"r1"}}, join},
		{"fractal_finish", with{"acknowledgment": "r1", "handoff": "x"}, join},
		{"fabric_packet", with{"action": "open", "profile": "tracked"}, join},
		{"fabric_packet", with{"action": "verify"}, "open move status"},
		{"fabric_query", nil, "text"},
		{"fabric_query", with{"text": "x", "symbol": "x"}, "symbol"},
		{"fabric_query", with{"text": "x", "limit": maxLimit + 1}, "200"},
		{"fabric_impact", with{"view": "risk"}, "release_risk"},
		{"fractal_finish", with{"acknowledgment": "r1", "handoff": strings.Repeat("word ", 1<<16)}, "more briefly"},
	} {
		if got := c.call(e.tool, e.arguments, true); !strings.Contains(got, e.want) {
			t.Errorf("%s: got %q, want %q", e.tool, got, e.want)
		}
	}
}

func TestSeveralRepositoriesAreToldApart(t *testing.T) {
	shop, lib := folder(t, "shop", ""), folder(t, "lib", "")
	for _, c := range []struct {
		folders    []string
		name, want string
	}{
		{[]string{shop, shop}, "", "shop<nil>"},
		{[]string{shop, lib}, "lib", "lib<nil>"},
		{[]string{shop, lib}, "", "one of: shop, lib"},
		{[]string{shop}, "lib", "one of: shop"},
		{[]string{shop, folder(t, "shop", "")}, "shop", "both named shop"},
	} {
		at, err := (&server{Options: Options{Folders: c.folders}}).checkout(t.Context(), scope{c.name})
		if got := fmt.Sprintf("%s%v", at.Repository, err); !strings.Contains(got, c.want) {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestASlowQuestionHoldsNoCallAndGoesOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		k, took := keep(t.Context(), nil), []time.Duration{time.Minute, time.Second}
		for i, want := range []error{errIndexing, errIndexing, nil} {
			left, err := inTurn(t.Context(), k, 25*time.Second, func(ctx context.Context, _ *codeindex.Index) (int, error) {
				time.Sleep(took[0])
				if ctx.Err() == nil {
					took = took[1:]
				}
				return len(took), nil
			})
			if !errors.Is(err, want) || left != 0 {
				t.Errorf("call %d: got %d, %v; want %v", i, left, err, want)
			}
		}
	})
}

func TestARecollectionIsBounded(t *testing.T) {
	long := func(id string, size int) record.MemoryView {
		return record.MemoryView{ID: id, Text: strings.Repeat("é", size/2)}
	}
	r := record.Recalled{
		HandOff: new(long("handoff", MaxAnswer/4)), Own: []record.MemoryView{long("old", MaxAnswer/2), long("new", MaxAnswer/4)},
		Memories: []record.MemoryView{long("best", MaxAnswer/4)},
	}
	if a := recollectionOf("shop", r); !fits(a) || a.Omitted != 1 || a.Own[0].ID != "new" || len(a.Memories) != 1 || a.HandOff.Cut {
		t.Errorf("%d are omitted, of which the oldest should be the only one", a.Omitted)
	}
	r.HandOff = new(long("handoff", 3*MaxAnswer))
	if a := recollectionOf("shop", r); !fits(a) || a.Omitted != 3 || !a.HandOff.Cut || !utf8.ValidString(a.HandOff.Text) || a.HandOff.Text == "" {
		t.Errorf("a huge hand-off is left with %d bytes", len(a.HandOff.Text))
	}
}
