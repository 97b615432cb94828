package egress

import (
	"net/netip"

	"sluice/internal/core/i18n"
)

// class is the kind of an address.
type class string

const (
	public      class = "public"
	private     class = "private"
	shared      class = "shared"
	special     class = "special"
	loopback    class = "loopback"
	linkLocal   class = "link_local"
	metadata    class = "metadata"
	unspecified class = "unspecified"
	multicast   class = "multicast"
	wrappedIPv4 class = "disguised"
	reserved    class = "reserved"
)

// describe names a class that is not public, for a refusal.
func (c class) describe() i18n.Message { return i18n.Of("egress.class", c) }

// allowlistCanAdmit reports whether an allowlist can admit addresses of the class.
func (c class) allowlistCanAdmit() bool { return c == private || c == shared || c == special }

var nat64 = netip.MustParsePrefix("64:ff9b::/96")

// The first range that holds an address decides, so narrow ones come before those around them.
var ranges = []struct {
	prefix netip.Prefix
	class  class
}{
	{netip.MustParsePrefix("169.254.169.254/32"), metadata},
	{netip.MustParsePrefix("100.100.100.200/32"), metadata},     // Alibaba
	{netip.MustParsePrefix("168.63.129.16/32"), metadata},       // Azure
	{netip.MustParsePrefix("192.0.0.192/32"), metadata},         // Oracle
	{netip.MustParsePrefix("fd00:ec2::/64"), metadata},          // AWS: instances and pod identities
	{netip.MustParsePrefix("fd20:ce::254/128"), metadata},       // Google
	{netip.MustParsePrefix("fd00:c1::a9fe:a9fe/128"), metadata}, // Oracle
	{netip.MustParsePrefix("fd00:a9fe:a9fe::1/128"), metadata},  // Akamai
	{netip.MustParsePrefix("fd00:42::42/128"), metadata},        // Scaleway

	{netip.MustParsePrefix("0.0.0.0/8"), unspecified}, // reaches this machine, past the loopback rules
	{netip.MustParsePrefix("127.0.0.0/8"), loopback},
	{netip.MustParsePrefix("169.254.0.0/16"), linkLocal},
	{netip.MustParsePrefix("10.0.0.0/8"), private},
	{netip.MustParsePrefix("172.16.0.0/12"), private},
	{netip.MustParsePrefix("192.168.0.0/16"), private},
	{netip.MustParsePrefix("100.64.0.0/10"), shared},
	{netip.MustParsePrefix("224.0.0.0/4"), multicast},
	{netip.MustParsePrefix("255.255.255.255/32"), multicast},
	{netip.MustParsePrefix("192.0.0.0/24"), reserved},
	{netip.MustParsePrefix("192.88.99.0/24"), reserved},
	// Nothing on the internet has these, but VPNs and service meshes borrow them.
	{netip.MustParsePrefix("192.0.2.0/24"), special},
	{netip.MustParsePrefix("198.18.0.0/15"), special},
	{netip.MustParsePrefix("198.51.100.0/24"), special},
	{netip.MustParsePrefix("203.0.113.0/24"), special},
	{netip.MustParsePrefix("240.0.0.0/4"), special},
	{netip.MustParsePrefix("0.0.0.0/0"), public},

	{netip.MustParsePrefix("::/128"), unspecified},
	{netip.MustParsePrefix("::1/128"), loopback},
	{netip.MustParsePrefix("fe80::/10"), linkLocal},
	{netip.MustParsePrefix("fc00::/7"), private},
	{netip.MustParsePrefix("fec0::/10"), private},
	{netip.MustParsePrefix("ff00::/8"), multicast},
	{netip.MustParsePrefix("::/96"), wrappedIPv4},           // IPv4-compatible
	{netip.MustParsePrefix("::ffff:0:0:0/96"), wrappedIPv4}, // IPv4-translated
	{netip.MustParsePrefix("64:ff9b:1::/48"), wrappedIPv4},  // local NAT64, whose layout only that network knows
	{netip.MustParsePrefix("2001::/32"), wrappedIPv4},       // Teredo
	{netip.MustParsePrefix("2002::/16"), wrappedIPv4},       // 6to4
	{netip.MustParsePrefix("2001::/23"), special},
	{netip.MustParsePrefix("2001:db8::/32"), special},
	{netip.MustParsePrefix("3fff::/20"), special},
	{netip.MustParsePrefix("2000::/3"), public},
}

func classify(addr netip.Addr) class {
	if addr.Zone() != "" {
		return linkLocal
	}
	addr = addr.Unmap()
	// An IPv6-only network reaches the whole IPv4 internet through NAT64, so the address inside decides.
	if nat64.Contains(addr) {
		if classify(netip.AddrFrom4([4]byte(addr.AsSlice()[12:]))) == public {
			return public
		}
		return wrappedIPv4
	}
	for _, r := range ranges {
		if r.prefix.Contains(addr) {
			return r.class
		}
	}
	return reserved
}
