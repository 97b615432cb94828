package app

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"runtime/debug"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"
	"golang.org/x/net/http/httpproxy"

	"sluice/internal/client/egress"
	"sluice/internal/org/sso"
	"sluice/worker"
)

// Version is the release that this program was built from, or "dev".
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "dev"
}

// ParseSettings reads the settings from a list of NAME=value, as sluice serve reads them from its environment. The
// last value of a name counts, and a setting that is missing or blank has its default. The process's own environment
// plays no part.
func ParseSettings(environment []string) (*Settings, error) {
	values := map[string]string{}
	for _, entry := range environment {
		name, value, _ := strings.Cut(entry, "=")
		values[name] = value
	}
	var settings Settings
	parser, err := kong.New(&settings)
	if err != nil {
		return nil, err
	}
	// kong can read only the process's environment, so each value is handed to it as the flag's default.
	for _, flag := range parser.Model.Flags {
		for _, name := range flag.Tag.Envs {
			if strings.TrimSpace(values[name]) != "" {
				flag.Default, flag.HasDefault = values[name], true
			}
		}
		flag.Envs, flag.Tag.Envs = nil, nil
	}
	if _, err := parser.Parse(nil); err != nil {
		return nil, err
	}
	settings.Outbound.proxy = &httpproxy.Config{
		HTTPProxy:  cmp.Or(values["HTTP_PROXY"], values["http_proxy"]),
		HTTPSProxy: cmp.Or(values["HTTPS_PROXY"], values["https_proxy"]),
		NoProxy:    cmp.Or(values["NO_PROXY"], values["no_proxy"]),
	}
	return &settings, nil
}

// Config holds the settings that need more parsing than a flag gets.
type Config struct {
	PublicURL      *url.URL
	TrustedProxies []netip.Prefix
	MasterKey      MasterKey
	RegistryOrigin string
	// SingleSignOn has no issuer if single sign-on is off.
	SingleSignOn sso.Config
}

// Config parses those settings. It starts nothing.
func (s *Settings) Config() (config Config, err error) {
	if config.PublicURL, err = s.Address.public(); err != nil {
		return Config{}, err
	}
	if config.TrustedProxies, err = s.trustedProxies(); err != nil {
		return Config{}, err
	}
	if config.RegistryOrigin, err = s.Registry.Origin(); err != nil {
		return Config{}, err
	}
	if config.SingleSignOn, err = s.OIDC.read(); err != nil {
		return Config{}, err
	}
	if config.MasterKey, err = s.Storage.MasterKey(s.MasterKey); err != nil {
		return Config{}, err
	}
	return config, nil
}

// Unencrypted reports whether people reach Sluice by plain HTTP over a network.
func (c Config) Unencrypted() bool {
	return c.PublicURL.Scheme == "http" && !IsLoopback(c.PublicURL.Hostname())
}

// Config configures the address guard, which keeps the given ports of this machine closed.
func (o Outbound) Config(closedPorts []uint16, log *slog.Logger) egress.Config {
	proxy := o.proxy
	if proxy == nil {
		proxy = httpproxy.FromEnvironment()
	}
	return egress.Config{
		PrivateAllowlist: o.PrivateAllowlist,
		MCPAllowedHosts:  o.MCPAllowedHosts,
		LoopbackPorts:    o.LoopbackPorts,
		ClosedPorts:      closedPorts,
		Proxy:            *proxy,
		ProxyByName:      o.ProxyByName,
		CAFile:           o.CAFile,
		Log:              log,
	}
}

// portOf is zero for an address that has no port.
func portOf(address string) uint16 {
	_, text, _ := net.SplitHostPort(address)
	port, _ := strconv.ParseUint(text, 10, 16)
	return uint16(port)
}

// Connect returns a connection to Temporal that trusts the given roots. It contacts nothing yet.
func (t Temporal) Connect(roots *x509.CertPool, log *slog.Logger) (*worker.Temporal, error) {
	certificates, err := KeyPair("SLUICE_TEMPORAL_TLS", t.TLSCert, t.TLSKey)
	if err != nil {
		return nil, err
	}
	config := worker.Config{Address: t.Address, Namespace: t.Namespace, TaskQueue: t.TaskQueue, APIKey: t.APIKey, Log: log}
	if t.TLS || t.APIKey != "" || certificates != nil {
		config.TLS = &tls.Config{Certificates: certificates, RootCAs: roots, MinVersion: tls.VersionTLS12}
	}
	connection, err := worker.Connect(config)
	if err != nil {
		return nil, fmt.Errorf("SLUICE_TEMPORAL_ADDRESS: %w", err)
	}
	return connection, nil
}
