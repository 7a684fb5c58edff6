package seal

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
)

// tokenPrefix starts the signed text too, where no DSSE message can be mistaken for it.
const tokenPrefix = "fabric1"

// A Token is a short-lived bearer token, "fabric1.KEY.EXPIRY.SIGNATURE". Its holder
// signs it, over the log's origin as well, so any replica can check it and no
// other workspace accepts it. The expiry is on the plane's clock.
type Token struct {
	KeyID   string
	Expires api.Time
	sig     []byte
}

// Token makes a bearer token for the log named origin.
func (k *Key) Token(origin string, expires api.Time) (string, error) {
	t := Token{KeyID: k.public.id, Expires: expires}
	sig, err := k.sign(t.message(origin))
	return t.head() + "." + base64.RawURLEncoding.EncodeToString(sig), err
}

// ParseToken reads a token without checking it.
func ParseToken(s string) (Token, error) {
	if parts := strings.Split(s, "."); len(parts) == 4 && parts[0] == tokenPrefix {
		_, idErr := api.ParseDigest(parts[1])
		expires, timeErr := strconv.ParseInt(parts[2], 10, 64)
		sig, sigErr := base64.RawURLEncoding.Strict().DecodeString(parts[3])
		if errors.Join(idErr, timeErr, sigErr) == nil {
			return Token{KeyID: parts[1], Expires: api.Time(expires), sig: sig}, nil
		}
	}
	return Token{}, errors.New("the bearer token is malformed")
}

// Check verifies the signature. The expiry is the caller's to compare.
func (t Token) Check(origin string, key *PublicKey) error {
	if key.id != t.KeyID || key.verify(t.message(origin), t.sig) != nil {
		return errors.New("the bearer token is not signed for this workspace")
	}
	return nil
}

func (t Token) head() string { return fmt.Sprintf("%s.%s.%d", tokenPrefix, t.KeyID, int64(t.Expires)) }

func (t Token) message(origin string) []byte { return []byte(t.head() + "\n" + origin) }
