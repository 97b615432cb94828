package egress

import (
	"context"
	"errors"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var addresses = map[class][]string{
	public: {
		publicA, "172.15.255.255", "172.32.0.0", "100.63.255.255", "100.128.0.0", "223.255.255.255", "2606:2800:220:1::1",
		"::ffff:" + publicA, "64:ff9b::" + publicA,
	},
	private: {"10.0.0.1", "172.16.0.0", "172.31.255.255", "192.168.1.1", "fc00::1", "fd12:3456::1", "fec0::1", "::ffff:10.0.0.1"},
	shared:  {"100.64.0.0", "100.127.255.255", "::ffff:100.64.0.1"},
	special: {"192.0.2.1", "198.18.0.1", "198.19.255.255", "198.51.100.1", "203.0.113.1", "240.0.0.1", "2001:db8::1", "2001:2::1", "3fff::1"},

	loopback:  {"127.0.0.1", "127.255.255.254", "::1", "::ffff:127.0.0.1", "::ffff:7f00:1"},
	linkLocal: {"169.254.0.1", "169.254.170.2", "fe80::1", "febf::1"},
	metadata: {
		"169.254.169.254", "::ffff:169.254.169.254", "100.100.100.200", "168.63.129.16", "192.0.0.192",
		"fd00:ec2::254", "fd00:ec2::23", "fd20:ce::254", "fd00:c1::a9fe:a9fe", "fd00:a9fe:a9fe::1", "fd00:42::42",
	},
	unspecified: {"0.0.0.0", "0.1.2.3", "::", "::ffff:0.0.0.0"},
	multicast:   {"224.0.0.1", "239.255.255.250", "255.255.255.255", "ff02::1"},
	wrappedIPv4: {
		"64:ff9b::127.0.0.1", "64:ff9b::10.0.0.1", "64:ff9b::169.254.169.254", "64:ff9b::168.63.129.16", "64:ff9b:1::a00:1",
		"2002:7f00:1::", "2002:a9fe:a9fe::", "2001:0:4136:e378:8000:63bf:80ff:fffe", "::127.0.0.1", "::ffff:0:127.0.0.1",
	},
	reserved: {"192.0.0.1", "192.88.99.1", "100::1", "4000::1"},
}

func TestEveryAddressIsJudgedForANamedReason(t *testing.T) {
	opensWhenListed := map[class]bool{public: true, private: true, shared: true, special: true}
	everything := setting[Allowlist](t, "0.0.0.0/0, ::/0, mcp.example.com")

	for reason, addrs := range addresses {
		for _, addr := range addrs {
			t.Run(addr, func(t *testing.T) {
				n := newNetwork(t)
				n.answer("mcp.example.com", addr)
				strict, lenient := n.guard(Config{}), n.guard(Config{PrivateAllowlist: everything})
				judge := func(g *Guard, rawURL string, passes bool) {
					_, err := g.Check(t.Context(), MCP, rawURL)
					if passes {
						if err != nil {
							t.Errorf("%s: %v", rawURL, err)
						}
						return
					}
					wantRefusal(t, err, Blocked, reason.describe().String())
					_, err = get(t.Context(), g.Client(MCP), rawURL)
					wantRefusal(t, err, Blocked, reason.describe().String())
				}
				for _, authority := range []string{"mcp.example.com", netip.AddrPortFrom(netip.MustParseAddr(addr), 443).String()} {
					rawURL := "https://" + authority + "/mcp?key=" + marker
					judge(strict, rawURL, reason == public)
					judge(lenient, rawURL, opensWhenListed[reason])
				}
				n.wantDials()
			})
		}
	}
}

func TestUnusableURLIsRefusedNamingTheHostAtMost(t *testing.T) {
	const tail = "/" + marker + "?key=" + marker
	for _, c := range []struct {
		url         string
		kind        RefusalKind
		host, words string
	}{
		{"", Malformed, "", "must start with https://"},
		{marker, Malformed, "", "must start with https://"},
		{"localhost:3000" + tail, Malformed, "", "must start with https://"},
		{"ftp://mcp.example.com" + tail, Malformed, "mcp.example.com", "must start with https://"},
		{"file://" + tail, Malformed, "", "must start with https://"},
		{"https://me:" + marker + "@mcp.example.com", Malformed, "mcp.example.com", "user name or password"},
		{"https://" + tail, Malformed, "", "no valid host"},
		{"https:" + marker, Malformed, "", "no valid host"},
		{"https://:443" + tail, Malformed, "", "no valid host"},
		{"https://a..example" + tail, Malformed, "", "no valid host"},
		{"https://key=" + marker, Malformed, "", "no valid host"},
		{"https://" + strings.Repeat("a.", 127) + "example", Malformed, "", "no valid host"},
		{"https://mcp.example.com:" + marker, Malformed, "", "malformed"},
		{"https://[::1" + tail, Malformed, "", "malformed"},
		{"https://mcp.example.com/?a b" + tail, Malformed, "", "malformed"},
		{"https://mcp.example.com:0" + tail, Malformed, "mcp.example.com", "1 to 65535"},
		{"https://mcp.example.com:65616" + tail, Malformed, "mcp.example.com", "1 to 65535"},
		{"http://2130706433" + tail, Malformed, "2130706433", "four decimal numbers"},
		{"http://0x7F000001" + tail, Malformed, "0x7f000001", "four decimal numbers"},
		{"http://0177.0.0.1" + tail, Malformed, "0177.0.0.1", "four decimal numbers"},
		{"http://127.1" + tail, Malformed, "127.1", "four decimal numbers"},
		{"http://127.0.0.1." + tail, Malformed, "127.0.0.1", "four decimal numbers"},
		{"http://１２７。０。０。１" + tail, Blocked, "127.0.0.1", "loopback"},
		{"http://[2606:2800:220:1::1%25eth0]" + tail, Blocked, "2606:2800:220:1::1", "network interface"},
		{"https://nowhere.example" + tail, Unresolved, "nowhere.example", "does not resolve"},
	} {
		t.Run(c.url, func(t *testing.T) {
			n := newNetwork(t)
			n.answer("mcp.example.com", publicA)
			g := n.guard(Config{})

			_, err := g.Check(t.Context(), MCP, c.url)
			if refusal := wantRefusal(t, err, c.kind, c.words); refusal.Host != c.host || !strings.Contains(refusal.Error(), c.host) {
				t.Errorf("%q names the host %q, want %q", &refusal, refusal.Host, c.host)
			}
			if _, err = get(t.Context(), g.Client(MCP), c.url); err == nil || strings.Contains(Explain(err).String(), marker) {
				t.Errorf("the client's error is explained as %q", Explain(err))
			}
			n.wantDials()
		})
	}
}

func TestExceptionsApplyWithinTheirReach(t *testing.T) {
	n := newNetwork(t)
	for name, addrs := range map[string][]string{
		"wiki":                  {"10.9.0.1"},
		"mcp_bridge":            {"172.18.0.5"},
		"a.b.corp.example":      {"10.9.0.2"},
		"xn--bcher-kva.example": {"10.9.0.3"},
		"corp.example":          {"10.9.0.2"},
		"evilcorp.example":      {"10.9.0.2"},
		"sub.wiki":              {"10.9.0.1"},
		"ranged.example":        {"10.1.2.7", "::ffff:10.1.2.8"},
		"straddles.example":     {"10.1.2.7", "10.1.3.7"},
		"mixed.example":         {publicA, "10.9.0.1"},
		"self.corp.example":     {"127.0.0.1"},
		"mixed.corp.example":    {"10.9.0.2", "169.254.169.254"},
		"zoned.corp.example":    {"fd00::1%eth0"},
		"empty.example":         {},
	} {
		n.answer(name, addrs...)
	}
	g := n.guard(Config{
		PrivateAllowlist: setting[Allowlist](t, " Wiki, .corp.example. ,,10.1.2.9/24\n[fd00::7] bücher.example localhost"),
		MCPAllowedHosts:  setting[Allowlist](t, "mcp_bridge,100.64.0.9"),
		LoopbackPorts:    setting[Ports](t, "3001, 8000 - 8099,"),
		ClosedPorts:      []uint16{8080},
	})

	const passes = ""
	for _, c := range []struct {
		reach        Reach
		url, refusal string
	}{
		{General, " \thttp://WIKI.:81/x\n", passes},
		{General, "http://a.b.corp.example", passes},
		{General, "http://bücher.example", passes},
		{General, "http://not-yet.corp.example", passes},
		{General, "http://10.1.2.3", passes},
		{General, "http://[fd00::7]", passes},
		{General, "http://ranged.example", passes},
		{General, "http://corp.example", "adds the host to OUTBOUND_PRIVATE_ALLOWLIST."},
		{General, "http://evilcorp.example", "private"},
		{General, "http://sub.wiki", "private"},
		{General, "http://straddles.example", "private"},
		{General, "http://mixed.example", "mixed.example resolves to a private address."},
		{General, "http://mixed.corp.example", "metadata"},
		{General, "http://zoned.corp.example", "link-local"},
		{General, "http://empty.example", "does not resolve"},

		{MCP, "http://wiki", passes},
		{MCP, "http://mcp_bridge:9000", passes},
		{MCP, "http://100.64.0.9", passes},
		{MCP, "http://100.64.0.10", "adds the host to MCP_ALLOWED_HOSTS or OUTBOUND_PRIVATE_ALLOWLIST."},
		{General, "http://mcp_bridge:9000", "private"},

		{General, "http://127.0.0.1:3001", passes},
		{MCP, "http://localhost:8000", passes},
		{MCP, "http://app.localhost:8099", passes},
		{MCP, "http://[::1]:3001", passes},
		{MCP, "http://localhost:8100", "adds port 8100 to OUTBOUND_LOOPBACK_PORTS"},
		{MCP, "http://127.0.0.1", "adds port 80 to OUTBOUND_LOOPBACK_PORTS"},
		{MCP, "http://localhost:8080", "OUTBOUND_LOOPBACK_PORTS cannot open it"},
		{MCP, "http://[::ffff:127.0.0.2]:08080", "OUTBOUND_LOOPBACK_PORTS cannot open it"},
		{MCP, "http://0.0.0.0:3001", "unspecified"},
		{MCP, "http://self.corp.example:3001", "write localhost"},

		{Public, "https://" + publicA, passes},
		{Public, "http://wiki", "Only a server whose own host is named"},
		{Public, "http://10.1.2.3", "private"},
		{Public, "http://not-yet.corp.example", "does not resolve"},
		{Public, "http://127.0.0.1:3001", "A public server may not"},
	} {
		u, err := g.Check(t.Context(), c.reach, c.url)
		if c.refusal != passes {
			if err == nil || !strings.Contains(err.Error(), c.refusal) {
				t.Errorf("reach %d, %s: %v, want %q", c.reach, c.url, err, c.refusal)
			}
		} else if err != nil || u.Host == "" {
			t.Errorf("reach %d, %s: %v, %v", c.reach, c.url, u, err)
		}
	}

	for rawURL, want := range map[string]Reach{
		"http://mcp_bridge": MCP, "http://a.b.corp.example": MCP, "http://10.1.2.3": MCP, "http://localhost:3001": MCP,
		"https://mcp.example.com": Public, "http://ranged.example": Public, "http://localhost:8080": Public, "ftp://wiki": Public,
	} {
		u, err := url.Parse(rawURL)
		if err != nil {
			t.Fatal(err)
		}
		if got := g.ChainReach(u); got != want {
			t.Errorf("the sign-in of %s has reach %d, want %d", rawURL, got, want)
		}
	}
	n.wantDials()
}

func TestCancelledCheckDoesNotPassForAnUnresolvedName(t *testing.T) {
	g := newNetwork(t).guard(Config{PrivateAllowlist: setting[Allowlist](t, "wiki")})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := g.Check(ctx, General, "http://wiki"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the cancellation", err)
	}
}

func TestBadListsSayHowToWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		"wiki,https://wiki/?key=" + marker: "entry 2 is a URL",
		"*.corp.example":                   "leading dot",
		"wiki:8080":                        "leave out any port",
		"10.1.2.0/33":                      `"10.1.2.0/33" is not`,
		"10.1.2":                           `"10.1.2" is not`,
		".10.1.2.3":                        `".10.1.2.3" is not`,
		".":                                `"." is not`,
	} {
		err := new(Allowlist).UnmarshalText([]byte(text))
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), marker) {
			t.Errorf("hosts %q: %v, want %q", text, err, want)
		}
	}
	for _, entry := range []string{"0", "65536", "http", "-80", "80-", "90-80", "1-2-3", "80 81"} {
		if err := new(Ports).UnmarshalText([]byte("3001," + entry)); err == nil || !strings.Contains(err.Error(), `"`+entry+`" is not a port`) {
			t.Errorf("ports %q: %v", entry, err)
		}
	}
}

func TestBadCAFileStopsTheStart(t *testing.T) {
	notPEM := filepath.Join(t.TempDir(), "ca.der")
	if err := os.WriteFile(notPEM, []byte{0x30, 0x82}, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{notPEM, notPEM + ".missing"} {
		if _, err := New(Config{CAFile: path}); err == nil || !strings.Contains(err.Error(), "SLUICE_CA_FILE") {
			t.Errorf("%s: %v, want an error that names the setting", path, err)
		}
	}
}
