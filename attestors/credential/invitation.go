package credential

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

const (
	invitationPrefix = "fabric-invite-"
	pinSize          = 16
	checkSize        = 2
)

var invitationEncoding = base32.StdEncoding.WithPadding(base32.NoPadding)

// An Invitation is a secret key that is good only for joining. It also names the
// workspaces to join, and pins the plane's keys, so that joining trusts no network.
type Invitation struct {
	Workspaces []string
	seed       [ed25519.SeedSize]byte
	pin        [pinSize]byte
}

// NewInvitation makes an invitation to a plane, which is known by any one of its workspaces.
func NewInvitation(plane api.Info, workspaces ...string) Invitation {
	inv := Invitation{Workspaces: workspaces, pin: pin(plane)}
	rand.Read(inv.seed[:])
	return inv
}

// pin digests the plane's keys. A log key is "ORIGIN+HASH+KEY", and KEY is the same in every workspace.
func pin(plane api.Info) [pinSize]byte {
	parts := strings.SplitN(plane.LogKey, "+", 3)
	sum := sha256.Sum256([]byte(parts[len(parts)-1] + "\n" + plane.SealKey))
	return [pinSize]byte(sum[:pinSize])
}

// ParseInvitation reads what [Invitation.String] wrote, however a mail program wrapped it.
func ParseInvitation(s string) (Invitation, error) {
	body, ok := strings.CutPrefix(strings.ToLower(strings.Join(strings.Fields(s), "")), invitationPrefix)
	if !ok {
		return Invitation{}, errors.New("that is not an invitation: one starts with " + invitationPrefix + ", and comes from `fabric invite` or `fabric init`")
	}
	var inv Invitation
	data, err := invitationEncoding.DecodeString(strings.ToUpper(body))
	if err == nil && len(data) > checkSize+len(inv.seed)+pinSize {
		rest := data[checkSize:]
		rest = rest[copy(inv.seed[:], rest):]
		rest = rest[copy(inv.pin[:], rest):]
		inv.Workspaces = strings.Split(string(rest), " ")
	}
	if inv.String() != invitationPrefix+body {
		return Invitation{}, errors.New("the invitation is cut short or mistyped; copy all of it again")
	}
	return inv, nil
}

func (inv Invitation) String() string {
	data := append(append(inv.seed[:], inv.pin[:]...), strings.Join(inv.Workspaces, " ")...)
	check := sha256.Sum256(data)
	return invitationPrefix + strings.ToLower(invitationEncoding.EncodeToString(append(check[:checkSize], data...)))
}

// Key returns the invitation's key, whose id is the invitation's.
func (inv Invitation) Key() (*seal.Key, error) {
	return seal.NewKey(ed25519.NewKeyFromSeed(inv.seed[:]))
}
