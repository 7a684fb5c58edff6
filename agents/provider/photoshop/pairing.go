package photoshop

import (
	"cmp"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"os"
	"time"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/attestors/credential"
)

const (
	// TokenLife is long enough to start Photoshop and paste the token.
	TokenLife = 10 * time.Minute
	// maxAttempts allows for slips of the hand. A token has 130 bits, so it is not what stops a guess.
	maxAttempts = 5
)

// A key is the digest of a credential's digest, in hexadecimal.
type key string

func keyOf(credential string) key {
	whole := sha256.Sum256([]byte(credential))
	return key(api.DigestOf(whole[:]).Hex())
}

func (k key) sign(message string) []byte {
	raw, _ := hex.DecodeString(string(k)) // a damaged one then proves nothing
	mac := hmac.New(sha256.New, raw)
	mac.Write([]byte(message))
	return mac.Sum(nil)
}

// prove is the agent's answer to a nonce.
func (k key) prove(nonce string) string { return hex.EncodeToString(k.sign("agent " + nonce)) }

// admits reports whether a plug-in's answer to the challenge was made from the credential itself.
func (k key) admits(challenge, proof string) bool {
	whole, err := hex.DecodeString(proof)
	subtle.XORBytes(whole, whole, k.sign("plug-in "+challenge))
	return err == nil && hmac.Equal([]byte(api.DigestOf(whole).Hex()), []byte(k))
}

// A pairing is what the agent keeps. It has a token or a secret, never both.
type pairing struct {
	Token    key       `json:"token,omitzero"`
	Expires  time.Time `json:"expires,omitzero"`
	Attempts int       `json:"attempts,omitzero"`
	Secret   key       `json:"secret,omitzero"`
	// Own is how the agent's other commands know that it is the agent which has the port.
	Own key `json:"own"`
}

// NewPairing returns a one-time token, and the content for [Settings.Pairing] with which nothing else is paired.
func NewPairing(now time.Time) (token string, file []byte, err error) {
	token = "fabric-pair-" + rand.Text()
	file, err = api.Marshal(pairing{Token: keyOf(token), Expires: now.Add(TokenLife).UTC(), Own: keyOf(rand.Text())})
	return token, file, err
}

func readPairing(file string) (p pairing, err error) {
	data, err := os.ReadFile(file)
	if cmp.Or(err, api.Unmarshal(data, &p)) != nil {
		return p, errors.New("the record of the pairing is missing or damaged; " + pairAgain)
	}
	return p, nil
}

func (p pairing) write(file string) error {
	data, err := api.Marshal(p)
	if err != nil || credential.WriteFile(file, data) != nil {
		return errors.New("the agent cannot record the pairing; check the disk that holds its home")
	}
	return nil
}

// key returns that of the credential which a caller says that it holds.
func (p pairing) key(holds string) (key, error) {
	switch {
	case holds == "secret" && p.Secret != "":
		return p.Secret, nil
	case holds != "token":
		return "", errors.New("the agent is not paired with this plug-in; " + pairAgain)
	case p.Token == "":
		return "", errors.New("the token has been used; " + pairAgain)
	case time.Now().After(p.Expires):
		return "", errors.New("the token has expired; " + pairAgain)
	case p.Attempts > maxAttempts:
		return "", fmt.Errorf("the token is void after %d attempts; %s", maxAttempts, pairAgain)
	default:
		return p.Token, nil
	}
}

type greeting struct {
	Holds string `json:"holds"`
	Nonce string `json:"nonce"`
}

type welcome struct {
	Proof     string `json:"proof"`
	Challenge string `json:"challenge"`
}

func (a *application) hello(_ *http.Request, g greeting) (any, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	p, err := readPairing(a.file)
	if err == nil && g.Holds == "token" && p.Token != "" && p.Attempts <= maxAttempts {
		p.Attempts++ // an attempt counts when it starts
		err = p.write(a.file)
	}
	k, unknown := p.key(g.Holds)
	return welcome{k.prove(g.Nonce), a.challenge}, cmp.Or(err, unknown)
}

type introduction struct {
	Holds      string `json:"holds"`
	Proof      string `json:"proof"`
	Vocabulary string `json:"vocabulary"`
	Photoshop  string `json:"photoshop"`
	Plugin     string `json:"plugin"`
}

func (a *application) admit(_ *http.Request, in introduction) (any, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	p, err := readPairing(a.file)
	k, unknown := p.key(in.Holds)
	if err := cmp.Or(err, unknown); err != nil {
		return nil, err
	}
	if !k.admits(a.challenge, in.Proof) {
		return nil, errors.New("the proof is wrong; " + pairAgain)
	}
	if a.challenge, a.mismatch = rand.Text(), nil; a.link != nil {
		a.link.lose() // the plug-in has started afresh
	}
	if ours := contracts.Documents().Digest; in.Vocabulary != string(ours) {
		a.mismatch = fmt.Errorf("the plug-in was built from another vocabulary than the agent's %s; build and install it from the agent's version of Fabric", ours.Short())
		return nil, a.mismatch
	}
	granted := rand.Text() + rand.Text()
	if in.Holds == "token" {
		err = pairing{Secret: keyOf(granted), Own: p.Own}.write(a.file)
	} else {
		a.link = newLink(granted, k, a.mail, api.Printable(fmt.Sprintf("Photoshop %.60s, plug-in %.20s", in.Photoshop, in.Plugin)))
	}
	return map[string]string{"granted": granted}, err
}
