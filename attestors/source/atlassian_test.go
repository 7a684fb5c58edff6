//go:build atlassian

package source_test

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/attestors/source"
)

// These tests hold a real Atlassian Cloud site to what the stand-ins assume. They only read.

func setting(t *testing.T, name string) string {
	t.Helper()
	value := os.Getenv("FABRIC_TEST_ATLASSIAN_" + name)
	if value == "" {
		t.Fatalf("set FABRIC_TEST_ATLASSIAN_%s; see docs/sources.md", name)
	}
	return value
}

// clients returns one that is logged in to a site, and one that has no credential.
func clients(t *testing.T, site string) (member, stranger *source.Client) {
	host, err := source.Host(site)
	must(t, err)
	return client(source.Credential{User: setting(t, "USER"), Token: setting(t, "TOKEN")}, host), client(source.Credential{}, host)
}

func TestRealJira(t *testing.T) {
	site, ctx := setting(t, "SITE"), t.Context()
	c, stranger := clients(t, site)
	issue, err := c.Issue(ctx, site, setting(t, "TICKET"), []string{"summary", "status"})
	must(t, err)
	for _, field := range []string{"summary", "status"} {
		if _, ok, err := issue.Text(field); !ok {
			t.Errorf("%s has no text, error %v", field, err)
		}
	}
	project, _, _ := strings.Cut(issue.Key, "-")
	if _, err := c.Issue(ctx, site, project+"-999999999", nil); !errors.Is(err, source.ErrNoTicket) {
		t.Errorf("an absent ticket gave %v", err)
	}

	jql := "key = " + issue.Key
	found, err := c.Search(ctx, site, jql)
	if err != nil || !slices.ContainsFunc(found, func(i source.Issue) bool { return i.ID == issue.ID }) {
		t.Errorf("the search found %v, error %v", found, err)
	}
	_, err = c.Search(ctx, site, "project = = =")
	fails(t, err, "Jira: ")

	expired := client(source.Credential{User: setting(t, "USER"), Token: "expired"}, c.Hosts...)
	for name, c := range map[string]*source.Client{"no credential": stranger, "a wrong token": expired} {
		if found, err := c.Search(ctx, site, jql); err == nil && len(found) == 0 {
			t.Errorf("%s passed for an empty search", name)
		}
	}
}

func TestRealConfluence(t *testing.T) {
	page := setting(t, "PAGE")
	c, _ := clients(t, page)
	if first, again := read(t, c, page), read(t, c, page); first.Digest != again.Digest || first.Revision == "" {
		t.Errorf("the page gave %v, and then %v", first, again)
	}
	refuses(t, c, "https://"+c.Hosts[0]+"/wiki/pages/999999999999", "missing or not permitted")
}
