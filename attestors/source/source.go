// Package source reads what authority rests on outside Fabric: a written procedure in
// Confluence, in Git or at a URL, and tickets in Jira. [Client.Read] gives the content
// at those addresses, and of Google Sheets. [Post] is the way out for webhooks.
//
// No connection is made to a host that policy does not name, and a host is sent no
// credential but its own. An answer that is not plainly the thing asked for is an error,
// and never passes for an unchanged text or an empty list.
//
// Errors may enter the log. They hold no credential, and none of a server's words but
// Jira's errorMessages, OAuth's error codes and the name of a host that it redirects to.
package source

import (
	"bytes"
	"context"
	"sync"
	"time"

	"github.com/fabric-intelligence/fabric/api"
)

// Limits, which docs/sources.md repeats.
const (
	// timeout bounds one procedure, one ticket or one page of a search, redirects included.
	timeout = 10 * time.Second
	// maxBodyBytes bounds a procedure or a reply, once decompressed, since it is held in memory.
	maxBodyBytes = 8 << 20
	// Knowledge may be a long PDF, and no run waits for it. A spreadsheet's replies count together.
	contentTimeout, maxContentBytes = time.Minute, 32 << 20
	// sheetsPerRequest keeps an address under 16 KiB, with titles of 100 Japanese characters.
	sheetsPerRequest = 16
	// maxRepositoryBytes bounds the disk that a fetch from Git takes.
	maxRepositoryBytes = 64 << 20
	// maxAddressBytes leaves room for an address in an entry.
	maxAddressBytes = 2048
	// maxRedirects ends a loop.
	maxRedirects = 5
	// A search that needs more than maxPages is too wide to start runs from.
	maxPages, pageSize = 50, 100
	// maxPause keeps one wrong Retry-After from silencing a host until the plane restarts.
	maxPause = time.Hour
)

// A Client reads sources. It is safe for concurrent use while its fields do not change.
// It remembers which hosts have asked to be left alone, and Google's tokens, so keep one, and
// use [Client.WithHosts] to follow the policy.
type Client struct {
	// Hosts are those that policy names, each as "host" or "host:port", in any case. A
	// bare host stands for its scheme's default port.
	Hosts []string
	// Credential returns a host's credential, or the zero value. It may be nil.
	Credential func(host string) (Credential, error)
	// Now is the clock by which Retry-After and tokens run out. If nil, it is [time.Now].
	Now func() time.Time

	once   sync.Once
	shared *memory
}

// memory is what outlasts a fetch.
type memory struct {
	pauses pauses
	logins sync.Map // of *google.Login, by host
}

func (c *Client) memory() *memory {
	c.once.Do(func() {
		if c.shared == nil {
			c.shared = &memory{pauses: pauses{until: map[string]time.Time{}}}
		}
	})
	return c.shared
}

// WithHosts returns a client like c for other hosts. The two share what they remember.
func (c *Client) WithHosts(hosts []string) *Client {
	return &Client{Hosts: hosts, Credential: c.Credential, Now: c.Now, shared: c.memory()}
}

// A Document is what was seen at an address.
type Document struct {
	Digest api.Digest
	// Revision is Confluence's version, Git's commit, or a URL's Last-Modified if it has one.
	Revision string
	// Hosts are the entries of [Client.Hosts] that were contacted, in order and in lower case.
	Hosts []string
}

// Procedure fetches the text at any [Address], and digests it. With an error, only Hosts is set.
func (c *Client) Procedure(ctx context.Context, address string) (Document, error) {
	at, err := locateProcedure(address)
	if err != nil {
		return Document{}, err
	}
	content, err := c.read(ctx, at, timeout, maxBodyBytes)
	return content.Document, err
}

// blank reports whether text has nothing to read, a byte order mark aside.
func blank(text []byte) bool {
	return len(bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\ufeff")))) == 0
}
