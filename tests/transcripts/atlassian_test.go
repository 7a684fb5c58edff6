package transcripts

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/fabric-intelligence/fabric/attestors/source/sourcetest"
)

// A site is a script's stand-ins for Jira and Confluence.
type site struct {
	tb         testing.TB
	jira       *sourcetest.JiraStandIn
	confluence *sourcetest.ConfluenceStandIn
}

type siteKey struct{}

// atlassian works the stand-ins:
//
//	serve USER TOKEN             starts them, and sets JIRA, JIRA_HOST, WIKI_HOST and PAGE
//	tickets PROJECT COUNT        makes tickets from PROJECT-1 on
//	ticket KEY FIELD=VALUE ...   makes or changes one
//	edit TEXT                    publishes a new version of the page
func atlassian(ts *testscript.TestScript, _ bool, args []string) {
	s := ts.Value(siteKey{}).(*site)
	switch args[0] {
	case "serve":
		s.jira, s.confluence = sourcetest.NewJiraStandIn(s.tb), sourcetest.NewConfluenceStandIn(s.tb, "Thumbnails", "<p>Make each 128 wide.</p>")
		s.jira.RequireLogin(args[1], args[2])
		s.confluence.RequireLogin(args[1], args[2])
		for name, value := range map[string]string{"JIRA": s.jira.URL, "JIRA_HOST": s.jira.Host, "WIKI_HOST": s.confluence.Host, "PAGE": s.confluence.Address} {
			ts.Setenv(name, value)
		}
	case "tickets":
		count, err := strconv.Atoi(args[2])
		ts.Check(err)
		for i := range count {
			s.jira.Put(fmt.Sprint(args[1], "-", i+1), nil)
		}
	case "ticket":
		fields := map[string]any{}
		for _, pair := range args[2:] {
			name, value, _ := strings.Cut(pair, "=")
			fields[name] = value
		}
		s.jira.Put(args[1], fields)
	case "edit":
		s.confluence.Edit(args[1])
	default:
		ts.Fatalf("atlassian has no verb %q", args[0])
	}
}
