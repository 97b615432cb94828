package egress

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"unicode"
)

// Allowlist names the hosts that may have a private address. The zero value lists none.
type Allowlist struct {
	names    []string
	suffixes []string // with their leading dot
	ranges   []netip.Prefix
}

// UnmarshalText reads names, suffixes (".corp.example"), addresses and CIDR ranges, separated by commas or spaces.
func (l *Allowlist) UnmarshalText(text []byte) error {
	var list Allowlist
	entries := strings.FieldsFunc(string(text), func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	for i, entry := range entries {
		switch {
		case strings.Contains(entry, "://") || strings.ContainsAny(entry, "@?"):
			// Not quoted, since a URL may carry a key.
			return fmt.Errorf("entry %d is a URL: list its host alone, like mcp.corp.example", i+1)
		case strings.Contains(entry, "*"):
			return fmt.Errorf("%q has a wildcard: write a suffix with a leading dot, like .corp.example", entry)
		case !list.add(entry):
			return fmt.Errorf("%q is not a name, a .suffix, an IP address or a range like 10.1.2.0/24: "+
				"leave out any port or path", entry)
		}
	}
	*l = list
	return nil
}

func (l *Allowlist) add(entry string) bool {
	if prefix, err := netip.ParsePrefix(entry); err == nil {
		l.ranges = append(l.ranges, prefix)
		return true
	}
	text, isSuffix := strings.CutPrefix(strings.Trim(entry, "[]"), ".")
	h, err := parseHost(text)
	switch {
	case err != nil, isSuffix && h.addr.IsValid():
		return false
	case h.addr.IsValid():
		l.ranges = append(l.ranges, netip.PrefixFrom(h.addr, h.addr.BitLen()))
	case isSuffix:
		l.suffixes = append(l.suffixes, "."+h.name)
	default:
		l.names = append(l.names, h.name)
	}
	return true
}

func (l *Allowlist) hasHost(h host) bool {
	if h.addr.IsValid() {
		return l.hasAddress(h.addr)
	}
	return slices.Contains(l.names, h.name) ||
		slices.ContainsFunc(l.suffixes, func(suffix string) bool { return strings.HasSuffix(h.name, suffix) })
}

func (l *Allowlist) hasAddress(addr netip.Addr) bool {
	return slices.ContainsFunc(l.ranges, func(r netip.Prefix) bool { return r.Contains(addr) })
}

func (l *Allowlist) with(other Allowlist) Allowlist {
	return Allowlist{
		names:    slices.Concat(l.names, other.names),
		suffixes: slices.Concat(l.suffixes, other.suffixes),
		ranges:   slices.Concat(l.ranges, other.ranges),
	}
}
