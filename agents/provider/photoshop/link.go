package photoshop

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fabric-intelligence/fabric/agents/provider/document"
	"github.com/fabric-intelligence/fabric/api/observe"
)

const (
	// pollWait is well within the time that macOS lets a request wait.
	pollWait = 20 * time.Second
	// maxSilence is how long an idle plug-in may go without polling. One that polled after taking a command may then be blocked for any time.
	maxSilence = 30 * time.Second
	// maxPiece is the most of a file in one request.
	maxPiece = 8 << 20
	// maxFile is the most that a PSD can hold, and the plug-in reads a result whole.
	maxFile = 2 << 30
)

var errLost = errors.New("the link to Photoshop was lost: it crashed or was closed, or its plug-in was unloaded; start it again")

// A link is one connection of the plug-in, over many requests.
type link struct {
	name, build string
	key         key
	mail        mailbox
	alive       context.Context
	lose        context.CancelFunc
	silence     *time.Timer
	commands    chan *command
	// overdue is set from when a command is given up until the plug-in has ended its operation.
	overdue atomic.Bool
	// heard is whether it has polled since it was last given a command.
	heard atomic.Bool

	mu      sync.Mutex
	serial  int
	current *command
	told    observe.Session
}

// A command is what the plug-in is told, and where its files are.
type command struct {
	ID      int               `json:"id"`
	Step    string            `json:"step"`
	Request *document.Request `json:"request,omitzero"`
	File    *attachment       `json:"file,omitzero"`

	// results is the folder for what it makes.
	results  string
	answered chan answer
}

type attachment struct {
	Extension string `json:"extension"`
	Size      int64  `json:"size"`
}

type answer struct {
	Reply   document.Reply `json:"reply"`
	Files   int            `json:"files"`
	Failure struct {
		Kind    string `json:"kind"`
		Message string `json:"message"`
	} `json:"failure"`
}

func newLink(name string, k key, mail mailbox, build string) *link {
	l := &link{name: name, key: k, mail: mail, build: build, commands: make(chan *command)}
	l.alive, l.lose = context.WithCancel(context.Background())
	l.silence = time.AfterFunc(maxSilence, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.current == nil || !l.heard.Load() {
			l.lose()
		}
	})
	return l
}

// send hands a command to one poll, calls sent, and waits for the answer. Only the holder of the turn sends.
func (l *link) send(ctx context.Context, c *command, sent func()) (answer, error) {
	l.mu.Lock()
	l.serial++
	c.ID, c.answered, l.current = l.serial, make(chan answer, 1), c
	l.mu.Unlock()
	defer func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.current = nil
		l.silence.Reset(pollWait + maxSilence)
	}()
	for commands := l.commands; ; commands = nil {
		select {
		case commands <- c:
			sent()
		case a := <-c.answered:
			return a, nil
		case <-l.alive.Done():
			return answer{}, errLost
		case <-ctx.Done():
			l.overdue.Store(true)
			return answer{}, context.Cause(ctx)
		}
	}
}

func (l *link) next(r *http.Request, g greeting) (any, error) {
	l.heard.Store(true)
	l.silence.Reset(pollWait + maxSilence)
	reply := struct {
		Proof   string          `json:"proof"`
		Command *command        `json:"command,omitzero"`
		Session observe.Session `json:"session,omitzero"`
	}{Proof: l.key.prove(g.Nonce)}
	for looks, over, due := time.Tick(lookEvery), time.After(pollWait), false; !due; {
		select {
		case reply.Command = <-l.commands:
			l.heard.Store(false)
			l.silence.Reset(maxSilence)
			due = true
		case <-looks:
		case <-over:
			due = true
		case <-r.Context().Done():
			l.lose()
			due = true
		case <-l.alive.Done():
			return nil, errors.New("the link has ended")
		}
		reply.Session = l.mail.session()
		due = l.tell(reply.Session) || due
	}
	return reply, nil
}

// tell notes the session that the plug-in is about to have, and reports whether that is news.
func (l *link) tell(s observe.Session) (news bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	news, l.told = s != l.told, s
	return news
}

var errStale = errors.New("the agent no longer waits for that request")

// awaited returns the command that a request is about, unless that has been given up.
func (l *link) awaited(r *http.Request) *command {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.current == nil || strconv.Itoa(l.current.ID) != r.PathValue("id") {
		return nil
	}
	return l.current
}

func (l *link) answer(r *http.Request, a answer) (any, error) {
	if c := l.awaited(r); c != nil {
		select {
		case c.answered <- a:
		default:
		}
	}
	return struct{}{}, nil
}

type piece struct {
	Offset int64 `json:"offset"`
}

func (l *link) get(r *http.Request, p piece) (any, error) {
	c := l.awaited(r)
	if c == nil || c.File == nil {
		return nil, errStale
	}
	file, err := os.Open(c.Request.File)
	if err != nil {
		return nil, errStale
	}
	defer file.Close()
	return io.ReadAll(io.NewSectionReader(file, p.Offset, maxPiece))
}

func (l *link) put(w http.ResponseWriter, r *http.Request) {
	n, err := strconv.Atoi(r.PathValue("n"))
	if c := l.awaited(r); err != nil || c == nil || c.Request == nil || n < 0 || n > len(c.Request.Others) {
		http.Error(w, errStale.Error(), http.StatusForbidden)
	} else if extend(c.result(n), http.MaxBytesReader(w, r.Body, maxPiece)) != nil {
		http.Error(w, fmt.Sprintf("the agent could not keep the result: it is over %d GiB, or the agent's disk is full", maxFile>>30), http.StatusInsufficientStorage)
	}
}

func (c *command) result(n int) string {
	return filepath.Join(c.results, fmt.Sprintf("photoshop-%d-%d", c.ID, n))
}

func extend(name string, piece io.Reader) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, piece)
	if size, _ := file.Seek(0, io.SeekEnd); size > maxFile {
		err = errors.New("too large")
	}
	return errors.Join(err, file.Close())
}
