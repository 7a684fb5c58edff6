package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/source"
	"github.com/fabric-intelligence/fabric/attestors/source/google"
	"github.com/fabric-intelligence/fabric/attestors/source/web"
	"github.com/fabric-intelligence/fabric/plane/internal/server"
	"github.com/fabric-intelligence/fabric/plane/internal/sources"
)

// maxToken is far above any real one, and keeps a wrong file from being read to its end.
const maxToken = 16 << 10

func (a *app) source() *cobra.Command {
	var name string
	login := a.command("login HOST", "Keep the token with which this home's plane reads from a host", func(_ context.Context, args []string) error {
		host, err := a.sourceHost(args[0])
		if err != nil {
			return err
		}
		credential, err := a.readCredential(host)
		if err != nil {
			return err
		}
		isGoogle := credential.Google != (google.Credential{})
		if credential.User = name; isGoogle && name != "" {
			return api.Invalidf("a credential from Google names its own account; leave out --user")
		}
		if err := source.SaveCredential(sources.CredentialsFile(a.home), a.workspace, host, credential); err != nil {
			return err
		}
		a.say("Saved the credential of %s for the workspace %s. The plane uses it if the policy's sources.hosts names that host.", host, a.workspace)
		if endpoint, err := credential.Google.Endpoint(web.Plane); isGoogle && err == nil {
			a.say("It gets its tokens from %s, which sources.hosts must name too.", endpoint.Host)
		}
		if email := credential.Google.Email; email != "" {
			a.say("Share each spreadsheet with %s, as a viewer.", api.Printable(email))
		}
		a.say("%s", policyIsChosen)
		return a.emit(map[string]string{"host": host, "workspace": a.workspace})
	})
	login.Long = login.Short + ".\n\nIt reads the token from standard input, or for Google Sheets the JSON file of a service account or an authorised user.\nRun it on the plane's machine; the token stays out of the log."
	login.Example = "  fabric source login acme.atlassian.net --user ada@example.com < token.txt\n  fabric source login " + google.SheetsHost + " < key.json"
	login.Flags().StringVar(&name, "user", "", "the account's `EMAIL` or name, for Basic authentication (default: a bearer token)")

	logout := a.command("logout HOST", "Forget a host's token", func(_ context.Context, args []string) error {
		host, err := a.sourceHost(args[0])
		if err != nil {
			return err
		}
		file := sources.CredentialsFile(a.home)
		if kept, err := source.LoadCredential(file, a.workspace, host); err != nil || kept == (source.Credential{}) {
			return cmp.Or(err, fmt.Errorf("the workspace %s has no credential for %s", a.workspace, host))
		}
		if err := source.SaveCredential(file, a.workspace, host, source.Credential{}); err != nil {
			return err
		}
		a.say("Removed the credential of %s from the workspace %s.", host, a.workspace)
		return a.emit(map[string]string{"host": host, "workspace": a.workspace})
	})
	return noun("source", "Let the plane read Jira, Confluence, Git and Google Sheets", login, logout)
}

// sourceHost checks all that a login needs before anyone is asked for a token.
func (a *app) sourceHost(text string) (string, error) {
	host, err := source.Host(text)
	if err := cmp.Or(err, api.CheckName(a.workspace)); err != nil {
		return "", api.Invalidf("%v", err)
	}
	return host, a.needPlane()
}

// needPlane refuses a home that has no plane to keep a secret for.
func (a *app) needPlane() (err error) {
	if _, err = os.Stat(filepath.Dir(sources.CredentialsFile(a.home))); errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s %w; run this on the plane's machine, with the --home that `fabric serve` has", a.home, server.ErrNoPlane)
	}
	return err
}

// readSecretText returns what is on standard input, or nothing if that is not a short text.
func (a *app) readSecretText(what string) (text []byte, err error) {
	var data []byte
	if stdin := int(os.Stdin.Fd()); term.IsTerminal(stdin) {
		a.note("Paste %s, and press Enter. It is not shown.", what)
		data, err = term.ReadPassword(stdin)
	} else {
		data, err = io.ReadAll(io.LimitReader(os.Stdin, maxToken+1))
	}
	if decoded, textErr := api.Text(data); textErr == nil && len(data) <= maxToken {
		text = decoded
	}
	return text, err
}

// readSecrets returns the words of [app.readSecretText].
func (a *app) readSecrets(what string) (words []string, err error) {
	text, err := a.readSecretText(what)
	return strings.Fields(string(text)), err
}

// readCredential takes a token, or Google's file. No token starts with a brace.
func (a *app) readCredential(host string) (c source.Credential, err error) {
	text, err := a.readSecretText("the token for " + host)
	if err != nil {
		return c, err
	}
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		if c.Google, err = google.ParseCredential(web.Plane, text); err != nil {
			return c, api.Invalidf("%v", err)
		}
		return c, nil
	}
	words := strings.Fields(string(text))
	if len(words) != 1 {
		return c, api.Invalidf("standard input must hold the token and nothing else, as in: fabric source login %s < token.txt", host)
	}
	return source.Credential{Token: words[0]}, nil
}
