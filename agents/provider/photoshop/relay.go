package photoshop

import (
	"cmp"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/observe"
)

const (
	// lookEvery is as often as any adapter looks for a session.
	lookEvery = 500 * time.Millisecond
	// maxEnvelope allows for each byte of a line being escaped.
	maxEnvelope = 2*observe.MaxLineBytes + maxGreeting
	// justSaved is how old a file may be and still be the one that Photoshop has just said that it saved.
	justSaved = time.Minute
)

var (
	channelName = regexp.MustCompile(`^[A-Za-z0-9-]{1,64}$`)
	exportName  = regexp.MustCompile(`(?i)\.(bmp|gif|jpe?g|png|ps[bd]|webp)$`)

	errNoSession = errors.New("nothing in Photoshop is being recorded")
)

// A mailbox is the folder that the recorder shares with the plug-in, which cannot reach it.
type mailbox string

func mailboxIn(home string) mailbox {
	return mailbox(filepath.Join(home, "agent-recording", "mail", contracts.Photoshop))
}

// session returns the zero value unless one is live.
func (b mailbox) session() (s observe.Session) {
	data, err := os.ReadFile(filepath.Join(string(b), observe.SessionFile))
	if err != nil || api.Unmarshal(data, &s) != nil || s.Key == "" || s.Application != contracts.Photoshop || s.Expires <= time.Now().Unix() {
		return observe.Session{}
	}
	return s
}

type relayed struct {
	Envelope string `json:"envelope"`
}

// relay appends an envelope to its channel's file. What it says is for the recorder to judge.
func (b mailbox) relay(_ *http.Request, in relayed) (any, error) {
	s := b.session()
	if s.Key == "" {
		return nil, errNoSession
	}
	m, err := s.Open([]byte(in.Envelope))
	if err != nil || !channelName.MatchString(m.Channel) || len(in.Envelope) >= observe.MaxLineBytes || strings.ContainsAny(in.Envelope, "\r\n") {
		return nil, cmp.Or(err, errors.New("it is not one line of a channel"))
	}
	file := filepath.Join(string(b), m.Channel+observe.ChannelSuffix)
	if extend(file, strings.NewReader(in.Envelope+"\n")) != nil {
		return nil, errors.New("the agent could not keep it; check the disk that holds its home")
	}
	if _, err := os.Stat(filepath.Join(string(b), observe.SessionFile)); errors.Is(err, os.ErrNotExist) {
		_ = os.Remove(file) // The recorder has emptied the mailbox meanwhile, and nothing may stay.
		return nil, errNoSession
	}
	return struct{}{}, nil
}

type export struct {
	Path string `json:"path"`
}

// measure gives the size of a picture that has just been saved, and 0 for any other file.
func (b mailbox) measure(_ *http.Request, in export) (any, error) {
	if b.session().Key == "" {
		return nil, errNoSession
	}
	var size int64
	if filepath.IsAbs(in.Path) && exportName.MatchString(in.Path) {
		if info, err := os.Stat(in.Path); err == nil && info.Mode().IsRegular() && time.Since(info.ModTime()) < justSaved {
			size = info.Size()
		}
	}
	return map[string]int64{"bytes": size}, nil
}
