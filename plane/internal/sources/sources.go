// Package sources reads Jira, procedures and knowledge for one workspace: from the hosts that
// its policy names, and with its own credentials, which stay on the plane's disk.
package sources

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"path/filepath"
	"strings"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/source"
	"github.com/fabric-intelligence/fabric/plane/internal/transition"
)

// CredentialsFile returns where a plane's home keeps the credentials.
func CredentialsFile(home string) string { return filepath.Join(home, "plane", "sources.json") }

// A Reader is one workspace's way out.
type Reader struct {
	workspace *transition.Workspace
	client    *source.Client
}

// New returns a workspace's reader. The file is read at each fetch, so a new credential needs no restart.
func New(w *transition.Workspace, home string) *Reader {
	return &Reader{w, &source.Client{
		Credential: func(host string) (source.Credential, error) {
			return source.LoadCredential(CredentialsFile(home), w.Name, host)
		},
		Now: func() time.Time { return w.Now().Std() },
	}}
}

// open returns a client under the policy in force, and its Jira, if it names one.
func (r *Reader) open(ctx context.Context) (client *source.Client, jira string, err error) {
	bundle, err := r.workspace.Bundle(ctx)
	if err != nil {
		return nil, "", err
	}
	return r.client.WithHosts(bundle.Settings.Sources.Hosts), bundle.Settings.Sources.Jira, nil
}

// Procedure fetches a procedure. What kept it from being read is part of the observation.
func (r *Reader) Procedure(ctx context.Context, address string) (record.Observation, error) {
	client, _, err := r.open(ctx)
	_, kind, addressErr := source.Address(address)
	if err := cmp.Or(err, addressErr); err != nil {
		return record.Observation{}, err
	}
	seen := record.Observation{Scope: r.workspace.Scope(), Source: address, Kind: kind, Time: r.workspace.Now()}
	doc, err := client.Procedure(ctx, address)
	if seen.Digest, seen.Revision = doc.Digest, doc.Revision; err != nil {
		seen.Problem = err.Error()
	}
	for _, host := range doc.Hosts {
		seen.Hosts = append(seen.Hosts, strings.ToLower(host))
	}
	return seen, ctx.Err()
}

// Read fetches the content at an address. With an error, only its Hosts is set.
func (r *Reader) Read(ctx context.Context, address string) (source.Content, error) {
	client, _, err := r.open(ctx)
	if err != nil {
		return source.Content{}, err
	}
	return client.Read(ctx, address)
}

// Ticket says which ticket a spelling means, and reads some of its fields if it is Jira's.
func (r *Reader) Ticket(ctx context.Context, asked string, fields ...string) (record.Ticket, source.Issue, error) {
	client, jira, err := r.open(ctx)
	ticket := record.Ticket{Asked: asked, Jira: jira}
	if err != nil || jira == "" || asked == "" {
		ticket.Identity = source.TicketKey(asked)
		return ticket, source.Issue{}, err
	}
	issue, err := client.Issue(ctx, jira, asked, fields)
	switch {
	case errors.Is(err, source.ErrNoTicket):
		return ticket, source.Issue{}, nil
	case err != nil:
		return ticket, issue, api.Problemf(http.StatusBadGateway, "the ticket could not be read: %v", err)
	}
	ticket.Identity, ticket.Revision = Identity(issue), issue.Updated
	return ticket, issue, nil
}

// Identity names a Jira ticket by its id, which it keeps when it moves to another project.
func Identity(issue source.Issue) string { return "jira:" + issue.ID }

// Search returns the tickets that a query finds. With an error it returns those found so far.
func (r *Reader) Search(ctx context.Context, jql string) ([]source.Issue, error) {
	client, jira, err := r.open(ctx)
	if err != nil || jira == "" {
		return nil, err
	}
	return client.Search(ctx, jira, jql)
}
