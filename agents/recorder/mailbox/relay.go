package mailbox

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
)

// ErrNoSession means that an application is not being recorded.
var ErrNoSession = errors.New("is not being recorded")

// A Sender is an adapter's end of one channel.
type Sender struct {
	dir     string
	session observe.Session
	channel string
	last    int64
	file    *os.File
}

func readSession(dir string) (s observe.Session, err error) {
	data, err := os.ReadFile(filepath.Join(dir, observe.SessionFile))
	if err != nil || api.Unmarshal(data, &s) != nil || s.Closing || s.Expires < time.Now().Unix() {
		return s, fmt.Errorf("%s %w; name it with --app in `fabric-agent record start`", filepath.Base(dir), ErrNoSession)
	}
	return s, nil
}

// Join opens a new channel in a mailbox.
func Join(dir string) (*Sender, error) {
	session, err := readSession(dir)
	if err != nil {
		return nil, err
	}
	s := &Sender{dir: dir, session: session, channel: rand.Text()}
	s.file, err = os.OpenFile(filepath.Join(dir, s.channel+observe.ChannelSuffix), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	return s, err
}

// Send gives a message its recording, channel and sequence, and signs it.
func (s *Sender) Send(m observe.Message) error {
	m.Recording, m.Channel, m.Sequence = s.session.Recording, s.channel, s.last+1
	data, err := api.Marshal(m)
	if err == nil {
		s.last++
		_, err = s.file.Write(s.session.Envelope(data))
	}
	return err
}

// Close says goodbye.
func (s *Sender) Close() error {
	return errors.Join(s.Send(observe.Message{Kind: observe.Goodbye}), s.file.Close())
}

// Relay sends the messages that in has, one a line, until that or the recording ends. It says hello, with the build
// if there is one, and beats and says goodbye, so the lines are only changes and snapshots.
func Relay(ctx context.Context, dir string, build api.Digest, in io.Reader) (sent int, err error) {
	s, err := Join(dir)
	if err != nil {
		return 0, err
	}
	defer func() {
		if err != nil { // with no goodbye, the recording shows that the rest was not observed
			_ = s.file.Close()
		} else {
			err = s.Close()
		}
	}()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	lines, scanner := make(chan []byte), bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	go func() { // a read cannot be cancelled
		defer close(lines)
		for scanner.Scan() {
			select {
			case lines <- bytes.Clone(scanner.Bytes()):
			case <-ctx.Done():
				return
			}
		}
	}()
	beats := time.NewTicker(time.Second)
	defer beats.Stop()
	for err = s.Send(observe.Message{Kind: observe.Hello, Build: build}); err == nil; {
		select {
		case <-ctx.Done():
			return sent, nil
		case <-beats.C:
			if now, gone := readSession(dir); gone != nil || now.Key != s.session.Key {
				return sent, nil // the recording is over
			}
			err = s.Send(observe.Message{Kind: observe.Beat})
		case line, more := <-lines:
			if !more {
				return sent, scanner.Err()
			}
			if len(bytes.TrimSpace(line)) == 0 {
				continue
			}
			var m observe.Message
			if err := api.Unmarshal(line, &m); err != nil {
				return sent, fmt.Errorf("message %d: %w", sent+1, err)
			}
			sent, err = sent+1, s.Send(m)
		}
	}
	return sent, err
}
