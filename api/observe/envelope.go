package observe

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"

	"github.com/fabric-intelligence/fabric/api"
)

// An adapter and the recorder share a folder, its mailbox. While it records, the recorder keeps a [Session] there.
// The adapter looks for that about twice a second. When it finds a new one it chooses a channel, and appends
// envelopes to the file CHANNEL.jsonl beside it. With no session it observes nothing.
//
// An envelope is one line: the hex of the HMAC-SHA256 of a [Message]'s bytes under the session's key, a space, and those bytes.
const (
	SessionFile   = "session.json"
	ChannelSuffix = ".jsonl"
)

// A Session invites one application's adapters to one recording.
type Session struct {
	Recording   string `json:"recording"`
	Application string `json:"application"`
	Key         string `json:"key" doc:"The bytes of this text are the key."`
	// Expires is in seconds since 1970, by the workstation's clock. The recorder keeps moving it, so capture ends if that dies.
	Expires int64 `json:"expires"`
	// Closing asks for what is pending, and then a goodbye.
	Closing bool `json:"closing"`
}

// The kinds of message.
const (
	Hello     = "hello"    // the first, with the build
	Beat      = "beat"     // every two seconds in which nothing else was said
	Edit      = "change"   // something was done
	Look      = "snapshot" // a subject's state, in After
	Goodbye   = "bye"      // the last
	BeatEvery = 2          // seconds
)

// A Message is what an adapter says.
type Message struct {
	Recording string `json:"recording"`
	Channel   string `json:"channel" doc:"Up to 64 letters, digits and hyphens, chosen at random."`
	Sequence  int64  `json:"sequence" doc:"From 1, with no gaps."`
	Kind      string `json:"kind"`

	Build   api.Digest `json:"build,omitzero" doc:"Of the adapter's own files."`
	Version string     `json:"version,omitzero" doc:"The application's."`

	Subject   Subject  `json:"subject,omitzero" doc:"Its id need only be stable within the document."`
	Document  string   `json:"document,omitzero" doc:"An id of the working copy, stable within the channel, also after a Save As."`
	Verb      string   `json:"verb,omitzero"`
	Arguments api.JSON `json:"arguments,omitzero"`
	Deduced   []string `json:"deduced,omitempty"`
	// Reads and Writes have full paths, by argument.
	Reads       map[string]string `json:"reads,omitempty"`
	Writes      map[string]string `json:"writes,omitempty"`
	Before      api.JSON          `json:"before,omitzero"`
	After       api.JSON          `json:"after,omitzero"`
	Check       Check             `json:"check,omitzero"`
	Unsupported string            `json:"unsupported,omitzero"`
}

// ErrForged means that a line was not signed under a session's key.
var ErrForged = errors.New("it is not signed for this recording")

func (s Session) mac(message []byte) []byte {
	mac := hmac.New(sha256.New, []byte(s.Key))
	mac.Write(message)
	return hex.AppendEncode(nil, mac.Sum(nil))
}

// Envelope returns the line for a message's bytes, with its newline.
func (s Session) Envelope(message []byte) []byte {
	return fmt.Appendf(nil, "%s %s\n", s.mac(message), message)
}

// Open returns the message in a line, if that is signed for this session.
func (s Session) Open(line []byte) (m Message, err error) {
	mac, message, _ := bytes.Cut(bytes.TrimRight(line, "\r\n"), []byte(" "))
	if !hmac.Equal(mac, s.mac(message)) {
		return m, ErrForged
	}
	if api.Unmarshal(message, &m) != nil {
		return m, errors.New("it is not a message of this version's contract")
	}
	if m.Recording != s.Recording {
		return m, ErrForged
	}
	return m, nil
}
