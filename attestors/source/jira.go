package source

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/fabric-intelligence/fabric/api"
)

// ErrNoTicket means that Jira does not show a ticket. It never says which of the two is why.
var ErrNoTicket = errors.New("missing or not permitted")

var (
	jiraKey  = regexp.MustCompile(`^[A-Z][A-Z0-9_]{0,254}-\d{1,19}$`)
	jiraTime = regexp.MustCompile(`^\d{4}-[\dT:.+Z-]{5,35}$`)
)

// IsJiraKey reports whether a result of [TicketKey] is the key of an issue.
func IsJiraKey(key string) bool { return jiraKey.MatchString(key) }

// JiraRefusesLogin reports whether a reply refuses the credential. Jira serves a caller whose token is
// wrong or expired as it would a stranger, with a 404 or an empty search. Only a header tells.
func JiraRefusesLogin(header http.Header) bool {
	reasons := strings.Join(header.Values("X-Seraph-LoginReason"), ",")
	return strings.Contains(reasons, "AUTHENTICATED_FAILED") || strings.Contains(reasons, "AUTHENTICATION_DENIED")
}

// An Issue is a ticket in Jira.
type Issue struct {
	// ID stays the same when the issue moves to another project. Key does not.
	ID, Key string
	// Updated is when it last changed, as Jira spells that.
	Updated string
	Fields  map[string]api.JSON
}

// Issue reads some fields of a ticket, in any spelling that [TicketKey] knows. A moved
// ticket comes back under its new key. site is a URL, or a host to reach by https.
//
// A ticket that is not a key is [ErrNoTicket] unasked: Jira would take "#12" for the
// unrelated issue whose id is 12.
func (c *Client) Issue(ctx context.Context, site, ticket string, fields []string) (Issue, error) {
	key := TicketKey(ticket)
	if !jiraKey.MatchString(key) {
		return Issue{}, fmt.Errorf("ticket %.80q is %w in Jira; give a key such as ART-7", key, ErrNoTicket)
	}
	j, err := c.jira(site)
	if err != nil {
		return Issue{}, err
	}
	var found sentIssue
	err = j.get(ctx, "issue/"+key, url.Values{"fields": {strings.Join(append([]string{"updated"}, fields...), ",")}}, &found)
	if e, ok := errors.AsType[*statusError](err); ok && e.status == http.StatusNotFound {
		return Issue{}, fmt.Errorf("ticket %s is %w on %s; check its key, or %s", key, ErrNoTicket, j.site.Host, loginHint(j.site.Host))
	}
	if err != nil {
		return Issue{}, err
	}
	return found.parse(j.site.Host)
}

// Search returns the id, key and time of each issue that jql finds, once, in Jira's order.
// It reads up to 50 pages of 100. With any error it returns the issues of earlier pages.
func (c *Client) Search(ctx context.Context, site, jql string) (issues []Issue, err error) {
	j, err := c.jira(site)
	if err != nil {
		return nil, err
	}
	query := url.Values{"jql": {jql}, "fields": {"updated"}, "maxResults": {strconv.Itoa(pageSize)}}
	seen := map[string]bool{}
	for range maxPages {
		found, next, err := j.page(ctx, query)
		if err != nil {
			return issues, err
		}
		// An issue that changes during a search may be on two pages.
		for _, issue := range found {
			if !seen[issue.ID] {
				seen[issue.ID], issues = true, append(issues, issue)
			}
		}
		if next == "" {
			if len(issues) == 0 {
				return nil, j.checkKnown(ctx)
			}
			return issues, nil
		}
		query.Set("nextPageToken", next)
	}
	return issues, fmt.Errorf("the search on %s was cut off at %d pages, with %d tickets; narrow the query", j.site.Host, maxPages, len(issues))
}

// A jira is a site's REST API.
type jira struct {
	fetch
	site *url.URL
}

func (c *Client) jira(site string) (*jira, error) {
	u, err := parseSite(site)
	if err != nil {
		return nil, fmt.Errorf("sources.jira in the policy's data.yaml: %w", err)
	}
	return &jira{fetch{client: c, maxBytes: maxBodyBytes}, u}, nil
}

func (j *jira) get(ctx context.Context, path string, query url.Values, v any) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	u := *j.site
	u.Path, u.RawQuery = strings.TrimRight(u.Path, "/")+"/rest/api/3/"+path, query.Encode()
	err := j.getJSON(ctx, &u, v)
	if e, ok := errors.AsType[*statusError](err); ok {
		return withMessages(e)
	}
	return err
}

// withMessages adds what Jira said was wrong, made fit to print and to log.
func withMessages(e *statusError) error {
	var problem struct {
		Messages []string `json:"errorMessages"`
	}
	_ = json.Unmarshal(e.body, &problem) // a proxy's error page has none
	said := api.Printable(e.sent.redact(strings.Join(problem.Messages, " ")))
	switch {
	case said == "":
		return e
	case e.status == http.StatusBadRequest:
		return fmt.Errorf("%s refused the query; correct it (Jira: %.300s)", e.host, said)
	default:
		return fmt.Errorf("%w (Jira: %.300s)", e, said)
	}
}

// page returns a page of a search, and the token of the next if there is one.
func (j *jira) page(ctx context.Context, query url.Values) (issues []Issue, next string, err error) {
	var page struct {
		Issues []sentIssue `json:"issues"`
		Next   string      `json:"nextPageToken"`
		IsLast *bool       `json:"isLast"`
	}
	switch err := j.get(ctx, "search/jql", query, &page); {
	case err != nil:
		return nil, "", err
	case page.Issues == nil:
		return nil, "", unexpected(j.site.Host, "no list of issues")
	case page.IsLast != nil && *page.IsLast:
		page.Next = ""
	case page.Next == "" && page.IsLast != nil, page.Next != "" && page.Next == query.Get("nextPageToken"):
		return nil, "", unexpected(j.site.Host, "no way to the search's next page")
	}
	for _, sent := range page.Issues {
		issue, err := sent.parse(j.site.Host)
		if err != nil {
			return nil, "", err
		}
		issues = append(issues, issue)
	}
	return issues, page.Next, nil
}

// checkKnown tells an empty search from one by a stranger, to whom Jira shows nothing
// without saying so. A credential that Jira refuses has been caught by then.
func (j *jira) checkKnown(ctx context.Context) error {
	if credential, err := j.credential(j.site); err != nil || credential != (Credential{}) {
		return err
	}
	if err := j.get(ctx, "myself", nil, &struct{}{}); err != nil {
		return fmt.Errorf("a search with no credential found nothing: %w", err)
	}
	return nil
}

// A sentIssue is an issue as Jira sends it.
type sentIssue struct {
	ID     string              `json:"id"`
	Key    string              `json:"key"`
	Fields map[string]api.JSON `json:"fields"`
}

func (s sentIssue) parse(host string) (Issue, error) {
	issue := Issue{ID: s.ID, Key: s.Key, Fields: s.Fields}
	_ = json.Unmarshal(s.Fields["updated"], &issue.Updated) // checked below
	if !serial.MatchString(s.ID) || !jiraKey.MatchString(s.Key) || !jiraTime.MatchString(issue.Updated) {
		return Issue{}, unexpected(host, "an issue that lacks its id, key or time")
	}
	return issue, nil
}
