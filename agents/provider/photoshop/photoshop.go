// Package photoshop is the agent's side of the Photoshop plug-in, whose source is in agents/plugins/photoshop.
//
// A plug-in cannot listen, so it dials the running agent, on loopback. Each request is a POST with
// the header Fabric-Link, which no web page can send to another origin unless that allows it.
//
// The plug-in holds a credential: a one-time token, or the secret that it was given for one. Its whole
// is SHA-256(credential) and its key is SHA-256(whole). The agent keeps only keys. Neither side sends
// anything that a program which had taken the port, or was trying it, could use.
//
//	/hello   {holds, nonce}: the agent gives a challenge, and the proof HMAC(key, "agent " + nonce).
//	/link    {holds, proof, vocabulary, photoshop, plugin}, where the proof is whole XOR HMAC(key, "plug-in " + challenge).
//	         It grants a secret for a token, and for a secret a link, whose name then goes in Fabric-Link.
//	/next    {nonce}: a long poll for {command, session}, with a proof as in hello. One is always open, and the link is lost with it.
//	/get/ID, /put/ID/N, /answer/ID   a piece of a command's file, a piece of its Nth result, and its outcome.
//	/relay   {envelope}: a line of a recording, which the agent appends unchanged to its channel's file.
//	/measure {path}: the bytes of a picture that was saved in the last minute, or 0. With it the plug-in reads an export back.
//
// An operation is the commands begin, do for each request, and end. No command is sent twice. The plug-in answers
// end, or links again, only when it is idle and has closed every working copy, and no other operation begins before.
//
// The plug-in can reach no file, so the agent stands between it and its mailbox, which package observe specifies. Each
// reply to a poll has the recorder's session if that is live, and a poll ends early when the session comes, changes or goes.
// So its key goes only over a link, to a plug-in that has proved itself, and that takes it only from a reply with a proof.
// The plug-in stops listening when a reply has none, when it expires, and when the link is lost. With none, relay and measure are refused.
package photoshop

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/agents/provider/document"
	"github.com/fabric-intelligence/fabric/api/contracts"
)

// DefaultPort is the one in the plug-in's manifest, unless it was built for another.
const DefaultPort = 47615

// Settings are the workstation's.
type Settings struct {
	Port int `json:"port"`
	// Pairing is the file, in the agent's home, that starts as [NewPairing] gives it.
	Pairing string `json:"pairing"`
}

// Check refuses a port that an agent cannot have.
func (s Settings) Check() error {
	if s.Port < 1024 || s.Port > 65535 {
		return fmt.Errorf("the port %d is not from 1024 to 65535; the usual one is %d", s.Port, DefaultPort)
	}
	return nil
}

// Family makes the provider.
var Family = provider.Family{Name: contracts.Photoshop, Open: func(setup provider.Setup) (provider.Provider, error) {
	var s Settings
	if err := setup.Decode(&s); err != nil {
		return nil, err
	}
	if !filepath.IsLocal(s.Pairing) {
		return nil, errors.New("pairing names no file in the agent's home; " + pairAgain)
	}
	if err := s.Check(); err != nil {
		return nil, err
	}
	app := &application{
		port: strconv.Itoa(s.Port), file: filepath.Join(setup.Home, s.Pairing), mail: mailboxIn(setup.Home), serving: setup.Serving,
		turn: make(chan struct{}, 1), challenge: rand.Text(),
	}
	return documents{document.New(app), app}, nil
}}

const pairAgain = "run `fabric-agent provider add photoshop`, and paste its token in Photoshop's Fabric panel"

// An application is Photoshop, as far as its plug-in shows it.
type application struct {
	port, file string
	mail       mailbox
	serving    bool
	// turn is held from an operation's first request until the plug-in is clean again.
	turn chan struct{}

	mu        sync.Mutex
	server    *http.Server
	closed    bool
	challenge string
	link      *link
	// mismatch is why a plug-in that proved itself was last turned away.
	mismatch error
}

func (*application) Name() string { return contracts.Photoshop }

// Health is also what takes the port, so that one which is in use is tried again every second.
func (a *application) Health(ctx context.Context) (string, error) {
	if !a.serving {
		return a.askAgent(ctx)
	}
	if err := a.listen(); err != nil {
		return "", err
	}
	l, err := a.linked()
	switch {
	case err != nil:
		return "", err
	case l.overdue.Load():
		return "", errors.New("Photoshop has not finished a request that ran out of time; answer any dialog that it shows, or restart it") //nolint:staticcheck // a name
	default:
		return l.build, nil
	}
}

// linked returns the live link, or why there is none.
func (a *application) linked() (*link, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	p, err := readPairing(a.file)
	if err != nil {
		return nil, err
	}
	if a.link != nil && a.link.key != p.Secret {
		a.link.lose() // it was paired anew
	}
	switch {
	case a.link != nil && a.link.alive.Err() == nil:
		return a.link, nil
	case p.Secret == "":
		return nil, cmp.Or(a.mismatch, errors.New("the plug-in is not paired; "+pairAgain))
	default:
		return nil, cmp.Or(a.mismatch, errors.New("the plug-in is not connected; start Photoshop, and see its Fabric panel"))
	}
}

// listen takes both of the addresses that localhost may mean. A program on the other one could relay the proofs.
func (a *application) listen() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.server != nil || a.closed {
		return nil
	}
	hosts := []string{"127.0.0.1"}
	if probe, err := net.Listen("tcp", "[::1]:0"); err == nil {
		hosts = append(hosts, "::1")
		_ = probe.Close()
	}
	var listeners []net.Listener
	for _, host := range hosts {
		l, err := net.Listen("tcp", net.JoinHostPort(host, a.port))
		if err != nil {
			for _, l := range listeners {
				_ = l.Close()
			}
			return a.taken()
		}
		listeners = append(listeners, l)
	}
	a.server = &http.Server{Handler: a.routes(), ReadHeaderTimeout: 10 * time.Second, MaxHeaderBytes: 8 << 10}
	for _, l := range listeners {
		go a.server.Serve(l) //nolint:errcheck // it ends with Close
	}
	return nil
}

func (a *application) taken() error {
	return fmt.Errorf("another program has the port %s; end it, or give another --port to `fabric-agent provider add photoshop` and to the plug-in's build", a.port)
}

func (a *application) Close() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.closed = true; a.link != nil {
		a.link.lose()
	}
	if a.server == nil {
		return nil
	}
	return a.server.Close()
}
