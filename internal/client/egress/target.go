package egress

import (
	"cmp"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/idna"

	"sluice/internal/core/i18n"
)

const maxNameLength = 253

var (
	// Underscores are not legal in host names, but compose services have them.
	namePattern = regexp.MustCompile(`^([a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}$`)
	// C libraries and proxies read 2130706433, 0x7f.1 and 0177.0.0.1 as addresses, and not all as the same one.
	numberPattern = regexp.MustCompile(`(^|\.)([0-9]+|0x[0-9a-f]*)$`)
)

// host is a URL's host in the one spelling that every rule is matched against.
type host struct {
	name   string     // in lower-case ASCII, without a final dot; for an address, its usual text
	addr   netip.Addr // valid if the host is an address
	rooted bool       // written with a final dot, which keeps the resolver from trying search domains
}

func parseHost(text string) (host, error) {
	if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		// The same mapping as net/http's. It comes first because it turns full-width digits into an address.
		ascii, err := idna.Lookup.ToASCII(text)
		if err != nil {
			return host{}, refuseHost()
		}
		text = ascii
	}
	if addr, err := netip.ParseAddr(text); err == nil {
		name := addr.WithZone("").Unmap().String()
		if addr.Zone() != "" {
			return host{}, refuse(Blocked, name, i18n.New("egress.has_interface", "Host", name))
		}
		return host{name: name, addr: addr.Unmap()}, nil
	}
	name, rooted := strings.CutSuffix(strings.ToLower(text), ".")
	if len(name) > maxNameLength || !namePattern.MatchString(name) {
		return host{}, refuseHost()
	}
	if numberPattern.MatchString(name) {
		return host{}, refuse(Malformed, name,
			i18n.New("egress.odd_address", "Host", name))
	}
	return host{name: name, rooted: rooted}, nil
}

func refuseHost() *Refusal {
	return refuse(Malformed, "", i18n.New("egress.no_host"))
}

// isLoopback reports whether the host is written as this machine, as opposed to a name that resolves to it.
func (h host) isLoopback() bool {
	return h.addr.IsLoopback() || h.name == "localhost" || strings.HasSuffix(h.name, ".localhost")
}

// target is where a request goes.
type target struct {
	host
	port uint16
}

func (t target) String() string { return net.JoinHostPort(t.name, strconv.Itoa(int(t.port))) }

func parseTarget(hostText, portText string) (target, error) {
	h, err := parseHost(hostText)
	if err != nil {
		return target{}, err
	}
	port, ok := parsePort(portText)
	if !ok {
		return target{}, refuse(Malformed, h.name, i18n.New("egress.port_out_of_range", "Host", h.name))
	}
	return target{h, port}, nil
}

func parsePort(text string) (uint16, bool) {
	port, err := strconv.ParseUint(text, 10, 16)
	return uint16(port), err == nil && port != 0
}

func targetOf(u *url.URL) (target, error) {
	if err := checkURLForm(u); err != nil {
		return target{}, err
	}
	return parseTarget(u.Hostname(), Port(u))
}

// checkURLForm checks what the dial does not see, since a request may go out on a pooled connection. It runs on every
// request, so a good URL costs a few comparisons.
func checkURLForm(u *url.URL) error {
	var fault string // It ends the key of the refusal's text.
	switch {
	case u.Scheme != "http" && u.Scheme != "https":
		fault = "scheme"
	case u.User != nil:
		fault = "user"
	case strings.Contains(u.RawQuery, " "): // net/http would put it in the request line as it is
		fault = "space"
	case u.Host == "" || u.Opaque != "":
		return refuseHost()
	default:
		return nil
	}
	if name := hostOf(u); name != "" {
		return refuse(Malformed, name, i18n.Of("egress.url_for_host", fault, "Host", name))
	}
	return refuse(Malformed, "", i18n.Of("egress.url", fault))
}

// hostOf returns the host for a message, or nothing if the text in its place is not one.
func hostOf(u *url.URL) string {
	h, err := parseHost(u.Hostname())
	if err != nil {
		return ""
	}
	return h.name
}

// Port returns the port of an HTTP or HTTPS URL, which is the scheme's default if the URL names none.
func Port(u *url.URL) string {
	if u.Scheme == "https" {
		return cmp.Or(u.Port(), "443")
	}
	return cmp.Or(u.Port(), "80")
}
