package mcp

import (
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
)

// checkOrigin refuses a request that names another host or comes from another site's page, as in DNS rebinding. An IP
// address in Host cannot be rebound, so it passes.
func checkOrigin(r *http.Request, public *url.URL) error {
	ours := func(name string) bool {
		return strings.EqualFold(name, public.Hostname()) || strings.EqualFold(name, "localhost")
	}
	host := (&url.URL{Host: r.Host}).Hostname()
	if _, err := netip.ParseAddr(host); err != nil && !ours(host) {
		return fault.NewFrom(fault.Forbidden, i18n.Verbatimf("MCP is served at %s, not under the name %.100q. Use that URL, have the proxy pass Host on, "+
			"or correct SLUICE_PUBLIC_URL.", public, host))
	}
	if header := r.Header.Get("Origin"); header != "" {
		if origin, err := url.Parse(header); err != nil || (!ours(origin.Hostname()) && origin.Host != r.Host) {
			return fault.NewFrom(fault.Forbidden, i18n.Verbatim("A page of another site cannot make this request."))
		}
	}
	return nil
}
