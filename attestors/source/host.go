package source

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

var defaultPorts = map[string]string{"https": "443", "http": "80"}

// hostName is ASCII only: net/http would turn anything else into a name other than the one checked.
var hostName = regexp.MustCompile(`^(?:[\w.-]{1,253}|\[[[:xdigit:]:.]+\])(?::\d*)?$`)

// Host returns the one spelling of a host, or of a URL's: in lower case, and with a port
// only if that is not the default. Credentials are kept under it.
func Host(text string) (string, error) {
	u, err := parseSite(text)
	if err != nil {
		return "", err
	}
	return u.Host, nil
}

// parseSite is [parseURL] for text that may leave out https://.
func parseSite(text string) (*url.URL, error) {
	if text = strings.TrimSpace(text); !strings.Contains(text, "://") {
		text = "https://" + text
	}
	return parseURL(text)
}

// parseURL reads a URL that may be fetched. Its errors do not quote text, which may hold a secret.
func parseURL(text string) (*url.URL, error) {
	u, err := url.Parse(text)
	switch {
	case err != nil || defaultPorts[u.Scheme] == "" || u.Host == "":
		return nil, errors.New("the address is not a web address; write https://HOST/PATH")
	case u.User != nil:
		return nil, errors.New("the address has a user or password in it; leave that out, and run: fabric source login HOST")
	case !hostName.MatchString(u.Host):
		return nil, errors.New("the address's host is not a plain name; write an international one in its xn-- form")
	}
	port, err := strconv.ParseUint(portOf(u), 10, 16)
	if err != nil || port == 0 {
		return nil, errors.New("the address's port is not from 1 to 65535")
	}
	name := strings.ToLower(u.Hostname())
	u.Host = strings.TrimSuffix(net.JoinHostPort(name, strconv.FormatUint(port, 10)), ":"+defaultPorts[u.Scheme])
	if u.Scheme == "http" && !loopback(name) {
		return nil, fmt.Errorf("plain http is only for the plane's own machine; use https://%s", u.Host)
	}
	return u, nil
}

func portOf(u *url.URL) string { return cmp.Or(u.Port(), defaultPorts[u.Scheme]) }

func loopback(name string) bool {
	ip, err := netip.ParseAddr(name)
	return name == "localhost" || err == nil && ip.IsLoopback()
}

// listed returns, in lower case, the entry of c.Hosts that names the host of a URL from [parseURL].
func (c *Client) listed(u *url.URL) (string, error) {
	withPort := net.JoinHostPort(u.Hostname(), portOf(u))
	for _, entry := range c.Hosts {
		if strings.EqualFold(entry, u.Host) || strings.EqualFold(entry, withPort) {
			return strings.ToLower(entry), nil
		}
	}
	return "", fmt.Errorf("the policy does not name the host %s; add it to sources.hosts in the policy's data.yaml", u.Host)
}
