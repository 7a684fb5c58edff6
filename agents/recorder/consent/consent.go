// Package consent takes a person's word on a workstation. It finds their key, shows them each disclosure,
// and signs what they accepted. Only [Obtain] makes a [Given], and it needs no plane to refuse.
package consent

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/credential"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

var (
	// ErrWithheld means that a disclosure was not accepted, or that there is nobody to accept it.
	ErrWithheld = errors.New("there is no consent")
	// ErrUnknown means that --accept names what is no disclosure.
	ErrUnknown = errors.New("there is no such disclosure")
)

// A Question is what a person is asked, and how.
type Question struct {
	// Needed is from [ForRecording] or [ForRehearsal].
	Needed []string
	// Accepted is from --accept. One that is not needed is not signed.
	Accepted []string
	// Answers is from [Terminal]. If it is nil, nobody is asked.
	Answers io.Reader
	// Out shows the words of each disclosure, however it is accepted.
	Out io.Writer
}

// Terminal returns standard input, if a person there can also see standard error, and else nil.
func Terminal() io.Reader {
	if term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stderr.Fd())) {
		return os.Stdin
	}
	return nil
}

// Given is a person's acceptance of all that was needed.
type Given struct {
	Person   *credential.Credential
	accepted map[string]api.Digest
}

// Obtain puts a question to the person that find returns. Whatever keeps them from consenting, including
// find's error, wraps [ErrWithheld].
func Obtain(ctx context.Context, q Question, find func() (*credential.Credential, error)) (*Given, error) {
	for _, name := range q.Accepted {
		if words[name] == "" {
			return nil, fmt.Errorf("--accept %.40q: %w; here they are %s", name, ErrUnknown, strings.Join(q.Needed, ","))
		}
	}
	person, nobody := find()
	var answers *bufio.Reader
	if nobody == nil && q.Answers != nil {
		answers = bufio.NewReader(q.Answers)
	}
	g := &Given{person, map[string]api.Digest{}}
	var missing []string
	for _, name := range q.Needed {
		fmt.Fprintf(q.Out, "%s: %s\n", name, words[name])
		// After one no, there is nothing to gain by asking on.
		if slices.Contains(q.Accepted, name) || answers != nil && missing == nil && agrees(ctx, person.Name, answers, q.Out) {
			g.accepted[name] = api.DigestOf([]byte(words[name]))
		} else {
			missing = append(missing, name)
		}
		fmt.Fprintln(q.Out)
	}
	var unaccepted error
	if missing != nil {
		unaccepted = fmt.Errorf("not accepted: %s; answer yes to each on a terminal, or add --accept %s",
			strings.Join(missing, ", "), strings.Join(q.Needed, ","))
	}
	if err := errors.Join(unaccepted, nobody); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrWithheld, err)
	}
	return g, nil
}

// agrees takes anything but a whole line that says yes for a no.
func agrees(ctx context.Context, person string, answers *bufio.Reader, out io.Writer) bool {
	fmt.Fprintf(out, "Do you, %s, accept this? [y/N] ", person)
	yes := make(chan bool, 1)
	go func() { // a read of the terminal cannot be cancelled
		line, err := answers.ReadString('\n')
		yes <- err == nil && slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(line)))
	}()
	select {
	case answer := <-yes:
		return answer
	case <-ctx.Done():
		return false
	}
}

// Sign seals a consent to c's Agent, at c's At, and for its Ticket and Applications or its Sandbox. It fills in the rest.
func (g *Given) Sign(c record.Consent) (api.Blob, error) {
	c.Scope, c.Accepted, c.Salt = g.Person.Scope(), maps.Clone(g.accepted), rand.Text()
	return g.Person.Key.Seal(c, seal.About(c.Agent, api.DigestOf([]byte(c.Ticket+c.Sandbox))))
}

// Has reports whether a disclosure was needed, and so accepted.
func (g *Given) Has(disclosure string) bool { return g.accepted[disclosure] != "" }
