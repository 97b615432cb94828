package egress

import (
	"context"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// oneAnswer is a resolver that gives every name the same address.
type oneAnswer netip.Addr

func (a oneAnswer) LookupNetIP(context.Context, string, string) ([]netip.Addr, error) {
	return []netip.Addr{netip.Addr(a)}, nil
}

// Only the policy is asked, so nothing is dialled.
func FuzzNoURLAndNoAllowlistOpensWhatMustStayClosed(f *testing.F) {
	f.Add("https://mcp.corp.example/a", ".corp.example 10.0.0.0/8", "10.1.2.3")
	f.Add("https://example.com", "", "192.168.0.1")
	f.Add("http://[::ffff:169.254.169.254]/", "0.0.0.0/0,::/0", "")
	f.Add("http://rebinds.example:3001", "rebinds.example", "127.0.0.1")
	f.Add("http://LOCALHOST.:3001", "", "")
	f.Add("http://localhost:3002", "localhost", "")
	f.Add("http://１２７.0.0.1:22", "127.0.0.1", "")
	f.Add("http://0x7f.1", "[fe80::1]", "fe80::1")
	f.Fuzz(func(t *testing.T, address, allowed, answer string) {
		resolved, _ := netip.ParseAddr(answer)
		cfg := Config{Resolver: oneAnswer(resolved), ClosedPorts: []uint16{3002}}
		u, err := url.Parse(address)
		if err != nil || cfg.PrivateAllowlist.UnmarshalText([]byte(allowed)) != nil || cfg.LoopbackPorts.UnmarshalText([]byte("3001-3002")) != nil {
			return
		}
		to, err := targetOf(u)
		if err != nil {
			return
		}
		for _, reach := range []Reach{General, MCP, Public} {
			admitted, _ := newPolicy(cfg, reach).resolve(t.Context(), to)
			for _, at := range admitted {
				switch addr := at.Addr(); {
				case addr.IsLoopback() && reach != Public && at.Port() == 3001 && (to.addr.IsLoopback() || strings.HasSuffix("."+to.name, ".localhost")):
				case addr.IsPrivate() && (reach == Public || strings.Trim(allowed, ", ") == ""), !addr.IsGlobalUnicast(), addr.Zone() != "":
					t.Fatalf("reach %v admits %s", reach, at)
				}
			}
		}
	})
}

func FuzzAHostHasOneSpelling(f *testing.F) {
	for _, text := range []string{"Example.COM.", "bücher.example", "::ffff:10.0.0.1", "2130706433", "0177.0.0.1", "a_b", "fe80::1%eth0", "１.２.３.４"} {
		f.Add(text)
	}
	// C's inet_aton takes up to four numbers in any of three bases.
	readsAsAddress := regexp.MustCompile(`^((0x[0-9a-f]*|[0-9]+)(\.|$)){1,4}$`).MatchString
	f.Fuzz(func(t *testing.T, text string) {
		h, err := parseHost(text)
		if err != nil {
			return
		}
		if again, err := parseHost(h.name); err != nil || again.name != h.name || again.addr != h.addr {
			t.Fatalf("%q is read again as %q: %v", h.name, again.name, err)
		}
		if !h.addr.IsValid() && (readsAsAddress(h.name) || url.QueryEscape(strings.ToLower(h.name)) != h.name) {
			t.Fatalf("%q was taken for a name", h.name)
		}
		var list Allowlist
		if err := list.UnmarshalText([]byte(h.name)); err != nil || !list.hasHost(h) {
			t.Fatalf("listing %q does not admit it: %v", h.name, err)
		}
		if longer, err := parseHost("x" + h.name); err == nil && list.hasHost(longer) {
			t.Fatalf("listing %q admits %q", h.name, longer.name)
		}
	})
}

func FuzzPortsAreThoseThatWereWritten(f *testing.F) {
	for _, text := range []string{"3001, 8000 - 8099", "", "0", "65536", "9-1", "80,,+81", "1-65535"} {
		f.Add(text, uint16(8099))
		f.Add(text, uint16(8100))
	}
	written := regexp.MustCompile(`(\d+)(?:[^\d,]+(\d+))?`)
	f.Fuzz(func(t *testing.T, text string, port uint16) {
		var ports Ports
		accepted := ports.UnmarshalText([]byte(text)) == nil
		want := accepted && slices.ContainsFunc(written.FindAllStringSubmatch(text, -1), func(entry []string) bool {
			first, _ := strconv.Atoi(entry[1])
			last, _ := strconv.Atoi(entry[2])
			return first <= int(port) && int(port) <= max(first, last)
		})
		if ports.has(port) != want || ports.has(0) {
			t.Fatalf("port %d is open: %t", port, !want)
		}
	})
}
